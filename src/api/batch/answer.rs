//! A result for each query of a batch.

use serde::Serialize;

use super::Options;
use super::queries::{Mistake, QUERIES, Queries, keep_mistake};
use crate::api::distance::{DistanceRequest, DistanceResponse, Ends};
use crate::api::flag;
use crate::api::json::Value;
use crate::api::path::PathResponse;
use crate::api::problem::{Code, Problem};
use crate::api::request::Tally;
use crate::engine::meter::{Meter, Stop};
use crate::engine::{Board, Pair, PairFailure, Path, Solver};

/// Its lists and its grid count their own steps.
const STEPS_TO_READ_A_QUERY: usize = 15;

#[derive(Serialize)]
pub struct BatchResponse {
    results: Vec<QueryResult>,
    failed: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum QueryResult {
    Distance(DistanceResponse),
    Path(Box<PathResponse>),
    Failed { error: Mistake },
}

impl BatchResponse {
    pub(super) fn tally(&self) -> Tally {
        Tally { answered: self.results.len() as u64 - self.failed, failed: self.failed }
    }
}

impl QueryResult {
    fn distance(moves: Option<u64>) -> Self {
        Self::Distance(DistanceResponse { distance: moves.into() })
    }

    fn path(path: Option<Path>, ends: Ends, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self::Path(meter.boxed(PathResponse::new(path, ends.notation))?))
    }
}

/// Answers every query. A limit fails the whole batch.
pub(super) fn all(
    queries: Queries,
    options: Options,
    solver: &mut Solver,
) -> Result<BatchResponse, Problem> {
    let mut results = solver.meter.with_capacity(queries.len())?;
    match queries {
        Queries::Shared { board, ends } => {
            let outcome = on_one_board(&board, ends, options, solver, &mut results);
            outcome.map_err(|PairFailure { index, error }| blame(error.into(), index))?;
        }
        Queries::Own { text, .. } => {
            let root = Value::root("");
            root.kept_field("queries", &text).for_each_item(QUERIES, |index, json| {
                let result = read_and_answer(json, options, solver);
                results.push(result.map_err(|problem| blame(problem, index))?);
                Ok::<_, Problem>(())
            })?;
        }
    }
    let failed = results.iter().filter(|result| matches!(result, QueryResult::Failed { .. }));
    Ok(BatchResponse { failed: failed.count() as u64, results })
}

fn on_one_board(
    board: &Board,
    queries: Vec<Result<Ends, Mistake>>,
    options: Options,
    solver: &mut Solver,
    results: &mut Vec<QueryResult>,
) -> Result<(), PairFailure> {
    results.resize_with(queries.len(), || QueryResult::distance(None));
    let pairs = queries.iter().enumerate().filter_map(|(index, query)| {
        let &Ends { start, target, .. } = query.as_ref().ok()?;
        Some(Pair { start, target, index })
    });
    if options.wants_paths {
        solver.paths(board, pairs, queries.len(), &mut |index, path, meter| {
            if let Ok(ends) = queries[index] {
                results[index] = QueryResult::path(path, ends, meter)?;
            }
            Ok(())
        })?;
    } else {
        let answer = &mut |index, moves| results[index] = QueryResult::distance(moves);
        solver.batch(board, pairs, queries.len(), answer)?;
    }

    for (index, (result, query)) in results.iter_mut().zip(queries).enumerate() {
        match (query, result, options.count_up_to) {
            (Err(error), result, _) => *result = QueryResult::Failed { error },
            (Ok(ends), QueryResult::Path(path), Some(up_to)) => {
                let outcome = path.add_count(board, ends, up_to, solver);
                outcome.map_err(|error| PairFailure { index, error })?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn read_and_answer(
    json: &Value,
    Options { wants_paths, count_up_to, is_partial }: Options,
    solver: &mut Solver,
) -> Result<QueryResult, Problem> {
    let meter = &mut solver.meter;
    let query = meter.scope(|meter| DistanceRequest::read_query(json, meter));
    meter.spend(STEPS_TO_READ_A_QUERY)?;
    let query = match query {
        Ok(query) => query,
        Err(problem) => {
            return Ok(QueryResult::Failed { error: keep_mistake(problem, is_partial, meter)? });
        }
    };
    let DistanceRequest { board, ends } = &query;
    let result = if wants_paths {
        let path = PathResponse::find(board, *ends, count_up_to, solver)?;
        QueryResult::Path(solver.meter.boxed(path)?)
    } else {
        QueryResult::distance(solver.distance(board, ends.start, ends.target)?)
    };
    solver.meter.free(query);
    Ok(result)
}

/// Says which query met a limit, and what to do.
fn blame(mut problem: Problem, index: usize) -> Problem {
    if problem.code != Code::LimitExceeded {
        return problem;
    }
    problem.pointer = Some(format!("/queries/{index}"));
    problem.detail = format!("at queries[{index}], {}", problem.detail);
    // The paths of a batch share their limit, and are listed in order.
    if index > 0 && problem.limit.is_some_and(|limit| limit.flag == flag::PATH_MOVES) {
        problem.detail =
            format!("split the batch: {index} of its queries fitted, but {}", problem.detail);
    }
    problem
}

//! A result for each query of a batch.

use serde::Serialize;

use super::queries::{Mistake, QUERIES, Queries, keep_mistake};
use crate::api::distance::{DistanceRequest, DistanceResponse, Ends};
use crate::api::path::PathResponse;
use crate::api::problem::{Code, Problem};
use crate::api::request::{Request, Tally};
use crate::engine::{ErrorKind, Solver, Survey};
use crate::json::{BYTES_IN_A_STEP, Value};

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

    fn add(&mut self, result: QueryResult) {
        self.failed += u64::from(matches!(result, QueryResult::Failed { .. }));
        self.results.push(result);
    }
}

/// A mistake fails its own query. A limit is shared, so it fails them all.
pub(super) fn all(
    queries: Queries,
    wants_paths: bool,
    solver: &mut Solver,
) -> Result<BatchResponse, Problem> {
    let results = solver.meter.with_capacity(queries.len())?;
    let mut response = BatchResponse { results, failed: 0 };
    let suits_matrix = matches!(queries, Queries::Shared { .. }) && !wants_paths;

    let outcome = match queries {
        Queries::Shared { board, ends } => {
            let survey = &mut Survey::new(&board);
            ends.into_iter().try_for_each(|query| {
                response.add(match query {
                    Ok(ends) => answer_one(survey, ends, wants_paths, solver)?,
                    Err(error) => QueryResult::Failed { error },
                });
                Ok(())
            })
        }
        Queries::Own { text, .. } => {
            Value::root("").kept_field("queries", &text).for_each_item(QUERIES, |_, json| {
                response.add(read_and_answer(json, wants_paths, solver)?);
                Ok(())
            })
        }
    };
    outcome.map_err(|problem| blame(problem, response.results.len(), suits_matrix))?;
    Ok(response)
}

fn read_and_answer(
    json: &Value,
    wants_paths: bool,
    solver: &mut Solver,
) -> Result<QueryResult, Problem> {
    let Solver { limits, meter, .. } = solver;
    let query = meter.scope(|meter| DistanceRequest::read(json, limits, meter));
    meter.spend(json.text().len() / BYTES_IN_A_STEP)?;
    let query = match query {
        Ok(query) => query,
        Err(problem) => return Ok(QueryResult::Failed { error: keep_mistake(problem, meter)? }),
    };
    let result = answer_one(&mut Survey::new(&query.board), query.ends, wants_paths, solver)?;
    solver.meter.free(query);
    Ok(result)
}

#[inline]
fn answer_one(
    survey: &mut Survey,
    ends: Ends,
    wants_paths: bool,
    solver: &mut Solver,
) -> Result<QueryResult, ErrorKind> {
    if wants_paths {
        let path = solver.path(survey.board, ends.start, ends.target)?;
        let response = PathResponse::new(path, ends.notation);
        return Ok(QueryResult::Path(solver.meter.boxed(response)?));
    }
    let distance = solver.distance(survey, ends.start, ends.target)?.into();
    Ok(QueryResult::Distance(DistanceResponse { distance }))
}

/// Says which query met a limit, after so many others `fitted`, and what to do.
fn blame(mut problem: Problem, fitted: usize, suits_matrix: bool) -> Problem {
    if problem.code != Code::LimitExceeded {
        return problem;
    }
    problem.pointer = Some(format!("/queries/{fitted}"));
    problem.detail = format!("at queries[{fitted}], {}", problem.detail);
    if fitted > 0 {
        let or = if suits_matrix { " or use /v1/knight/matrix" } else { "" };
        problem.detail =
            format!("split the batch{or}: {fitted} of its queries fitted, but {}", problem.detail);
    }
    problem
}

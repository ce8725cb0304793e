//! `/v1/knight/batch`: many queries, within one set of limits.

use serde::Serialize;

use super::board::BoardSpec;
use super::distance::{DistanceRequest, DistanceResponse, Ends, MANY_ENDS, QUERY};
use super::path::PathResponse;
use super::problem::{Code, Problem};
use super::request::Request;
use crate::engine::{Board, Limits, Solver};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const BATCH: Shape = Shape {
    fields: &["queries", "paths", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "queries": [{"start": [0, 0], "target": [2, 2]}]}, "#,
        r#"which may also have "origin", "blocked", "occupied" and "paths""#
    ),
    advice: &[(["starts", "targets"], MANY_ENDS)],
};
const ENDS: Shape =
    Shape { usage: r#"an object like {"start": [0, 0], "target": [2, 2]}"#, ..QUERY };
const QUERIES: &str = "a list of queries";

/// Up to this much, the queries are read ahead to see what they will cost.
const PREVIEW_BYTES: usize = 16 << 10;
const PREVIEW_QUERIES: usize = 100;

pub struct BatchRequest {
    shared: Option<BoardSpec>,
    paths: bool,
    /// Well-formed JSON. Each query is read in its turn, so only one holds a board at a time.
    queries: String,
    count: usize,
    limits: Limits,
}

impl Request for BatchRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let batch = Object::read(json, &BATCH)?;
        let (paths, queries) = (batch.field("paths"), batch.field("queries"));
        let paths =
            paths.is_given() && paths.boolean().ok_or_else(|| paths.expected("true or false"))?;
        let (count, max) = (queries.count_items(QUERIES)?, limits.batch_queries);
        if count > max {
            let advice = format!("the batch has more than {max} queries: split it");
            return Err(Problem::over_limit(&advice, "max-batch", max).point_at(&queries));
        }
        let shared = if batch.field("board").is_given() {
            Some(BoardSpec::read(&batch, meter)?)
        } else {
            BoardSpec::refuse(
                &batch,
                "needs a shared board: add one, or move this into each query.",
            )?;
            None
        };
        meter.reserve::<u8>(queries.text().len())?;
        Ok(Self { shared, paths, queries: queries.text().into(), count, limits: *limits })
    }

    fn micros(&self) -> usize {
        if self.count > PREVIEW_QUERIES || self.queries.len() > PREVIEW_BYTES {
            return usize::MAX;
        }
        let mut total: usize = 0;
        let previewed = self.for_each_query(|json| {
            let micros = self.read_query(json, &mut Meter::default()).map(|(own, ends)| {
                let board = self.board(own.as_ref());
                if self.paths {
                    board.path_micros(ends.start, ends.target)
                } else {
                    board.search_micros()
                }
            });
            total = total.saturating_add(micros.unwrap_or(FAULT_MICROS));
            Ok(())
        });
        previewed.map_or(usize::MAX, |()| total)
    }
}

/// About what wording a query's fault takes.
const FAULT_MICROS: usize = 4;

impl BatchRequest {
    /// A mistake fails its own query. A limit is shared, so it fails them all.
    pub fn answer(&self, solver: &mut Solver) -> Result<BatchResponse, Problem> {
        solver.meter.reserve::<QueryResult>(self.count)?;
        let mut response = BatchResponse { results: Vec::with_capacity(self.count), failed: 0 };
        self.for_each_query(|json| {
            let held = solver.meter.held();
            let result = match self.answer_query(json, solver) {
                Ok(result) => result,
                Err(problem) if matches!(problem.code, Code::InvalidRequest | Code::OffBoard) => {
                    response.failed += 1;
                    QueryResult::Failed { error: Box::new(problem) }
                }
                Err(problem) if problem.code == Code::LimitExceeded => {
                    return Err(self.over_limit(problem, json, response.results.len()));
                }
                Err(problem) => return Err(problem),
            };
            solver.meter.release_to(held);
            solver.meter.reserve::<u8>(result.boxed_bytes())?;
            response.results.push(result);
            Ok(())
        })?;
        Ok(response)
    }

    /// Words a limit that `query` met, after so many others `fitted`.
    fn over_limit(&self, mut problem: Problem, query: &Value, fitted: usize) -> Problem {
        problem.detail = format!("at {query}, {}", problem.detail);
        if fitted > 0 {
            let suits_matrix = self.shared.is_some() && !self.paths;
            let or = if suits_matrix { " or use /v1/knight/matrix" } else { "" };
            problem.detail = format!(
                "split the batch{or}: {fitted} of its queries fitted, but {}",
                problem.detail
            );
        }
        problem.point_at(query)
    }

    fn answer_query(&self, json: &Value, solver: &mut Solver) -> Result<QueryResult, Problem> {
        let (own, Ends { start, target, notation }) = self.read_query(json, &mut solver.meter)?;
        let board = self.board(own.as_ref());
        Ok(if self.paths {
            QueryResult::Path(Box::new(PathResponse::new(
                solver.path(board, start, target)?,
                notation,
            )))
        } else {
            let distance = solver.distance(board, start, target)?.into();
            QueryResult::Distance(DistanceResponse { distance })
        })
    }

    /// A query's own board, if it has one, and its ends.
    #[inline]
    fn read_query(
        &self,
        json: &Value,
        meter: &mut Meter,
    ) -> Result<(Option<Board>, Ends), Problem> {
        let Some(shared) = &self.shared else {
            let DistanceRequest { board, ends } = DistanceRequest::read(json, &self.limits, meter)?;
            return Ok((Some(board), ends));
        };
        let query = Object::read(json, &ENDS)?;
        BoardSpec::refuse(&query, "can't override the shared board: give only start and target.")?;
        Ok((None, Ends::read(&query, shared.coordinates)?))
    }

    fn board<'a>(&'a self, own: Option<&'a Board>) -> &'a Board {
        own.or(self.shared.as_ref().map(|shared| &shared.board))
            .expect("a query has one or the other")
    }

    fn for_each_query(
        &self,
        mut visit: impl FnMut(&Value) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        Value::root("")
            .kept_field("queries", &self.queries)
            .for_each_item(QUERIES, |_, json| visit(json))
    }
}

#[derive(Serialize)]
pub struct BatchResponse {
    results: Vec<QueryResult>,
    pub failed: u64,
}

impl BatchResponse {
    pub fn answered(&self) -> u64 {
        self.results.len() as u64 - self.failed
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum QueryResult {
    Distance(DistanceResponse),
    Path(Box<PathResponse>),
    Failed { error: Box<Problem> },
}

impl QueryResult {
    fn boxed_bytes(&self) -> usize {
        match self {
            Self::Distance(_) => 0,
            Self::Path(path) => path.bytes(),
            Self::Failed { error } => error.bytes(),
        }
    }
}

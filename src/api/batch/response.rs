//! A result for each query of a batch.

use serde::Serialize;

use super::request::BatchRequest;
use crate::api::distance::{DistanceResponse, Ends};
use crate::api::path::PathResponse;
use crate::api::problem::{Code, Problem};
use crate::engine::{Board, ErrorKind, Solver};

impl BatchRequest {
    /// A mistake fails its own query. A limit is shared, so it fails them all.
    pub fn answer(&self, solver: &mut Solver) -> Result<BatchResponse, Problem> {
        solver.meter.reserve::<QueryResult>(self.count)?;
        let mut response = BatchResponse { results: Vec::with_capacity(self.count), failed: 0 };
        self.for_each_query(solver, |query, solver| {
            response.failed += u64::from(query.is_err());
            let result = match query {
                Ok((board, ends)) => self.answer_query(board, ends, solver)?,
                Err(error) => QueryResult::Failed { error },
            };
            let kept = result.boxed_bytes();
            response.results.push(result);
            Ok(kept)
        })
        .map_err(|problem| self.blame(problem, response.results.len()))?;
        Ok(response)
    }

    fn answer_query(
        &self,
        board: &Board,
        ends: Ends,
        solver: &mut Solver,
    ) -> Result<QueryResult, ErrorKind> {
        Ok(if self.paths {
            let path = solver.path(board, ends.start, ends.target)?;
            QueryResult::Path(Box::new(PathResponse::new(path, ends.notation)))
        } else {
            let distance = solver.distance(board, ends.start, ends.target)?.into();
            QueryResult::Distance(DistanceResponse { distance })
        })
    }

    /// Says which query met a limit, after so many others `fitted`, and what to do.
    fn blame(&self, mut problem: Problem, fitted: usize) -> Problem {
        if problem.code == Code::LimitExceeded {
            let suits_matrix = self.shared.is_some() && !self.paths;
            let or = if suits_matrix { " or use /v1/knight/matrix" } else { "" };
            let cure = format!("split the batch{or}: {fitted} of its queries fitted, but ");
            let cure = if fitted > 0 { &cure } else { "" };
            problem.detail = format!("{cure}at queries[{fitted}], {}", problem.detail);
            problem.pointer = Some(format!("/queries/{fitted}"));
        }
        problem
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

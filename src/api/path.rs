//! One shortest path, and the first moves of all of them.

use serde::Serialize;

use super::board::query_shape;
use super::distance::{DistanceRequest, Ends, Moves};
use super::notation::{Notation, Squares, integer};
use super::problem::Problem;
use super::request::Request;
use crate::api::RequestLimits;
use crate::api::json::{Fault, Object, Shape, Value};
use crate::engine::meter::Meter;
use crate::engine::{Board, Failure, Path, Solver, Square};

const PATH_QUERY: Shape = query_shape(
    &["start", "target", "count_up_to"],
    r#"an object like {"board": 8, "start": [0, 0], "target": [2, 2]}"#,
);

pub struct PathRequest {
    journey: DistanceRequest,
    count_up_to: Option<u64>,
}

impl Request for PathRequest {
    const PATH: &str = "/v1/knight/path";
    const SHAPE: &Shape = &PATH_QUERY;

    type Response = PathResponse;

    fn read(json: &Value, _: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &PATH_QUERY)?;
        let count_up_to = read_count_up_to(&query)?;
        Ok(Self { journey: DistanceRequest::read_fields(&query, meter)?, count_up_to })
    }

    fn answer(self, solver: &mut Solver) -> Result<PathResponse, Problem> {
        let DistanceRequest { board, ends } = &self.journey;
        Ok(PathResponse::find(board, *ends, self.count_up_to, solver)?)
    }
}

pub(super) fn read_count_up_to(query: &Object) -> Result<Option<u64>, Fault> {
    let value = query.field("count_up_to");
    value.is_given().then(|| integer(&value, 1).map(i64::cast_unsigned)).transpose()
}

#[derive(Serialize)]
pub struct PathResponse {
    distance: Moves,
    path: Squares<Vec<Square>>,
    next: Squares<Vec<Square>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
}

impl PathResponse {
    pub(super) fn new(path: Option<Path>, notation: Notation) -> Self {
        let distance = path.as_ref().map(|path| path.moves() as u64).into();
        let (path, next) = path.map(|path| (path.squares, path.first_moves)).unwrap_or_default();
        Self { distance, path: Squares(path, notation), next: Squares(next, notation), count: None }
    }

    pub(super) fn find(
        board: &Board,
        ends: Ends,
        count_up_to: Option<u64>,
        solver: &mut Solver,
    ) -> Result<Self, Failure> {
        let mut response = Self::new(solver.path(board, ends.start, ends.target)?, ends.notation);
        if let Some(up_to) = count_up_to {
            response.add_count(board, ends, up_to, solver)?;
        }
        Ok(response)
    }

    pub(super) fn add_count(
        &mut self,
        board: &Board,
        ends: Ends,
        up_to: u64,
        solver: &mut Solver,
    ) -> Result<(), Failure> {
        // Each first move begins a path of its own, so a low limit may need no search.
        let is_reached = self.next.0.len() as u64 >= up_to;
        let (ends, distance) = ([ends.start, ends.target], self.distance.0.try_into().ok());
        self.count =
            Some(if is_reached { up_to } else { solver.count(board, ends, distance, up_to)? });
        Ok(())
    }
}

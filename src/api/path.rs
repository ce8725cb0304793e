//! One shortest path, and the first moves of all of them.

use serde::Serialize;

use super::distance::{DistanceRequest, Moves};
use super::notation::{Notation, Squares};
use super::problem::Problem;
use super::request::Request;
use crate::api::RequestLimits;
use crate::api::json::{Shape, Value};
use crate::engine::meter::Meter;
use crate::engine::{Path, Solver, Square};

/// A request for a path. It has the fields of a request for a distance.
pub struct PathRequest(DistanceRequest);

impl Request for PathRequest {
    const PATH: &str = "/v1/knight/path";
    const SHAPE: &Shape = DistanceRequest::SHAPE;

    type Response = PathResponse;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        DistanceRequest::read(json, limits, meter).map(Self)
    }

    fn answer(self, solver: &mut Solver) -> Result<PathResponse, Problem> {
        let Self(DistanceRequest { board, ends }) = self;
        let path = solver.path(&board, ends.start, ends.target)?;
        Ok(PathResponse::new(path, ends.notation))
    }
}

#[derive(Serialize)]
pub struct PathResponse {
    distance: Moves,
    path: Squares<Vec<Square>>,
    next: Squares<Vec<Square>>,
}

impl PathResponse {
    pub(super) fn new(path: Option<Path>, notation: Notation) -> Self {
        let distance = path.as_ref().map(|path| path.moves() as u64).into();
        let (path, next) = path.map(|path| (path.squares, path.first_moves)).unwrap_or_default();
        Self { distance, path: Squares(path, notation), next: Squares(next, notation) }
    }
}

//! `/v1/knight/path`: one shortest path, and the first moves of all of them.

use serde::Serialize;

use super::distance::{DistanceRequest, Ends, Moves};
use super::notation::{Notation, Squares};
use super::problem::Problem;
use super::request::Request;
use crate::engine::{Board, Limits, Path};
use crate::json::Value;
use crate::meter::Meter;

pub struct PathRequest {
    pub board: Board,
    pub ends: Ends,
}

impl Request for PathRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let DistanceRequest { board, ends } = DistanceRequest::read(json, limits, meter)?;
        Ok(Self { board, ends })
    }

    fn micros(&self) -> usize {
        self.board.path_micros(self.ends.start, self.ends.target)
    }
}

#[derive(Serialize)]
pub struct PathResponse {
    distance: Moves,
    path: Squares,
    next: Squares,
}

impl PathResponse {
    pub fn new(path: Option<Path>, notation: Notation) -> Self {
        let (path, next) = path.map(|path| (path.squares, path.first_moves)).unwrap_or_default();
        let distance = (path.len() as u64).checked_sub(1).into();
        Self { distance, path: Squares(path, notation), next: Squares(next, notation) }
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.path.0[..]) + size_of_val(&self.next.0[..])
    }
}

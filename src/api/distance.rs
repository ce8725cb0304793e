//! `/v1/knight/distance`: the fewest moves between two squares.

use serde::Serialize;

use super::board::BoardSpec;
use super::coordinates::Coordinates;
use super::notation::Notation;
use super::problem::Problem;
use super::request::Request;
use crate::engine::{Board, Limits, Square};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

pub(super) const QUERY: Shape = Shape {
    fields: &["start", "target", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "start": [0, 0], "target": [2, 2]}, "#,
        r#"which may also have "origin", "blocked" and "occupied""#
    ),
    advice: &[(["starts", "targets"], MANY_ENDS)],
};
pub(super) const MANY_ENDS: &str = "For lists of starts and targets, use /v1/knight/matrix.";

pub struct DistanceRequest {
    pub board: Board,
    pub ends: Ends,
}

#[derive(Clone, Copy)]
pub struct Ends {
    pub start: Square,
    pub target: Square,
    /// That of the start.
    pub notation: Notation,
}

impl Request for DistanceRequest {
    fn read(json: &Value, _: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &QUERY)?;
        let BoardSpec { board, coordinates } = BoardSpec::read(&query, meter)?;
        Ok(Self { board, ends: Ends::read(&query, coordinates)? })
    }

    fn micros(&self) -> usize {
        self.board.search_micros()
    }
}

impl Ends {
    #[inline]
    pub(super) fn read(query: &Object, mut coordinates: Coordinates) -> Result<Self, Problem> {
        let (start, notation) = coordinates.read(query, "start")?;
        let (target, _) = coordinates.read(query, "target")?;
        Ok(Self { start, target, notation })
    }
}

#[derive(Serialize)]
pub struct DistanceResponse {
    pub distance: Moves,
}

/// A number of moves, or -1 where there is no way.
#[derive(Clone, Copy, Serialize)]
pub struct Moves(pub i64);

impl From<Option<u64>> for Moves {
    fn from(moves: Option<u64>) -> Self {
        Self(moves.map_or(-1, u64::cast_signed))
    }
}

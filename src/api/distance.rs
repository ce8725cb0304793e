//! The fewest moves between two squares.

use serde::Serialize;

use super::board::{BoardSpec, query_shape};
use super::notation::Notation;
use super::problem::Problem;
use super::request::Request;
use super::squares::SquareReader;
use crate::api::RequestLimits;
use crate::api::json::{Object, Shape, Value};
use crate::engine::meter::{Footprint, Meter};
use crate::engine::{Board, Solver, Square};

pub(super) const END_FIELDS: &[&str] = &["start", "target"];
const QUERY: Shape =
    query_shape(END_FIELDS, r#"an object like {"board": 8, "start": [0, 0], "target": [2, 2]}"#);

pub struct DistanceRequest {
    pub(super) board: Board,
    pub(super) ends: Ends,
}

impl DistanceRequest {
    /// Reads a whole request, or one query of a batch that has no shared board.
    pub(super) fn read_query(json: &Value, meter: &mut Meter) -> Result<Self, Problem> {
        Self::read_fields(&Object::read(json, &QUERY)?, meter)
    }

    #[inline]
    pub(super) fn read_fields(query: &Object, meter: &mut Meter) -> Result<Self, Problem> {
        let BoardSpec { board, mut squares } = BoardSpec::read(query, meter)?;
        Ok(Self { board, ends: Ends::read(query, &mut squares, meter)? })
    }
}

impl Request for DistanceRequest {
    const PATH: &str = "/v1/knight/distance";
    const SHAPE: &Shape = &QUERY;

    type Response = DistanceResponse;

    fn read(json: &Value, _: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        Self::read_query(json, meter)
    }

    fn answer(self, solver: &mut Solver) -> Result<DistanceResponse, Problem> {
        let Ends { start, target, .. } = self.ends;
        let moves = solver.distance(&self.board, start, target)?;
        Ok(DistanceResponse { distance: moves.into() })
    }
}

impl Footprint for DistanceRequest {
    fn footprint(&self) -> usize {
        self.board.footprint()
    }
}

/// The start and the target of a query.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub start: Square,
    pub target: Square,
    /// An answer writes its squares as the start was written.
    pub notation: Notation,
}

impl Ends {
    #[inline]
    pub fn read(
        query: &Object,
        squares: &mut SquareReader,
        meter: &mut Meter,
    ) -> Result<Self, Problem> {
        let (start, notation) = squares.one(query, "start", meter)?;
        let (target, _) = squares.one(query, "target", meter)?;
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

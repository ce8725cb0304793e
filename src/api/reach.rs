//! `/v1/knight/reach`: where each start can get in so many moves.

use serde::Serialize;

use super::board::BoardSpec;
use super::notation::{Notation, Squares, integer};
use super::problem::Problem;
use super::request::Request;
use crate::engine::{Board, ErrorKind, Limits, Solver, Square};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const REACH: Shape = Shape {
    fields: &["starts", "max_moves", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "starts": [[0, 0]], "max_moves": 2}, "#,
        r#"which may also have "origin", "blocked" and "occupied""#
    ),
    advice: &[],
};

pub struct ReachRequest {
    board: Board,
    starts: Vec<(Square, Notation)>,
    max_moves: u64,
}

impl Request for ReachRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &REACH)?;
        let BoardSpec { board, mut coordinates } = BoardSpec::read(&query, meter)?;
        let mut starts = Vec::new();
        coordinates.read_list(&query, "starts", |square, notation| {
            // Each start lists itself.
            if starts.len() == limits.map_squares {
                return Err(ErrorKind::MapTooLarge(limits.map_squares).into());
            }
            meter.make_room(&mut starts, 1)?;
            starts.push((square, notation));
            Ok(())
        })?;
        let max_moves = integer(&query.field("max_moves"), 0)?.cast_unsigned();
        Ok(Self { board, starts, max_moves })
    }

    fn micros(&self) -> usize {
        self.board.reach_micros(self.max_moves).saturating_mul(self.starts.len())
    }
}

impl ReachRequest {
    pub fn answer(&self, solver: &mut Solver) -> Result<ReachResponse, Problem> {
        solver.meter.reserve::<Reach>(self.starts.len())?;
        let mut results = Vec::with_capacity(self.starts.len());
        for &(start, notation) in &self.starts {
            let layers = solver.reach(&self.board, start, self.max_moves)?.into_iter();
            results.push(Reach { layers: layers.map(|layer| Squares(layer, notation)).collect() });
        }
        Ok(ReachResponse { results })
    }
}

#[derive(Serialize)]
pub struct ReachResponse {
    results: Vec<Reach>,
}

#[derive(Serialize)]
struct Reach {
    layers: Vec<Squares>,
}

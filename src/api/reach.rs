//! The squares that each start can reach within `max_moves`.

use super::board::{BoardSpec, query_shape};
use super::notation::{Notation, Squares, integer};
use super::problem::Problem;
use super::request::Request;
use super::squares::ListLimit;
use crate::api::RequestLimits;
use crate::api::json::{JsonWriter, Object, Shape, Value, WriteJson};
use crate::engine::meter::{Meter, Stop};
use crate::engine::{Board, Failure, Reaches, Solver, Square};

const REACH: Shape = query_shape(
    &["starts", "max_moves"],
    r#"an object like {"board": 8, "starts": [[0, 0]], "max_moves": 2}"#,
);

pub struct ReachRequest {
    board: Board,
    starts: Vec<Square>,
    /// How each start was written.
    notations: Vec<Notation>,
    max_moves: u64,
}

impl Request for ReachRequest {
    const PATH: &str = "/v1/knight/reach";
    const SHAPE: &Shape = &REACH;

    type Response = ReachResponse;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &REACH)?;
        let BoardSpec { board, mut squares } = BoardSpec::read(&query, meter)?;
        let mut starts = Vec::new();
        let mut notations = Vec::new();
        // Each start lists itself.
        let refusal = || Failure::MapTooLarge(limits.engine.map_squares).into();
        let limit = &ListLimit { most: limits.engine.map_squares, refusal };
        squares.list(&query, "starts", limit, meter, |square, notation, meter| {
            meter.push(&mut starts, square)?;
            meter.push(&mut notations, notation)
        })?;
        let max_moves = integer(&query.field("max_moves"), 0)?.cast_unsigned();
        Ok(Self { board, starts, notations, max_moves })
    }

    fn answer(self, solver: &mut Solver) -> Result<ReachResponse, Problem> {
        let reaches = solver.reach(&self.board, &self.starts, self.max_moves)?;
        Ok(ReachResponse { reaches, notations: self.notations })
    }
}

pub struct ReachResponse {
    reaches: Reaches,
    notations: Vec<Notation>,
}

impl WriteJson for ReachResponse {
    fn write_json(&self, json: &mut JsonWriter) -> Result<(), Stop> {
        json.reserve(self.most_bytes())?;
        json.text(br#"{"results":["#)?;
        for (nth, &notation) in self.notations.iter().enumerate() {
            json.text(if nth == 0 { br#"{"layers":["# } else { br#",{"layers":["# })?;
            for (moves, layer) in self.reaches.layers(nth).enumerate() {
                json.meter.spend(layer.len())?;
                if moves > 0 {
                    json.text(b",")?;
                }
                Squares(layer, notation).write_json(json)?;
            }
            json.text(b"]}")?;
        }
        json.text(b"]}")
    }
}

impl ReachResponse {
    fn most_bytes(&self) -> usize {
        let mut bytes = r#"{"results":[]}"#.len();
        for (nth, &notation) in self.notations.iter().enumerate() {
            bytes += r#"{"layers":[]},"#.len();
            for layer in self.reaches.layers(nth) {
                let with_comma = |&square| notation.length(square) + 1;
                bytes += "[]".len() + layer.iter().map(with_comma).sum::<usize>();
            }
        }
        bytes
    }
}

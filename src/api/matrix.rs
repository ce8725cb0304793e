//! The distance from each start to each target.

use serde::{Serialize, Serializer};

use super::board::{BoardSpec, query_shape};
use super::distance::Moves;
use super::problem::Problem;
use super::request::Request;
use super::squares::ListLimit;
use crate::api::RequestLimits;
use crate::api::json::{Object, Shape, Value};
use crate::engine::meter::Meter;
use crate::engine::{Board, Failure, Solver, Square};

const MATRIX: Shape = query_shape(
    &["starts", "targets"],
    r#"an object like {"board": 8, "starts": [[0, 0]], "targets": [[1, 2], [2, 2]]}"#,
);

pub struct MatrixRequest {
    board: Board,
    starts: Vec<Square>,
    targets: Vec<Square>,
}

impl Request for MatrixRequest {
    const PATH: &str = "/v1/knight/matrix";
    const SHAPE: &Shape = &MATRIX;

    type Response = MatrixResponse;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &MATRIX)?;
        let BoardSpec { board, mut squares } = BoardSpec::read(&query, meter)?;
        let limit = limits.engine.matrix_pairs;
        let mut read_list = |name, most| {
            let refusal =
                || Problem::from(Failure::MatrixTooLarge(limit)).point_at(&query.field(name));
            let mut list = Vec::new();
            let limit = &ListLimit { most, refusal };
            squares.list(&query, name, limit, meter, |square, _, meter| {
                meter.push(&mut list, square)
            })?;
            Ok::<_, Problem>(list)
        };
        let starts = read_list("starts", limit)?;
        let targets = read_list("targets", limits.engine.most_targets(starts.len()))?;
        Ok(Self { board, starts, targets })
    }

    fn answer(self, solver: &mut Solver) -> Result<MatrixResponse, Problem> {
        let entries = solver.matrix(&self.board, &self.starts, &self.targets)?;
        Ok(MatrixResponse { distances: Table { rows: self.starts.len(), entries } })
    }
}

#[derive(Serialize)]
pub struct MatrixResponse {
    distances: Table,
}

/// Entries row after row, which are written as a list for each row.
struct Table {
    rows: usize,
    entries: Vec<Option<u64>>,
}

struct Row<'a>(&'a [Option<u64>]);

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cols = self.entries.len() / self.rows.max(1);
        serializer.collect_seq((0..self.rows).map(|row| Row(&self.entries[row * cols..][..cols])))
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Moves::from))
    }
}

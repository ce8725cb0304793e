//! `/v1/knight/matrix`: the distance from each start to each target.

use serde::{Serialize, Serializer};

use super::board::BoardSpec;
use super::distance::Moves;
use super::problem::Problem;
use super::request::Request;
use crate::engine::{Board, Limits, Solver, Square};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const MATRIX: Shape = Shape {
    fields: &["starts", "targets", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "starts": [[0, 0]], "targets": [[1, 2], [2, 2]]}, "#,
        r#"which may also have "origin", "blocked" and "occupied""#
    ),
    advice: &[],
};

pub struct MatrixRequest {
    board: Board,
    starts: Vec<Square>,
    targets: Vec<Square>,
}

impl Request for MatrixRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let query = Object::read(json, &MATRIX)?;
        let BoardSpec { board, mut coordinates } = BoardSpec::read(&query, meter)?;
        let max = limits.matrix_pairs;
        let mut read_list = |name, most| {
            let mut squares = Vec::new();
            coordinates.read_list(&query, name, |square, _| {
                if squares.len() == most {
                    let advice = format!(
                        "the matrix has more than {max} pairs, or squares in a list: split it"
                    );
                    return Err(Problem::over_limit(&advice, "max-matrix-pairs", max)
                        .point_at(&query.field(name)));
                }
                meter.make_room(&mut squares, 1)?;
                squares.push(square);
                Ok(())
            })?;
            Ok::<_, Problem>(squares)
        };
        let starts = read_list("starts", max)?;
        let targets = read_list("targets", max / starts.len().max(1))?;
        Ok(Self { board, starts, targets })
    }

    fn micros(&self) -> usize {
        self.board.search_micros().saturating_mul(self.starts.len() * self.targets.len())
    }
}

impl MatrixRequest {
    pub fn answer(&self, solver: &mut Solver) -> Result<MatrixResponse, Problem> {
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

//! Finds written squares on a board: by numbers from an origin, or by chess names.

use super::notation::{Name, Notation, Written};
use super::problem::{Code, Problem};
use crate::engine::{Extent, Square};
use crate::json::Value;

#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    extent: Extent,
    origin: i64,
    /// Whether squares go by name. The first one read decides.
    uses_names: Option<bool>,
}

impl Coordinates {
    pub fn new(extent: Extent, origin: i64) -> Self {
        let origin = if matches!(extent, Extent::Infinite) { 0 } else { origin };
        Self { extent, origin, uses_names: None }
    }

    #[inline]
    pub fn read(&mut self, value: &Value) -> Result<(Square, Notation), Problem> {
        let origin = self.origin;
        let (row, col, notation) = match Written::read(value)? {
            Written::Pair(row, col) => (row, col, Notation::Pair { origin }),
            Written::Object { row, col } => (row, col, Notation::Object { origin }),
            Written::Name(name) => return self.read_name(value, name),
        };
        self.refuse_mixing(value, false)?;
        let square = self.locate(value, row, col, r#""origin":"#);
        Ok((square.map_err(|problem| problem.point_at(value))?, notation))
    }

    /// The square with these numbers. `option` is how the caller would choose the other origin.
    pub fn locate(
        &self,
        subject: impl std::fmt::Display,
        row: i64,
        col: i64,
        option: &str,
    ) -> Result<Square, Problem> {
        let from = |origin| Square::new(row.saturating_sub(origin), col.saturating_sub(origin));
        let (first, other) = (self.origin, 1 - self.origin);
        match self.extent {
            Extent::Finite { rows, cols } if !self.extent.contains(from(first)) => {
                let row_fits = (0..rows).contains(&from(first).row());
                let (axis, at, count) =
                    if row_fits { ("col", col, cols) } else { ("row", row, rows) };
                let last = first + count - 1;
                let hint = if self.extent.contains(from(other)) {
                    format!(" If you count from {other}, use {option} {other}.")
                } else {
                    String::new()
                };
                let range = format!("{axis}s run from {first} to {last}.");
                let detail = format!("{subject} {axis} {at} is off the board: {range}{hint}");
                Err(Code::OffBoard.because(detail))
            }
            _ => Ok(from(first)),
        }
    }

    fn read_name(&mut self, value: &Value, name: Name) -> Result<(Square, Notation), Problem> {
        let Extent::Finite { rows, cols: cols @ ..=26 } = self.extent else {
            return Err(value.invalid(
                "is a name, but names need a finite board of at most 26 columns: use [row, col].",
            ).into());
        };
        self.refuse_mixing(value, true)?;
        let square = Square::new(rows - name.rank, name.col);
        if !self.extent.contains(square) {
            let last = Name { col: cols - 1, rank: rows };
            let detail = format!("{value} {name} is off the board: names run from a1 to {last}.");
            return Err(Code::OffBoard.because(detail).point_at(value));
        }
        Ok((square, Notation::Name { rows }))
    }

    fn refuse_mixing(&mut self, value: &Value, is_name: bool) -> Result<(), Problem> {
        if *self.uses_names.get_or_insert(is_name) == is_name {
            return Ok(());
        }
        Err(value
            .invalid(
                "mixes names with numbered squares, and people disagree on which corner is first: \
             write every square of a query the same way.",
            )
            .into())
    }
}

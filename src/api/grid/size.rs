//! A grid's size, and the one that its request gives in `rows` and `cols`.

use std::fmt;

use crate::api::json::{Fault, Object, Value};
use crate::api::notation::integer;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.rows, self.cols)
    }
}

pub struct GivenSize<'a> {
    board: &'a Object<'a>,
    rows: Option<usize>,
    cols: Option<usize>,
}

impl<'a> GivenSize<'a> {
    pub fn read(board: &'a Object<'a>) -> Result<Self, Fault> {
        let side = |value: Value| {
            let side = value.is_given().then(|| integer(&value, 1)).transpose()?;
            Ok::<_, Fault>(side.map(|side| usize::try_from(side).unwrap_or(usize::MAX)))
        };
        Ok(Self { board, rows: side(board.field("rows"))?, cols: side(board.field("cols"))? })
    }

    pub fn allows(&self, size: Size) -> bool {
        self.rows.is_none_or(|rows| rows == size.rows)
            && self.cols.is_none_or(|cols| cols == size.cols)
    }

    /// One side alone states no size.
    pub fn states(&self, size: Size) -> bool {
        self.rows == Some(size.rows) && self.cols == Some(size.cols)
    }

    /// The fault of the side that differs from `size`. `found` says what the grid is instead.
    pub fn mismatch(&self, size: Size, found: &str) -> Fault {
        let has_wrong_rows = self.rows.is_some_and(|rows| rows != size.rows);
        let [rows, cols] =
            [self.rows, self.cols].map(|side| side.map_or("any".into(), |side| side.to_string()));
        self.board.field(if has_wrong_rows { "rows" } else { "cols" }).invalid(format_args!(
            "asks for the size {rows} × {cols}, but the grid is {found}. If the file has a row or a column of labels, remove it. Otherwise, correct the size."
        ))
    }
}

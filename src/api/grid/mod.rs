//! A board drawn square by square, as people and programs save it.
//!
//! [`layout`] first decides where the rows begin. Then [`reader`] reads them, once. A text with a
//! second reading gets a warning from [`doubt`], and one that is refused gets its [`advice`].

mod advice;
mod doubt;
mod header;
mod layout;
mod legend;
mod mark;
mod marked;
mod quoted;
mod reader;
mod separator;
mod source;

use super::problem::Problem;
use crate::engine::{Board, GridBuilder};
use crate::json::Value;
use crate::meter::{Footprint, Meter};
use layout::Layout;
use legend::Legend;
pub(super) use marked::{Marked, Marks};
use reader::Reader;
use source::Source;

pub(super) struct Grid {
    pub board: Board,
    pub size: Size,
    pub warning: Option<String>,
    /// The rows of the text that stand above the grid.
    pub rows_to_skip: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub rows: usize,
    pub cols: usize,
}

pub(super) fn read(grid: &Value, legend: &Value, meter: &mut Meter) -> Result<Grid, Problem> {
    let legend = &Legend::read(legend, meter)?;
    Source::with(grid, legend, meter, |source, meter| {
        let layout = Layout::of(source, meter)?;
        let mut reader = Reader::new(source, layout.rows_to_skip());
        let mut builder = None;
        let outcome = reader.read_all(meter, |row, meter| {
            let builder = match &mut builder {
                Some(builder) => builder,
                None => builder.insert(GridBuilder::new(row.len(), meter)?),
            };
            builder.push_row(row, meter)
        });
        layout.check(outcome, reader.size)?;
        Ok(Grid {
            board: builder.expect("a grid that was accepted has a row").finish(),
            size: reader.size,
            warning: doubt::warning(source, &layout, &reader),
            rows_to_skip: layout.rows_to_skip(),
        })
    })
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} × {}", self.rows, self.cols)
    }
}

impl Footprint for Grid {
    fn footprint(&self) -> usize {
        self.board.footprint() + self.warning.footprint()
    }
}

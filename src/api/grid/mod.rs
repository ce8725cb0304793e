//! A board drawn square by square, as people and programs save it.

mod advice;
mod header;
mod legend;
mod mark;
mod reader;
mod separator;
mod source;

use super::problem::Problem;
use crate::engine::Board;
use crate::json::Value;
use crate::meter::Meter;
use header::Header;
use legend::Legend;
use reader::Reader;
use source::{GRID, Source};

/// A header shows itself within so many rows: it is no row itself, or the next one is unlike it.
const ROWS_TO_TELL_A_HEADER: usize = 2;

pub(super) fn read(grid: &Value, legend: &Value, meter: &mut Meter) -> Result<Board, Problem> {
    let legend = &Legend::read(legend, meter)?;
    if !grid.is_string() {
        return read_source(&Source::of_list(grid, legend), legend, meter);
    }
    let read_text = |text: &str, meter: &mut Meter| {
        read_source(&Source::of_text(grid, text, legend), legend, meter)
    };
    grid.with_string(meter, read_text)?.ok_or_else(|| grid.expected(GRID))?
}

/// Whatever can be a row is one. So a header is only looked for once that reading has failed.
fn read_source(source: &Source, legend: &Legend, meter: &mut Meter) -> Result<Board, Problem> {
    let mut reader = Reader::new(legend);
    let problem = match meter.scope(|meter| reader.read(source, 0, meter)) {
        Err(problem) if problem.is_mistake() && reader.rows < ROWS_TO_TELL_A_HEADER => problem,
        outcome => return outcome,
    };
    drop(reader);
    let Some(header) = Header::find(source, meter)? else { return Err(problem) };
    let board = Reader::new(legend).read(source, header.rows_to_skip, meter)?;
    header.check(board.extent)?;
    Ok(board)
}

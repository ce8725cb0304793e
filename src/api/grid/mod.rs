//! A board drawn square by square, as people and programs save it.
//!
//! One rule reads it: of all the ways to read a text, exactly one must fit. [`choice`] tries them.
//! A reading has a [`split`] of each line into marks, and skips what [`top`] allows above its
//! [`rows`]. If none fits, [`refusal`] finds the line at fault, and [`advice`] the cure.

mod advice;
mod choice;
mod legend;
mod lines;
mod mark;
mod marked;
mod quoted;
mod refusal;
mod rows;
mod size;
mod split;
mod top;

use super::problem::Problem;
use crate::api::json::Object;
use crate::engine::meter::Meter;
use choice::Grid;
use legend::Legend;
use lines::Lines;
pub(super) use marked::{Marked, Marks};
use size::GivenSize;

/// Reads a board that has a `grid`, and perhaps a `legend`, `rows` and `cols`.
pub(super) fn read(board: &Object, meter: &mut Meter) -> Result<Grid, Problem> {
    meter.scope(|meter| {
        let legend = &Legend::read(&board.field("legend"), meter)?;
        let given = &GivenSize::read(board)?;
        Lines::with(&board.field("grid"), legend, meter, |lines, meter| {
            choice::only_grid(lines, given, meter)
        })
    })
}

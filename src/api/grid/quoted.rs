//! Lines with cells in double quotes, as a CSV writer saves them.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::engine::meter::{Meter, Stop};

pub const QUOTE: char = '"';
/// The library builds a table of states before it reads.
const STEPS_TO_BEGIN: usize = 2_000;
const STEPS_FOR_A_CELL: usize = 3;

/// A CSV reader for lines with quotes. It sets nothing up until a line has quotes, so other grids
/// don't pay for it.
#[derive(Default)]
pub struct Quotes {
    csv: Option<Box<csv_core::Reader>>,
    cell: Vec<u8>,
}

impl Quotes {
    /// The library would pass over a quote that isn't closed, or a line end, so such a line is left
    /// to be refused.
    pub fn are_in(text: &str) -> bool {
        text.contains(QUOTE)
            && text.matches(QUOTE).count().is_multiple_of(2)
            && !text.contains(['\r', '\n'])
    }

    /// Visits each cell of a line. `separator` must be the same in every call.
    pub fn for_each_cell(
        &mut self,
        text: &str,
        separator: u8,
        skips_spaces: bool,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u8], &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.csv.is_none() {
            meter.spend(STEPS_TO_BEGIN)?;
        }
        let build = || Box::new(ReaderBuilder::new().delimiter(separator).build());
        let csv = self.csv.get_or_insert_with(build);
        csv.reset();
        let mut rest = text.as_bytes();
        self.cell.clear();
        meter.reserve(&mut self.cell, rest.len() + 1)?;
        self.cell.resize(rest.len() + 1, 0);
        loop {
            meter.spend(STEPS_FOR_A_CELL)?;
            // People type a space after a comma, and the library only sees a quote that comes first.
            while skips_spaces && let [b' ', after @ ..] = rest {
                rest = after;
            }
            let (result, read, written) = csv.read_field(rest, &mut self.cell);
            visit(&self.cell[..written], meter)?;
            rest = &rest[read..];
            if !matches!(result, ReadFieldResult::Field { record_end: false }) {
                return Ok(());
            }
        }
    }
}

//! Rows with cells in double quotes, as a CSV writer saves them.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::legend::{Legend, Meaning};
use super::mark::Mark;
use super::separator::Separator;
use crate::meter::{Meter, Stop};

pub const QUOTE: char = '"';
/// The library builds a table of states before it reads.
const STEPS_TO_BEGIN: usize = 2_000;
const STEPS_FOR_A_CELL: usize = 3;

/// It sets nothing up until a row has quotes, so other grids don't pay for it.
#[derive(Default)]
pub struct Quotes {
    csv: Option<Box<csv_core::Reader>>,
    cell: Vec<u8>,
}

impl Quotes {
    /// A quote that the legend has in any mark is a part of that mark. The library would pass over
    /// a quote that isn't closed, or a line end, so such a row is left to be refused.
    pub fn are_in(text: &str, separator: Separator, legend: &Legend) -> bool {
        separator != Separator::Nothing
            && text.contains(QUOTE)
            && !legend.uses(QUOTE)
            && text.matches(QUOTE).count().is_multiple_of(2)
            && !text.contains(['\r', '\n'])
    }

    /// Appends the meaning of each mark. That is one for each byte at most, and one more.
    pub fn translate(
        &mut self,
        text: &str,
        separator: Separator,
        legend: &Legend,
        meanings: &mut Vec<Meaning>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.for_each_cell(text, separator, legend, meter, |cell| {
            meanings.push(legend.meaning_in_cell(Mark::of_text(cell)));
        })
    }

    pub fn for_each_cell(
        &mut self,
        text: &str,
        separator: Separator,
        legend: &Legend,
        meter: &mut Meter,
        mut visit: impl FnMut(&str),
    ) -> Result<(), Stop> {
        if self.csv.is_none() {
            meter.spend(STEPS_TO_BEGIN)?;
        }
        let build = || Box::new(ReaderBuilder::new().delimiter(separator.byte()).build());
        let csv = self.csv.get_or_insert_with(build);
        csv.reset();
        let mut rest = separator.without_padding(text, legend).as_bytes();
        self.cell.clear();
        meter.make_room(&mut self.cell, rest.len() + 1)?;
        self.cell.resize(rest.len() + 1, 0);
        loop {
            meter.spend(STEPS_FOR_A_CELL)?;
            // People type a space after a comma, and the library only sees a quote that comes first.
            let after_spaces = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
            if separator == Separator::Spaces || after_spaces.starts_with(b"\"") {
                rest = after_spaces;
            }
            let (result, read, written) = csv.read_field(rest, &mut self.cell);
            visit(
                str::from_utf8(&self.cell[..written]).expect("only ASCII characters are dropped"),
            );
            rest = &rest[read..];
            if !matches!(result, ReadFieldResult::Field { record_end: false }) {
                return Ok(());
            }
        }
    }
}

//! The rows of a grid, whether they are the lines of one string or the items of a list.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::legend::Legend;
use super::mark::BYTE_ORDER_MARK;
use crate::api::problem::Problem;
use crate::json::{BYTES_IN_A_STEP, Fault, Value};
use crate::meter::Meter;

pub const GRID: &str = r#"a list of rows, like ["..#", "..."], or one string with a line a row"#;

/// Whether to go on to the next row.
pub type Next = Result<ControlFlow<()>, Problem>;
pub const GO_ON: Next = Ok(ControlFlow::Continue(()));
pub const ENOUGH: Next = Ok(ControlFlow::Break(()));

pub struct Source<'a> {
    pub grid: &'a Value<'a>,
    pub legend: &'a Legend,
    /// The grid's text, if it is one string.
    text: Option<&'a str>,
}

pub struct Row<'a> {
    /// `None` if it isn't a string.
    pub text: Option<&'a str>,
    /// The row itself, or the whole grid if the row is one of its lines.
    pub value: &'a Value<'a>,
    /// It counts from 0, and empty rows count too.
    pub index: usize,
    is_a_line: bool,
}

/// Why a walk over a list ended early.
pub enum Halt {
    Enough,
    Failed(Problem),
}

impl<P: Into<Problem>> From<P> for Halt {
    fn from(problem: P) -> Self {
        Self::Failed(problem.into())
    }
}

impl Row<'_> {
    /// A fault in this row. `complaint` follows the row's name.
    pub fn invalid(&self, complaint: impl Display) -> Fault {
        if self.is_a_line {
            self.value.invalid(format_args!("line {} {complaint}", self.index + 1))
        } else {
            self.value.invalid(complaint)
        }
    }
}

impl Source<'_> {
    /// Hands the rows of a grid to `read`. They only live so long, since a string may be a copy.
    pub fn with<T>(
        grid: &Value,
        legend: &Legend,
        meter: &mut Meter,
        read: impl FnOnce(&Source, &mut Meter) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if !grid.is_string() {
            return read(&Source { grid, legend, text: None }, meter);
        }
        let read_text =
            |text: &str, meter: &mut Meter| read(&Source { grid, legend, text: Some(text) }, meter);
        grid.with_string(meter, read_text)?.ok_or_else(|| grid.expected(GRID))?
    }

    /// A fault in the row at an index. `complaint` follows the row's name.
    pub fn invalid_at(&self, index: usize, complaint: impl Display) -> Fault {
        let is_a_line = self.text.is_some();
        let item = self.grid.kept_item(index);
        let value = if is_a_line { self.grid } else { &item };
        Row { text: None, value, index, is_a_line }.invalid(complaint)
    }

    /// Visits the rows from the index `first` on.
    pub fn for_each_row(
        &self,
        first: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(&Row, &mut Meter) -> Next,
    ) -> Result<(), Problem> {
        let mut visit = |row: &Row, meter: &mut Meter| {
            meter.spend(1 + row.text.map_or(0, str::len) / BYTES_IN_A_STEP)?;
            let goes_on = row.index < first || visit(row, meter)?.is_continue();
            if goes_on { Ok(()) } else { Err(Halt::Enough) }
        };
        let outcome = if let Some(text) = self.text {
            // A file that has been converted twice ends its lines in CR CR LF.
            let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
            lines.enumerate().try_for_each(|(index, line)| {
                let text = Some(self.bare(line, index));
                visit(&Row { text, value: self.grid, index, is_a_line: true }, meter)
            })
        } else {
            self.grid.for_each_item(GRID, |index, value| {
                let visit_text = |text: &str, meter: &mut Meter| {
                    let text = Some(self.bare(text, index));
                    visit(&Row { text, value, index, is_a_line: false }, meter)
                };
                match value.with_string(meter, visit_text)? {
                    Some(outcome) => outcome,
                    None => visit(&Row { text: None, value, index, is_a_line: false }, meter),
                }
            })
        };
        match outcome {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(Halt::Failed(problem)) => Err(problem),
        }
    }

    /// A row's text without its line end, and the first row's without a byte order mark.
    fn bare<'t>(&self, text: &'t str, index: usize) -> &'t str {
        let text = text.trim_end_matches(['\r', '\n']);
        match text.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) if index == 0 && !self.legend.lists(BYTE_ORDER_MARK) => rest,
            _ => text,
        }
    }
}

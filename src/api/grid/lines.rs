//! The lines of a grid, whether they are those of one string or the items of a list.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::legend::Legend;
use super::mark::BYTE_ORDER_MARK;
use crate::api::json::{BYTES_IN_A_STEP, Fault, Value};
use crate::api::problem::Problem;
use crate::engine::meter::Meter;

pub const GRID: &str = r#"a list of rows, like ["..#", "..."], or one string with a line a row"#;

/// Whether to go on to the next line.
pub type Flow = Result<ControlFlow<()>, Problem>;
pub const GO_ON: Flow = Ok(ControlFlow::Continue(()));
pub const ENOUGH: Flow = Ok(ControlFlow::Break(()));

pub struct Lines<'a> {
    pub grid: &'a Value<'a>,
    pub legend: &'a Legend,
    /// The grid's text, if it is one string.
    text: Option<&'a str>,
}

pub struct Line<'a> {
    /// The line's number. It counts from 0, and empty lines count too.
    pub index: usize,
    /// The line's text, or `None` if the row isn't a string.
    pub text: Option<&'a str>,
    /// The list's item, or the whole grid if that is one string.
    pub value: &'a Value<'a>,
}

/// Why a walk ended early: a problem, or `None` if the visitor has seen enough.
struct Break(Option<Problem>);

impl<P: Into<Problem>> From<P> for Break {
    fn from(problem: P) -> Self {
        Self(Some(problem.into()))
    }
}

impl Lines<'_> {
    /// Hands the lines of a grid to `read`. They only live so long, since a string may be a copy.
    pub fn with<T>(
        grid: &Value,
        legend: &Legend,
        meter: &mut Meter,
        read: impl FnOnce(&Lines, &mut Meter) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if !grid.is_string() {
            return read(&Lines { grid, legend, text: None }, meter);
        }
        let read_text =
            |text: &str, meter: &mut Meter| read(&Lines { grid, legend, text: Some(text) }, meter);
        grid.with_string(meter, read_text)?.ok_or_else(|| grid.expected(GRID))?
    }

    /// Visits the lines from the index `first` on.
    pub fn walk(
        &self,
        first: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(&Line, &mut Meter) -> Flow,
    ) -> Result<(), Problem> {
        let mut visit = |index, text: Option<&str>, value: &Value, meter: &mut Meter| {
            meter.spend(1 + text.map_or(0, str::len) / BYTES_IN_A_STEP)?;
            let line = &Line { index, text: text.map(|text| self.bare(text, index)), value };
            let goes_on = index < first || visit(line, meter)?.is_continue();
            if goes_on { Ok(()) } else { Err(Break(None)) }
        };
        let outcome = if let Some(text) = self.text {
            // A file that has been converted twice ends its lines in CR CR LF.
            let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
            lines
                .enumerate()
                .try_for_each(|(index, line)| visit(index, Some(line), self.grid, meter))
        } else {
            self.grid.for_each_item(GRID, |index, item| {
                match item
                    .with_string(meter, |text, meter| visit(index, Some(text), item, meter))?
                {
                    Some(outcome) => outcome,
                    None => visit(index, None, item, meter),
                }
            })
        };
        outcome.or_else(|Break(problem)| problem.map_or(Ok(()), Err))
    }

    /// What a message calls the line at an index.
    pub fn name(&self, index: usize) -> String {
        if self.text.is_some() { format!("line {}", index + 1) } else { format!("grid[{index}]") }
    }

    /// A fault in the line at an index. `complaint` follows the line's name.
    pub fn invalid(&self, index: usize, complaint: impl Display) -> Fault {
        if self.text.is_some() {
            self.grid.invalid(format_args!("{} {complaint}", self.name(index)))
        } else {
            self.grid.kept_item(index).invalid(complaint)
        }
    }

    /// A line's text without its line end, and the first one's without a byte order mark.
    fn bare<'t>(&self, text: &'t str, index: usize) -> &'t str {
        let text = text.trim_end_matches(['\r', '\n']);
        match text.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) if index == 0 && !self.legend.lists(BYTE_ORDER_MARK) => rest,
            _ => text,
        }
    }
}

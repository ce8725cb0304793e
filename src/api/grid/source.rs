//! The rows of a grid, whether they are the lines of one string or the items of a list.

use std::fmt::Display;

use super::legend::Legend;
use crate::api::problem::Problem;
use crate::json::{Fault, Value};
use crate::meter::Meter;

pub const GRID: &str = r#"a list of rows, like ["..#", "..."], or one string with a line a row"#;
pub const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Source<'a> {
    pub grid: &'a Value<'a>,
    /// The grid's text, if it is one string.
    text: Option<&'a str>,
    legend: &'a Legend,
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

impl<'a> Source<'a> {
    pub fn of_list(grid: &'a Value<'a>, legend: &'a Legend) -> Self {
        Self { grid, text: None, legend }
    }

    pub fn of_text(grid: &'a Value<'a>, text: &'a str, legend: &'a Legend) -> Self {
        Self { grid, text: Some(text), legend }
    }

    pub fn for_each_row(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(&Row, &mut Meter) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        if let Some(text) = self.text {
            // A file that has been converted twice ends its lines in CR CR LF.
            let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
            for (index, line) in lines.enumerate() {
                let text = Some(self.bare(line, index));
                visit(&Row { text, value: self.grid, index, is_a_line: true }, meter)?;
            }
            return Ok(());
        }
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

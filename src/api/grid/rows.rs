//! Reads a grid's rows in one way, up to the first line that doesn't fit.

use super::legend::{FREE, Legend, Meaning, are_all_squares};
use super::lines::{ENOUGH, GO_ON, Line, Lines};
use super::size::Size;
use super::split::{Split, Splitter};
use crate::api::problem::Problem;
use crate::engine::meter::{Meter, Stop};

/// How each line holds a row.
#[derive(Clone, Copy)]
pub struct Layout {
    pub split: Split,
    /// Whether a first column counts the rows, and is skipped.
    pub is_numbered: bool,
}

/// One way to read a grid.
#[derive(Clone, Copy)]
pub struct Reading {
    pub layout: Layout,
    /// The index of the line that is its first row.
    pub first_line: usize,
}

/// How far a reading came.
#[derive(Clone, Copy, Default)]
pub struct Rows {
    /// The rows that fit.
    pub size: Size,
    pub has_a_free_square: bool,
    /// The numbers in the first column, if the layout has such a column.
    pub numbers: Count,
    /// The index of the line that didn't fit, and why.
    pub misfit: Option<(usize, Misfit)>,
}

#[derive(Clone, Copy)]
pub enum Misfit {
    Empty,
    OtherIndent,
    WrongNumber,
    UnknownMark,
    OtherLength(usize),
}

impl Layout {
    /// The bytes of a line's indent. In front of a numbered file's first line, a tab is none: it
    /// ends the empty corner.
    pub fn indent(self, line: &Line, legend: &Legend) -> usize {
        let text = line.text.filter(|_| !self.is_numbered).unwrap_or_default();
        let is_blank = |character| matches!(character, ' ' | '\t') && !legend.lists(character);
        let rest = match self.split {
            _ if legend.lists_the_empty_mark() => text,
            Split::Characters => text.trim_start_matches(is_blank),
            Split::At(b'\t') => text.trim_start_matches('\t'),
            _ => text,
        };
        text.len() - rest.len()
    }

    /// The index of the first square among a line's cells.
    pub fn first_square(self) -> usize {
        self.is_numbered.into()
    }
}

impl Reading {
    pub fn read(
        self,
        lines: &Lines,
        meter: &mut Meter,
        mut take_row: impl FnMut(&[Meaning], &mut Meter) -> Result<(), Stop>,
    ) -> Result<Rows, Problem> {
        let Self { layout, first_line } = self;
        let mut splitter = Splitter::new(layout.split, lines.legend);
        let mut rows = Rows::default();
        let mut shared_indent = None;
        // An empty line is only a fault if a row follows it.
        let mut empty_line = None;
        lines.walk(first_line, meter, |line, meter| {
            let indent = layout.indent(line, lines.legend);
            let cells = splitter.meanings(line, indent, meter)?;
            if cells.is_empty() {
                empty_line.get_or_insert(line.index);
                return GO_ON;
            }
            let row = &cells[layout.first_square()..];
            let is_as_wide = rows.size.rows == 0 || row.len() == rows.size.cols;
            let number = || layout.split.first_cell(line.text.unwrap_or_default());
            rows.misfit = if let Some(index) = empty_line {
                Some((index, Misfit::Empty))
            } else if layout.is_numbered && !rows.numbers.goes_on_with(number().as_bytes()) {
                Some((line.index, Misfit::WrongNumber))
            } else if line.text.is_some() && *shared_indent.get_or_insert(indent) != indent {
                Some((line.index, Misfit::OtherIndent))
            } else if !are_all_squares(row) {
                Some((line.index, Misfit::UnknownMark))
            } else if row.is_empty() || !is_as_wide {
                Some((line.index, Misfit::OtherLength(row.len())))
            } else {
                None
            };
            if rows.misfit.is_some() {
                return ENOUGH;
            }
            rows.size = Size { rows: rows.size.rows + 1, cols: row.len() };
            rows.has_a_free_square = rows.has_a_free_square || row.contains(&FREE);
            take_row(row, meter)?;
            GO_ON
        })?;
        Ok(rows)
    }
}

/// Follows cells that count up from 0 or from 1.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub first: Option<usize>,
    cells: usize,
}

impl Count {
    pub fn goes_on_with(&mut self, cell: &[u8]) -> bool {
        let expected = *self.first.get_or_insert((cell == b"1").into()) + self.cells;
        self.cells += 1;
        cell == expected.to_string().as_bytes()
    }
}

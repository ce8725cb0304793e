//! Finds the line at fault in a text that no reading fits.

use super::advice::{SPACE_AS_A_SQUARE, Unknown};
use super::legend::{are_all_squares, is_a_square};
use super::lines::{ENOUGH, GO_ON, GRID, Line, Lines};
use super::quoted::QUOTE;
use super::rows::{Layout, Misfit, Reading, Rows};
use super::size::{GivenSize, Size};
use super::split::{Split, Splitter};
use super::top::{self, TopLine};
use crate::api::json::{Fault, excerpt};
use crate::api::problem::Problem;
use crate::api::spelling::counted;
use crate::engine::meter::Meter;

const AFTER_THE_GRID: &str = "comes after the grid. Remove it, and send one grid at a time.";
const EMPTY: &str = "is empty, or has only separators. Remove it. If a second grid follows it, send one grid at a time.";
const NOT_NUMBERED: &str = "doesn't begin with the next row's number. If the first column names the rows, remove that column, and the empty cell above it.";
const WRONG_SIZE: &str = r#"Look for rows that are missing, or that come after the grid. If the rows are right, give their size in "rows" and "cols", beside grid."#;

/// A reading that was tried.
#[derive(Clone, Copy)]
pub struct TriedReading {
    pub layout: Layout,
    pub skipped: usize,
    pub width: usize,
    /// How many cells of the first lines are in rows that fit it.
    pub squares: usize,
    /// How many of the first lines suggest its split.
    pub votes: usize,
    pub rows: Rows,
}

impl TriedReading {
    /// How far it came. Where no line fits, a later one is more likely to be meant as a row.
    pub fn rank(&self) -> impl Ord {
        (self.squares, self.layout.is_numbered, self.rows.size.rows, self.votes, self.skipped)
    }

    /// The attempt that came farthest shows the layout and the width. With those, the fault is in
    /// the first line that may not be skipped and is no row.
    pub fn explain(
        self,
        lines: &Lines,
        given: &GivenSize,
        meter: &mut Meter,
    ) -> Result<Fault, Problem> {
        let Self { layout, skipped, width, rows, .. } = self;
        let top = top::read(lines, layout, meter)?;
        let above = &top[..skipped];
        if let Some((index, _)) = rows.misfit.filter(|_| top::states_size(above, rows.size)) {
            return Ok(lines.invalid(index, AFTER_THE_GRID));
        }

        let end = end_of_text(lines, layout.split, meter)?;
        let may_begin_at = |&index: &usize| {
            let size = Size { rows: end - top[index].index, cols: width };
            let is_like_a_row = top[index].may_be_a_row(layout.split, width)
                || !(top[index].is_a_title(width) || top[index].looks_like_a_size());
            is_like_a_row && top::may_skip(&top[..index], size, given.states(size))
        };
        let titles = above.iter().take_while(|line| line.is_a_title(width)).count();
        let mut first = (0..=skipped).rfind(may_begin_at).unwrap_or(titles);
        let mut unlike_rows =
            above[first..].iter().take_while(|line| !line.may_be_a_row(layout.split, width));
        if unlike_rows.any(TopLine::looks_like_a_size) {
            if rows.misfit.is_none() && rows.size.rows > 0 {
                return Ok(wrong_size(lines, &above[first..], rows.size));
            }
            first = skipped;
        }
        first_misfit(lines, Reading { layout, first_line: top[first].index }, meter)
    }
}

/// The index after that of the last line that isn't empty.
fn end_of_text(lines: &Lines, split: Split, meter: &mut Meter) -> Result<usize, Problem> {
    let mut splitter = Splitter::new(split, lines.legend);
    let mut end = 0;
    lines.walk(0, meter, |line, meter| {
        if !splitter.meanings(line, 0, meter)?.is_empty() {
            end = line.index + 1;
        }
        GO_ON
    })?;
    Ok(end)
}

fn wrong_size(lines: &Lines, above: &[TopLine], size: Size) -> Fault {
    let sides = top::first_numbers(above).into_iter().flatten();
    let stated = sides.map(|side| side.to_string()).collect::<Vec<_>>().join(" × ");
    let complaint = format!("gives the size {stated}, but the rows below it have the size {size}.");
    lines.invalid(above[0].index, format_args!("{complaint} {WRONG_SIZE}"))
}

fn first_misfit(lines: &Lines, reading: Reading, meter: &mut Meter) -> Result<Fault, Problem> {
    let Rows { size, has_a_free_square, misfit, .. } = reading.read(lines, meter, |_, _| Ok(()))?;
    let Some((index, misfit)) = misfit else { return Ok(lines.grid.expected(GRID)) };
    let (layout, first_row) = (reading.layout, lines.name(reading.first_line));
    let mut complaint = String::new();
    lines.walk(index, meter, |line, meter| {
        let splitter = &mut Splitter::new(layout.split, lines.legend);
        let found = TopLine::read(line, layout, splitter, meter)?;
        let is_prose = found.is_some_and(|line| line.is_prose);
        complaint = match misfit {
            _ if found.is_some_and(|line| line.is_a_title(size.cols)) => AFTER_THE_GRID.into(),
            Misfit::Empty => EMPTY.into(),
            Misfit::WrongNumber => NOT_NUMBERED.into(),
            Misfit::OtherIndent => format!("isn't indented like {first_row}. {SPACE_AS_A_SQUARE}"),
            Misfit::UnknownMark => unknown_mark(lines, line, is_prose, layout, splitter, meter)?,
            Misfit::OtherLength(length) => {
                let (squares, width) = (counted(length, "square"), size.cols);
                let text = line.text.filter(|_| !lines.legend.lists(' ')).unwrap_or_default();
                let may_lack_spaces = text.ends_with(' ')
                    || text.contains("  ")
                    || !has_a_free_square && text.contains(' ');
                let cure = if may_lack_spaces { SPACE_AS_A_SQUARE } else { "" };
                format!(
                    "has {squares}, but {first_row} has {width}. Make all rows equally long. {cure}"
                )
            }
        };
        ENOUGH
    })?;
    Ok(lines.invalid(index, complaint.trim_end()))
}

fn unknown_mark(
    lines: &Lines,
    line: &Line,
    is_prose: bool,
    layout: Layout,
    splitter: &mut Splitter,
    meter: &mut Meter,
) -> Result<String, Problem> {
    let indent = layout.indent(line, lines.legend);
    let squares = &splitter.meanings(line, indent, meter)?[layout.first_square()..];
    let index =
        layout.first_square() + squares.iter().take_while(|&&cell| is_a_square(cell)).count();
    let has_cells = line.text.is_none() || layout.split != Split::Characters;
    let is_before_a_row =
        has_cells && index == 0 && squares.len() > 1 && are_all_squares(&squares[1..]);

    let text = &line.text.unwrap_or_default()[indent..];
    let split = line.text.map(|_| layout.split);
    let (mark, found) = if split.is_some() {
        let mark = splitter.beginning_of_cell(text, index, meter)?;
        let found = format!("\"{}\"", excerpt(&mark));
        (mark, found)
    } else {
        let found = line.value.excerpt_of_item(index);
        (found.trim_matches(QUOTE).to_owned(), found)
    };
    let is_alone = text != mark && text.trim_end_matches([',', ';', '\t']) == mark;
    let is_a_heading = line.index == 0 && (is_prose || is_alone);
    let unknown = Unknown { mark: &mark, index, text, split, is_a_heading, is_before_a_row };
    let (nth, cure) = (index + 1, unknown.advice().join(" "));
    Ok(format!("has {found} in column {nth}, which is neither free nor blocked. {cure}"))
}

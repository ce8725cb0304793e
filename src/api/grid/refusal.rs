//! Finds the line at fault in a text that no reading fits.

use super::advice::{SPACE_AS_A_SQUARE, Unknown};
use super::legend::is_a_square;
use super::lines::{ENOUGH, GO_ON, GRID, Line, Lines};
use super::quoted::QUOTE;
use super::rows::{Layout, Misfit, Reading, Rows};
use super::size::{GivenSize, Size};
use super::split::{Split, Splitter};
use super::top::{self, TopLine};
use crate::api::problem::Problem;
use crate::json::{Fault, excerpt};
use crate::meter::Meter;
use crate::spelling::counted;

const AFTER_THE_GRID: &str =
    "comes after the grid whose size is stated above. Remove it, and send one grid at a time.";
const EMPTY: &str = "is empty, or has only separators. Remove it. If a second grid follows it, send one grid at a time.";
const NOT_NUMBERED: &str = "doesn't begin with the next row's number. If the first column names the rows, remove it, and the corner above it.";
const WRONG_SIZE: &str = "Look for rows that are missing, or that come after the grid. If the rows are right, correct the size.";

/// A reading that was tried.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub layout: Layout,
    pub skipped: usize,
    pub width: usize,
    /// How many of the first lines suggest its split.
    pub votes: usize,
    pub rows: Rows,
}

impl Attempt {
    /// How far it came. Where no line fits, a later one is more likely to be meant as a row.
    pub fn rank(&self) -> impl Ord {
        let Size { rows, cols } = self.rows.size;
        (rows, self.layout.is_numbered, cols, self.votes, self.skipped)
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
        let may_begin_at = |&place: &usize| {
            let size = Size { rows: end - top[place].index, cols: width };
            let is_like_a_row = top[place].is_all_listed || top[place].width == width;
            is_like_a_row && top::may_skip(&top[..place], size, given.states(size))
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
    let Rows { size, has_a_free_square, misfit } = reading.read(lines, meter, |_, _| Ok(()))?;
    let Some((index, misfit)) = misfit else { return Ok(lines.grid.expected(GRID)) };
    let first_row = lines.name(reading.first_line);
    let mut complaint = String::new();
    lines.walk(index, meter, |line, meter| {
        complaint = match misfit {
            Misfit::Empty => EMPTY.into(),
            Misfit::WrongNumber => NOT_NUMBERED.into(),
            Misfit::OtherIndent => format!("isn't indented like {first_row}. {SPACE_AS_A_SQUARE}"),
            Misfit::UnknownMark => unknown_mark(lines, line, reading.layout, meter)?,
            Misfit::OtherLength(length) => {
                let (squares, width) = (counted(length, "square"), size.cols);
                let has_dropped_spaces =
                    line.text.is_some_and(|text| text.ends_with(' ') || text.contains("  "));
                let has_only_walls = reading.layout.split == Split::At(b' ') && !has_a_free_square;
                let may_lack_spaces =
                    (has_dropped_spaces || has_only_walls) && !lines.legend.lists(' ');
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
    layout: Layout,
    meter: &mut Meter,
) -> Result<String, Problem> {
    let mut splitter = Splitter::new(layout.split, lines.legend);
    let indent = layout.indent(line, lines.legend);
    let squares = &splitter.meanings(line, indent, meter)?[layout.first_square()..];
    let place =
        layout.first_square() + squares.iter().take_while(|&&cell| is_a_square(cell)).count();

    let text = &line.text.unwrap_or_default()[indent..];
    let split = line.text.map(|_| layout.split);
    let (mark, found) = if split.is_some() {
        let mark = splitter.beginning_of_cell(text, place, meter)?;
        let found = format!("\"{}\"", excerpt(&mark));
        (mark, found)
    } else {
        let found = line.value.excerpt_of_item(place);
        (found.trim_matches(QUOTE).to_owned(), found)
    };
    let unknown = Unknown { mark: &mark, place, text, split, is_top_line: line.index == 0 };
    let (nth, cure) = (place + 1, unknown.advice(lines.legend).join(" "));
    let unit = if split == Some(Split::Characters) { "character" } else { "mark" };
    Ok(format!("has {found} as {unit} {nth}, which is neither free nor blocked. {cure}"))
}

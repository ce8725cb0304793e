//! Tries every reading of a text, and takes the only one that fits.
//!
//! A reading ends at its first line that doesn't fit, so a real file is read once. There are at
//! most 12 layouts and 9 first lines, so any text takes linear time.

use super::advice::SPACE_AS_A_SQUARE;
use super::lines::{ENOUGH, GO_ON, GRID, Lines};
use super::refusal::TriedReading;
use super::rows::{Layout, Reading, Rows};
use super::size::{GivenSize, Size};
use super::split::Split;
use super::top::{self, MOST_LINES_ABOVE, TopLine};
use crate::api::coordinates::Labels;
use crate::api::json::Fault;
use crate::api::problem::Problem;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::{Board, GridBuilder};

const SEPARATORS: [u8; 4] = *b",;\t ";
/// A shorter column counts up by chance too often, unless it stands below an empty corner.
const FEWEST_ROW_NUMBERS: usize = 3;
const MOST_GRIDS_IN_A_MESSAGE: usize = 8;
const LISTED_SEPARATOR: &str =
    "But the legend lists that separator. If it is a square, make all rows equally long.";

/// A reading that fits.
pub struct Grid {
    pub board: Board,
    pub reading: Reading,
    pub labels: Labels,
    size: Size,
    /// Why it needs a stated size, even if it is the only one.
    doubt: Option<&'static str>,
}

pub fn only_grid(lines: &Lines, given: &GivenSize, meter: &mut Meter) -> Result<Grid, Problem> {
    let mut choice = Readings { lines, given, grids: Vec::new(), farthest: None };
    for split in splits(lines, meter)? {
        choice.try_layout(Layout { split, is_numbered: false }, meter)?;
        if split.separator().is_some() {
            choice.try_layout(Layout { split, is_numbered: true }, meter)?;
        }
    }
    let Readings { mut grids, farthest, .. } = choice;
    let Some(first) = grids.first() else {
        let Some(attempt) = farthest else { return Err(lines.grid.expected(GRID).into()) };
        return Err(attempt.explain(lines, given, meter)?.into());
    };
    if !grids.iter().any(|grid| given.allows(grid.size)) {
        return Err(given.mismatch(first.size, &describe(&grids, lines)).into());
    }
    grids.retain(|grid| given.allows(grid.size));
    if !matches!(grids[..], [Grid { doubt: None, .. }]) {
        return Err(needs_its_size(&grids, lines).into());
    }
    Ok(grids.remove(0))
}

/// The splits that can make a row of one of the first lines.
fn splits(
    lines: &Lines,
    meter: &mut Meter,
) -> Result<impl Iterator<Item = Split> + use<>, Problem> {
    let mut is_found = SEPARATORS.map(|_| false);
    let mut has_text = false;
    let mut filled_lines = 0;
    lines.walk(0, meter, |line, _| {
        let Some(text) = line.text else { return GO_ON };
        has_text = true;
        for (is_found, separator) in is_found.iter_mut().zip(SEPARATORS) {
            *is_found |= text.as_bytes().contains(&separator);
        }
        let is_filled = text.bytes().any(|byte| byte != b'"' && !SEPARATORS.contains(&byte));
        filled_lines += usize::from(is_filled);
        if filled_lines > MOST_LINES_ABOVE { ENOUGH } else { GO_ON }
    })?;
    let [has_commas, has_semicolons, has_tabs, has_spaces] = is_found;
    let lists_the_space = lines.legend.lists(' ');
    let splits = [
        (Split::Characters, true),
        (Split::WHOLE_LINE, has_text),
        (Split::At(b','), has_commas),
        (Split::At(b';'), has_semicolons),
        (Split::At(b'\t'), has_tabs),
        (Split::At(b' '), has_spaces && !lists_the_space),
        (Split::EverySecond { first: 0 }, has_spaces && lists_the_space),
        (Split::EverySecond { first: 1 }, has_spaces && lists_the_space),
    ];
    Ok(splits.into_iter().filter_map(|(split, applies)| applies.then_some(split)))
}

struct Readings<'a> {
    lines: &'a Lines<'a>,
    given: &'a GivenSize<'a>,
    /// The different grids that fit, whether or not they have the given size.
    grids: Vec<Grid>,
    /// A refusal explains this one.
    farthest: Option<TriedReading>,
}

impl Readings<'_> {
    fn try_layout(&mut self, layout: Layout, meter: &mut Meter) -> Result<(), Problem> {
        let top = meter.scope(|meter| top::read(self.lines, layout, meter))?;
        for (skipped, first) in top.iter().enumerate() {
            if !top::has_a_row(&top[..skipped], first.width) {
                self.try_reading(layout, &top, skipped, meter)?;
            }
        }
        meter.free(top);
        Ok(())
    }

    fn try_reading(
        &mut self,
        layout: Layout,
        top: &[TopLine],
        skipped: usize,
        meter: &mut Meter,
    ) -> Result<(), Problem> {
        let (above, first) = (&top[..skipped], top[skipped]);
        let reading = Reading { layout, first_line: first.index };
        let is_at_a_mark = layout.split.separator().is_some_and(|at| self.lines.legend.lists(at));
        let has_a_corner = above.last().is_some_and(|line| line.has_a_corner);
        let (mut rows, is_a_sheet) = (Rows::default(), layout.split.is_a_sheet());
        let grid = meter.scope(|meter| {
            if !first.is_all_listed {
                return Ok(None);
            }
            let mut builder = GridBuilder::new(first.width);
            rows = reading.read(self.lines, meter, |row, meter| builder.push_row(row, meter))?;
            let size = rows.size;
            let fits = rows.misfit.is_none()
                && size.rows > 0
                && (!layout.is_numbered || has_a_corner || size.rows >= FEWEST_ROW_NUMBERS)
                && top::may_skip(above, size, self.given.states(size));
            let is_stated = self.given.states(size) || top::states_size(above, size);
            let doubt = doubt(layout.split, is_at_a_mark, rows).filter(|_| !is_stated);
            let labels = Labels { is_a_sheet, first_row: rows.numbers.first };
            let board = fits.then(|| builder.finish(meter)).transpose()?;
            Ok::<_, Problem>(board.map(|board| Grid { board, reading, labels, size, doubt }))
        })?;

        let is_like_it = |line: &&TopLine| line.is_all_listed && line.width == first.width;
        let squares = top.iter().filter(is_like_it).count() * (first.width + layout.first_square());
        let votes = top.iter().filter(|line| line.likely_split == layout.split).count();
        let attempt = TriedReading { layout, skipped, width: first.width, squares, votes, rows };
        let has_numbers = first.number.is_some() && above.iter().any(|line| line.has_a_corner);
        let is_likely =
            !is_at_a_mark && (!layout.is_numbered || has_numbers || count_up(&top[skipped..]));
        if is_likely && self.farthest.is_none_or(|other| attempt.rank() > other.rank()) {
            self.farthest = Some(attempt);
        }
        grid.map_or(Ok(()), |grid| self.add(grid, meter))
    }

    /// Readings that give the same grid count as one, as all splits do for a single column.
    fn add(&mut self, grid: Grid, meter: &mut Meter) -> Result<(), Problem> {
        let is_same = |known: &&mut Grid| {
            known.size == grid.size && known.board.obstacles == grid.board.obstacles
        };
        let Some(known) = self.grids.iter_mut().find(is_same) else {
            return Ok(meter.push(&mut self.grids, grid)?);
        };
        known.doubt = known.doubt.and(grid.doubt);
        meter.free(grid);
        Ok(())
    }
}

/// Why a reading that fits may still not be what its sender meant.
fn doubt(split: Split, is_at_a_mark: bool, rows: Rows) -> Option<&'static str> {
    let has_only_walls = split == Split::At(b' ') && !rows.has_a_free_square;
    is_at_a_mark.then_some(LISTED_SEPARATOR).or(has_only_walls.then_some(SPACE_AS_A_SQUARE))
}

/// Whether enough first cells count up to be row numbers, whatever stands in the rows.
fn count_up(rows: &[TopLine]) -> bool {
    let count_from = |first| rows.iter().zip(first..).all(|(row, nth)| row.number == Some(nth));
    rows.len() >= FEWEST_ROW_NUMBERS && (count_from(0) || count_from(1))
}

fn needs_its_size(grids: &[Grid], lines: &Lines) -> Fault {
    let found = describe(grids, lines);
    lines.grid.invalid(match grids {
        [Grid { doubt: Some(doubt), size: Size { rows, cols }, .. }] => format!(
            r#"may be {found}. {doubt} Only if {rows} × {cols} is its true size, add "rows": {rows}, "cols": {cols} beside grid."#
        ),
        _ if grids.iter().all(|grid| grid.size == grids[0].size) => {
            format!("may be {found}. Send it as a list of lists, with a mark for each square.")
        }
        _ => format!(r#"may be {found}. Give its true size in "rows" and "cols", beside grid."#),
    })
}

/// Each grid's size, and how it was read.
fn describe(grids: &[Grid], lines: &Lines) -> String {
    let describe = |Grid { size, reading, .. }: &Grid| {
        let marks = match reading.layout.split.separator() {
            None => String::new(),
            Some(separator) => format!(", split at {separator:?}"),
        };
        let column = if reading.layout.is_numbered { ", without the first column" } else { "" };
        format!("{size} (from {} on{marks}{column})", lines.name(reading.first_line))
    };
    let descriptions: Vec<_> = grids.iter().take(MOST_GRIDS_IN_A_MESSAGE).map(describe).collect();
    descriptions.join(" or ")
}

impl Footprint for Grid {
    fn footprint(&self) -> usize {
        self.board.footprint()
    }
}

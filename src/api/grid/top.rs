//! The first lines of a text, and which of them may stand above its grid.

use std::ops::Range;

use super::legend::{Legend, is_a_square};
use super::lines::{ENOUGH, GO_ON, Line, Lines};
use super::mark::Mark;
use super::quoted::QUOTE;
use super::rows::{Count, Layout};
use super::size::Size;
use super::split::{Split, Splitter};
use crate::api::problem::Problem;
use crate::engine::meter::{Meter, Stop};

/// Empty lines don't count.
pub const MOST_LINES_ABOVE: usize = 8;
/// As in `rows cols queries`. A line of more listed numbers is a row.
const MOST_NUMBERS_IN_A_ROW_LIKE_SIZE: usize = 3;
const SIDES: [&str; 2] = ["height", "width"];
const LONGEST_LINE_OF_NUMBERS: usize = 100;
/// With fewer different unknown letters, a word is more likely a row with a mistake.
const LETTERS_OF_A_WORD: usize = 3;
const LETTERS: usize = 26;

/// A line that is not empty, and may be the first row or stand above it.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct TopLine {
    pub index: usize,
    /// Its cells, without that of a numbered first column.
    pub width: usize,
    /// How many of those cells are listed marks.
    squares: usize,
    pub is_all_listed: bool,
    /// Whether its first cell is empty, as above a column of row numbers.
    pub has_a_corner: bool,
    /// The number in its first cell, if the layout skips that cell.
    pub number: Option<usize>,
    /// The split that its text suggests.
    pub likely_split: Split,
    numbers: Numbers,
    are_names: bool,
    empty_cells: usize,
    /// Whether it is a row with a mistake in it, if the grid is as wide as it is.
    is_a_faulty_row: bool,
    /// Whether it is a row of some grid, whatever its width.
    is_a_clean_row: bool,
    /// Whether it has a word, and no cell of a spreadsheet that is a listed mark.
    pub is_prose: bool,
}

/// What a line is, above a grid of a known width.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Names,
    Row,
    SizeOrRow,
    Title,
    Other,
}

/// Whether these lines may be skipped above a grid.
pub fn may_skip(above: &[TopLine], size: Size, is_size_given: bool) -> bool {
    let states_it = states_size(above, size);
    let is_stated = is_size_given || states_it;
    above.iter().enumerate().all(|(index, line)| match line.kind(index, size.cols) {
        Kind::Names => is_stated || index + 1 == above.len(),
        Kind::Row => false,
        Kind::SizeOrRow => states_it,
        Kind::Title => true,
        Kind::Other => is_stated,
    })
}

/// Whether one of these lines can only be a row. Then the lines below needn't be read to find out.
pub fn has_a_row(above: &[TopLine], width: usize) -> bool {
    above.iter().enumerate().any(|(index, line)| line.kind(index, width) == Kind::Row)
}

/// Whether the lines' numbers begin with both sides, in either order, or are only that of the rows.
pub fn states_size(above: &[TopLine], Size { rows, cols }: Size) -> bool {
    match first_numbers(above) {
        [Some(one), Some(other)] => [one, other] == [rows, cols] || [other, one] == [rows, cols],
        [only, _] => only == Some(rows),
    }
}

pub fn first_numbers(above: &[TopLine]) -> [Option<usize>; 2] {
    let mut numbers = above.iter().flat_map(|line| line.numbers.first).flatten();
    [numbers.next(), numbers.next()]
}

/// The lines at which a grid may begin.
pub fn read(lines: &Lines, layout: Layout, meter: &mut Meter) -> Result<Vec<TopLine>, Problem> {
    let mut top = meter.with_capacity(MOST_LINES_ABOVE + 1)?;
    let mut splitter = Splitter::new(layout.split, lines.legend);
    lines.walk(0, meter, |line, meter| {
        let Some(top_line) = TopLine::read(line, layout, &mut splitter, meter)? else {
            return GO_ON;
        };
        top.push(top_line);
        // A list of marks is never skipped.
        if line.text.is_none() || top.len() > MOST_LINES_ABOVE { ENOUGH } else { GO_ON }
    })?;
    Ok(top)
}

impl TopLine {
    /// Describes a line, or returns `None` if it is empty.
    pub fn read(
        line: &Line,
        layout: Layout,
        splitter: &mut Splitter,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Problem> {
        let legend = splitter.cutter.legend;
        let indent = layout.indent(line, legend);
        let meanings = splitter.meanings(line, indent, meter)?;
        if meanings.is_empty() {
            return Ok(None);
        }
        let indices = layout.first_square()..meanings.len();
        let squares = meanings[indices.clone()].iter().filter(|&&cell| is_a_square(cell)).count();
        let is_all_listed = squares > 0 && squares == indices.len();
        let begins_with_a_square = is_a_square(meanings[0]);
        let text = line.text.unwrap_or_default();
        let label = layout.is_numbered.then(|| layout.split.first_cell(text));
        let numbers = Numbers::of(text, legend).filter(|_| label != Some("")).unwrap_or_default();
        let (are_names, empty_cells) =
            read_cells(&text[indent..], &indices, squares == 0, splitter, meter)?;
        let empty_squares = if legend.lists_the_empty_mark() { empty_cells } else { 0 };
        let filled_squares = squares.saturating_sub(empty_squares);
        let is_a_faulty_row = match numbers.count {
            0 if layout.split.is_a_sheet() => filled_squares > 0,
            0 => 2 * filled_squares >= indices.end,
            count => count == 1 && empty_cells > 0,
        };
        let has_a_listed_cell = layout.split.is_a_sheet() && (squares > 0 || begins_with_a_square);
        Ok(Some(Self {
            index: line.index,
            width: indices.len(),
            squares,
            is_all_listed,
            has_a_corner: label == Some(""),
            number: label.and_then(|label| label.parse().ok()),
            likely_split: likely_split(text, legend),
            numbers,
            are_names,
            empty_cells,
            is_a_faulty_row,
            is_a_clean_row: is_all_listed && begins_with_a_square && numbers.count == 0,
            is_prose: !is_all_listed
                && !has_a_listed_cell
                && numbers.count == 0
                && has_a_word(text, legend),
        }))
    }

    /// Whether it is a title above a grid of this width. `Level 1` has a listed character, but a
    /// line with half a row of them is a row with a mistake.
    pub fn is_a_title(&self, width: usize) -> bool {
        let fills_the_columns = self.width == width && self.empty_cells == 0;
        self.is_prose && !fills_the_columns && 2 * self.squares < width
    }

    /// Whether it fills the columns. Spaced numbers above unspaced rows only do that by chance.
    pub fn may_be_a_row(&self, split: Split, width: usize) -> bool {
        self.width == width && !(split == Split::Characters && self.numbers.count > 1)
    }

    pub fn looks_like_a_size(&self) -> bool {
        self.numbers.has_an_unlisted_one && !self.is_all_listed
    }

    fn kind(&self, index: usize, width: usize) -> Kind {
        let is_as_wide = self.width == width;
        let has_few_numbers = (1..=MOST_NUMBERS_IN_A_ROW_LIKE_SIZE).contains(&self.numbers.count);
        if is_as_wide && self.are_names {
            Kind::Names
        } else if is_as_wide && self.is_all_listed {
            if index == 0 && has_few_numbers { Kind::SizeOrRow } else { Kind::Row }
        } else if is_as_wide && self.is_a_faulty_row || self.is_a_clean_row {
            Kind::Row
        } else if self.is_a_title(width) {
            Kind::Title
        } else {
            Kind::Other
        }
    }
}

/// Whether a line's cells name the columns, and how many of them are empty. Names count up, like
/// `0,1,2`. If the legend `lists_none` of them, `V1,V2,V3` and `a,b,c` do so too.
fn read_cells(
    text: &str,
    indices: &Range<usize>,
    lists_none: bool,
    splitter: &mut Splitter,
    meter: &mut Meter,
) -> Result<(bool, usize), Stop> {
    if splitter.cutter.split.separator().is_none() {
        return Ok((false, 0));
    }
    let (mut empty, mut count, mut prefix) = (0, Count::default(), String::new());
    let (mut are_numbered, mut are_lettered) = (true, lists_none);
    let mut columns = (0..).map(|index| indices.contains(&index).then(|| index - indices.start));
    splitter.cutter.for_each_cell(text, meter, |cell, meter| {
        let Some(column) = columns.next().flatten() else { return Ok(()) };
        let cell = cell.trim_ascii();
        if column == 0 && lists_none {
            prefix = meter.copy_of(Mark::text_of(cell).trim_end_matches(['0', '1']))?;
        }
        empty += usize::from(cell.is_empty());
        are_numbered = are_numbered
            && cell.strip_prefix(prefix.as_bytes()).is_some_and(|rest| count.goes_on_with(rest));
        are_lettered = are_lettered && column_number(cell) == Some(column + 1);
        Ok(())
    })?;
    meter.free(prefix);
    Ok((indices.len() > 1 && (are_numbered || are_lettered), empty))
}

/// The number of a spreadsheet's column: 1 for `A`, and 27 for `AA`.
fn column_number(name: &[u8]) -> Option<usize> {
    name.iter().map(u8::to_ascii_lowercase).try_fold(0_usize, |number, letter| {
        let digit = letter.is_ascii_lowercase().then(|| letter - b'a' + 1)?;
        number.checked_mul(LETTERS)?.checked_add(digit.into())
    })
}

/// The numbers of a line that has nothing else, like `8 x 5`, or `height 8` in a Moving AI map.
#[derive(Clone, Copy, Default)]
struct Numbers {
    count: usize,
    first: [Option<usize>; 2],
    has_an_unlisted_one: bool,
}

impl Numbers {
    fn of(text: &str, legend: &Legend) -> Option<Self> {
        // A spreadsheet fills a short line up with separators, and may put quotes around its cells.
        let is_filling = |character| matches!(character, ' ' | '\t' | ',' | ';' | QUOTE);
        let text = text.trim_end_matches(is_filling).trim_start_matches([' ', '\t', QUOTE]);
        let is_a_side = |label: &str| SIDES.iter().any(|side| label.eq_ignore_ascii_case(side));
        let labelled = text.split_once(' ').filter(|(label, _)| is_a_side(label));
        let text = labelled.map_or(text, |(_, number)| number);
        let is_digit = |character: char| character.is_ascii_digit();
        let is_between_digits = text.starts_with(is_digit) && text.ends_with(is_digit);
        if text.len() > LONGEST_LINE_OF_NUMBERS || !is_between_digits {
            return None;
        }
        let mut numbers = Self::default();
        let words = text.split(|character| is_filling(character) || "xX×".contains(character));
        for word in words.filter(|word| !word.is_empty()) {
            let has_a_leading_zero = word.len() > 1 && word.starts_with('0');
            if has_a_leading_zero || !word.chars().all(is_digit) {
                return None;
            }
            if let Some(number) = numbers.first.get_mut(numbers.count) {
                *number = Some(word.parse().unwrap_or(usize::MAX));
            }
            numbers.count += 1;
            numbers.has_an_unlisted_one |= !legend.lists_mark(Mark::of_text(word));
        }
        Some(numbers)
    }
}

fn has_a_word(text: &str, legend: &Legend) -> bool {
    let has_enough_letters = |word: &str| {
        let mut letters = word.chars().filter(|&letter| !legend.lists(letter));
        let mut seen = [None; LETTERS_OF_A_WORD];
        (0..LETTERS_OF_A_WORD).all(|index| {
            seen[index] = letters.find(|&letter| !seen.contains(&Some(letter)));
            seen[index].is_some()
        })
    };
    let mut words = text.split(|character: char| !character.is_alphabetic());
    words.any(|word| has_enough_letters(word) && !legend.lists_mark(Mark::of_text(word)))
}

/// The split that a text most likely has. Only a message rests on this guess. A comma comes late,
/// since it may be a decimal one.
fn likely_split(text: &str, legend: &Legend) -> Split {
    let inside = text.trim_ascii().as_bytes();
    let separates =
        |separator: &u8| inside.contains(separator) && !legend.lists((*separator).into());
    b";\t, ".iter().copied().find(separates).map_or(Split::Characters, Split::At)
}

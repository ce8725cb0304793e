//! Why a row was refused, and what to do about it.
//!
//! Anything that the legend lists is a square. So advice to list a separator, a bracket, a title or
//! half of a mark would turn a refusal into a wrong answer. It is only given when nothing else fits.

use super::Size;
use super::doubt::counts_columns;
use super::header::Stated;
use super::legend::{FILLING, Meaning, is_a_square};
use super::quoted::{QUOTE, Quotes};
use super::separator::Separator;
use super::source::{ENOUGH, GO_ON, Row, Source};
use crate::api::problem::Problem;
use crate::json::excerpt;
use crate::meter::{Meter, Stop};

pub const EMPTY_ROW: &str = "is empty, or has only separators. Remove it. If a second grid follows it, send one grid at a time.";
pub const SPACE_AS_A_SQUARE: &str = r#"If a space is a square here, list " " in the legend. But if some spaces only separate the marks, that doubles the width: then save the grid with one character for each square."#;
const LIST_IT: &str = r#"If it stands for one square, list it beside grid, in "legend": {"free": [], "blocked": []}."#;
const EQUAL_ROWS: &str = "Make all rows equally long.";
const REMOVE_TITLE: &str =
    "If this is a title or the names of the columns, remove it, along with any names of the rows.";
const REMOVE_ROW_NUMBERS: &str = "The rows seem to be numbered: remove that column.";
const SECOND_SIZE: &str =
    "If this line states a size, send one grid at a time, with at most one such line above it.";
const REMOVE_INDENT: &str = "Remove the indent.";
const SEPARATORS: &str = "Marks may be separated by commas, semicolons, tabs or spaces, and in every row as in the first.";
const DECIMAL_COMMAS: &str =
    "The file may have decimal commas: save it with whole numbers, or with decimal points.";
const LONG_MARKS: &str = "Marks of several characters must be separated, by commas for example.";
const TWO_WIDE: &str = "Each square seems to be drawn two characters wide: save the grid with one character for each square.";
const EMPTY_CELL: &str =
    r#"The cell is empty. If that stands for a square, list "" in the legend."#;
const SEND_A_LIST: &str =
    "This looks like a list that was made into text: send the grid as a JSON list of rows.";
const REMOVE_BRACKETS: &str =
    "Remove brackets and quotes from around the rows. A cell may be in double quotes.";
const SAVE_AS_UTF8: &str = "The text has NUL characters, as UTF-16 does: save the file as UTF-8.";

/// Files use these between their marks far more often than as marks.
const LIKE_SEPARATORS: &str = ",;|\t\r\n\u{a0}\u{a6}\u{feff}\u{ff0c}";
const BRACKETS: &str = "[](){}\"'";
/// A message shortens a mark further, so more would never be shown.
const LONGEST_QUOTED_MARK: usize = 100;
/// A pattern down the rows means nothing in fewer of them.
const ROWS_FOR_A_PATTERN: usize = 3;

/// A row that has an unknown mark, or the wrong length.
pub struct Faulty<'a> {
    pub source: &'a Source<'a>,
    pub row: &'a Row<'a>,
    pub meanings: &'a [Meaning],
    /// `None` in a row that is a list.
    pub separator: Option<Separator>,
    /// The rows above it, which were accepted.
    pub above: Size,
    pub rows_to_skip: usize,
    pub has_dropped_spaces: bool,
}

impl Faulty<'_> {
    /// What follows the row's name in the message.
    pub fn complaint(&self, meter: &mut Meter) -> Result<String, Problem> {
        let Some(index) = self.meanings.iter().position(|&meaning| !is_a_square(meaning)) else {
            let (length, width) = (self.meanings.len(), self.above.cols);
            let advice = self.advice_on_its_length().join(" ");
            return Ok(format!("has {length} squares, but the first row has {width}. {advice}"));
        };
        let (mark, found) = if let Some(separator) = self.separator {
            let mark = self.mark_at(index, separator, meter)?;
            let found = format!("\"{}\"", excerpt(&mark));
            (mark, found)
        } else {
            let found = self.row.value.excerpt_of_item(index);
            (found.trim_matches(QUOTE).to_owned(), found)
        };
        let unit = if self.is_unseparated() { "character" } else { "mark" };
        let (nth, advice) = (index + 1, self.advice_on_a_mark(&mark, index, meter)?.join(" "));
        Ok(format!("has {found} as {unit} {nth}, which is neither free nor blocked. {advice}"))
    }

    fn advice_on_its_length(&self) -> &'static [&'static str] {
        if self.has_dropped_spaces {
            &[EQUAL_ROWS, SPACE_AS_A_SQUARE]
        } else if self.is_a_second_size() {
            &[EQUAL_ROWS, SECOND_SIZE]
        } else {
            &[EQUAL_ROWS]
        }
    }

    /// The first cause that fits. Those of the whole file come before those of one mark.
    fn advice_on_a_mark(
        &self,
        mark: &str,
        index: usize,
        meter: &mut Meter,
    ) -> Result<&'static [&'static str], Problem> {
        let text = self.text();
        let is_bracket = |character| BRACKETS.contains(character);
        Ok(if text.contains('\0') {
            &[SAVE_AS_UTF8]
        } else if text.trim_start().starts_with('[') && mark.contains(is_bracket) {
            &[SEND_A_LIST]
        } else if self.is_a_second_size() {
            &[SECOND_SIZE]
        } else if self.above.rows == 0
            && self.separator.is_some_and(|separator| counts_columns(text, separator))
        {
            &[REMOVE_TITLE]
        } else if index == 0 && self.has_row_numbers(meter)? {
            &[REMOVE_ROW_NUMBERS]
        } else if self.is_drawn_two_wide(meter)? {
            &[TWO_WIDE]
        } else if index == 0 && self.is_unseparated() && matches!(mark, " " | "\t") {
            &[REMOVE_INDENT, SPACE_AS_A_SQUARE]
        } else if mark == " " || self.is_a_row_without_its_spaces(mark) {
            &[SEPARATORS, SPACE_AS_A_SQUARE]
        } else if self.has_a_decimal_comma(mark) {
            &[DECIMAL_COMMAS]
        } else if self.is_top_line() && self.is_mostly_words() {
            &[REMOVE_TITLE, LIST_IT]
        } else if mark.trim_matches(' ').is_empty() {
            &[EMPTY_CELL]
        } else if self.is_in_brackets() || mark.contains(QUOTE) && !self.is_unseparated() {
            &[REMOVE_BRACKETS]
        } else if mark.contains(|character| LIKE_SEPARATORS.contains(character))
            || self.is_between_all_marks(mark)
        {
            &[SEPARATORS]
        } else if self.is_unseparated()
            && mark.chars().all(|character| self.source.legend.uses(character))
        {
            &[LONG_MARKS]
        } else {
            &[LIST_IT]
        })
    }

    fn mark_at(
        &self,
        index: usize,
        separator: Separator,
        meter: &mut Meter,
    ) -> Result<String, Stop> {
        let (text, legend) = (self.text(), self.source.legend);
        let shortened = |cell: &str| cell.trim_ascii().chars().take(LONGEST_QUOTED_MARK).collect();
        if separator == Separator::Nothing {
            return Ok(text.chars().nth(index).into_iter().collect());
        }
        if !Quotes::are_in(text, separator, legend) {
            return Ok(shortened(separator.cell_at(text, legend, index)));
        }
        let (mut mark, mut places) = (String::new(), 0..);
        Quotes::default().for_each_cell(text, separator, legend, meter, |cell| {
            if places.next() == Some(index) {
                mark = shortened(cell);
            }
        })?;
        Ok(mark)
    }

    fn text(&self) -> &str {
        self.row.text.unwrap_or_default()
    }

    fn is_top_line(&self) -> bool {
        self.above.rows == 0 && self.rows_to_skip == 0
    }

    fn is_unseparated(&self) -> bool {
        self.separator == Some(Separator::Nothing)
    }
}

/// The signs of each cause.
impl Faulty<'_> {
    /// Where the marks are digits, only two numbers in a wider grid stand out from a row.
    fn is_a_second_size(&self) -> bool {
        let stands_out = |stated| {
            let has_two_sides = matches!(stated, Stated::EitherWay(2.., 2..));
            !self.source.legend.lists_a_digit() || has_two_sides && self.above.cols != 2
        };
        !self.is_top_line()
            && self.row.text.is_some()
            && Stated::by(self.row).is_some_and(stands_out)
    }

    /// Whether the rows begin with numbers that count up or down.
    fn has_row_numbers(&self, meter: &mut Meter) -> Result<bool, Problem> {
        let (mut last, mut step, mut count) = (None::<i64>, None, 0);
        self.source.for_each_row(self.rows_to_skip, meter, |row, _| {
            let text =
                row.text.unwrap_or_else(|| row.value.text()).trim_start_matches([' ', '[', QUOTE]);
            let digits = text.split_once(|character: char| !character.is_ascii_digit());
            // The names of the columns may stand above or below, with no number of their own.
            let Some(number) = digits.and_then(|(digits, _)| digits.parse().ok()) else {
                return GO_ON;
            };
            let this_step = last.replace(number).map(|last| number - last);
            if this_step.is_some_and(|this| this.abs() != 1 || *step.get_or_insert(this) != this) {
                count = 0;
                return ENOUGH;
            }
            count += 1;
            GO_ON
        })?;
        Ok(count >= ROWS_FOR_A_PATTERN)
    }

    /// Whether every row is made of pairs of like characters, and some row has more than one kind.
    fn is_drawn_two_wide(&self, meter: &mut Meter) -> Result<bool, Problem> {
        let (mut is_all_pairs, mut has_two_kinds) = (true, false);
        self.source.for_each_row(self.rows_to_skip, meter, |row, _| {
            let characters = row.text.unwrap_or("?").chars();
            is_all_pairs = characters.clone().step_by(2).eq(characters.clone().skip(1).step_by(2));
            has_two_kinds |= characters.clone().min() != characters.max();
            if is_all_pairs { GO_ON } else { ENOUGH }
        })?;
        Ok(is_all_pairs && has_two_kinds)
    }

    /// Whether it is a run of known marks, in a grid whose first row had spaces between them.
    fn is_a_row_without_its_spaces(&self, mark: &str) -> bool {
        let is_all_known = mark.chars().all(|character| self.source.legend.lists(character));
        self.separator == Some(Separator::Spaces) && is_all_known
    }

    /// Cut at its commas, `0,0;1,0` has the cell `0;1`.
    fn has_a_decimal_comma(&self, mark: &str) -> bool {
        let is_a_number = |part: &str| part.trim().parse::<i64>().is_ok();
        let halves = mark.split_once([';', '\t', ' ']);
        self.separator == Some(Separator::Each(b','))
            && self.text().contains(',')
            && halves.is_some_and(|(fraction, whole)| is_a_number(fraction) && is_a_number(whole))
    }

    /// Whether half of its characters are letters that the legend doesn't have, and not all alike.
    fn is_mostly_words(&self) -> bool {
        let characters = self.text().chars().filter(|character| !FILLING.contains(character));
        let is_new_letter =
            |&letter: &char| letter.is_alphabetic() && !self.source.legend.lists(letter);
        let letters = characters.clone().filter(is_new_letter).count();
        characters.clone().min() != characters.clone().max() && 2 * letters >= characters.count()
    }

    fn is_in_brackets(&self) -> bool {
        let text = self.text().trim();
        let is_one_cell = self.meanings.len() == 1;
        text.starts_with(['(', '{', '\''])
            || text.starts_with(QUOTE) && (is_one_cell || self.is_unseparated())
    }

    /// Whether it is a sign that takes every second place in its row, as in `0-1-0`.
    fn is_between_all_marks(&self, mark: &str) -> bool {
        let is_sign = |character: char| !character.is_alphanumeric() && !".#".contains(character);
        let alternates =
            |(place, &meaning): (usize, &Meaning)| is_a_square(meaning) == (place % 2 == 0);
        let is_long_enough = self.meanings.len() >= "0-1-0".len();
        is_long_enough
            && mark.chars().all(is_sign)
            && self.meanings.iter().enumerate().all(alternates)
    }
}

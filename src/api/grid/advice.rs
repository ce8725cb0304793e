//! What to do about a line that was refused.
//!
//! Anything that the legend lists is a square. So advice to list a separator, a bracket, a title or
//! half of a mark would turn a refusal into a wrong answer. It is only given when nothing else fits.

use super::quoted::QUOTE;
use super::split::Split;

pub const SPACE_AS_A_SQUARE: &str = r#"If a space is a square here, list " " in the legend."#;
const LIST_IT: &str = r#"If it stands for one square, list it in a legend beside grid, like "legend": {"free": [0], "blocked": [1]}."#;
const REMOVE_TITLE: &str = "If this line is a title or the names of the columns, remove it.";
const REMOVE_ROW_NAMES: &str = "If the first column names or numbers the rows, remove that column.";
const SEPARATORS: &str =
    "Marks may be separated by commas, semicolons, tabs or spaces, in the same way in every row.";
const DECIMAL_COMMAS: &str =
    "The file may have decimal commas: save it with whole numbers, or with decimal points.";
const EMPTY_CELL: &str = r#"If an empty cell stands for a square, list "" in the legend."#;
const SEND_A_LIST: &str =
    "This looks like a list that was made into text: send the grid as a JSON list of rows.";
const REMOVE_BRACKETS: &str = "Remove brackets and quotes from around the rows.";
const SAVE_AS_UTF8: &str = "The text has NUL characters, as UTF-16 does: save the file as UTF-8.";

/// Files use these between their marks far more often than as marks.
const LIKE_SEPARATORS: &[char] =
    &[',', ';', '|', '\t', '\r', '\n', '\u{a0}', '¦', '\u{feff}', '，'];
const BRACKETS: &[char] = &['[', ']', '(', ')', '{', '}', '"', '\''];

/// A mark that the legend doesn't list.
pub struct Unknown<'a> {
    pub mark: &'a str,
    /// Its index among the cells of its line.
    pub index: usize,
    /// The text of its line.
    pub text: &'a str,
    /// `None` in a row that is a list.
    pub split: Option<Split>,
    /// Whether its line is the first, and has words.
    pub is_a_heading: bool,
    /// Whether it is a first cell, and all the cells after it are listed.
    pub is_before_a_row: bool,
}

impl Unknown<'_> {
    /// The first cause that fits. Those of the whole file come before those of one mark.
    pub fn advice(&self) -> &'static [&'static str] {
        let Self { mark, text, .. } = *self;
        let is_one_cell = self.is_a_character() || text.trim().trim_matches(QUOTE) == mark;
        let is_in_brackets = is_one_cell && text.trim_start().starts_with(BRACKETS);
        if text.contains('\0') {
            &[SAVE_AS_UTF8]
        } else if text.trim_start().starts_with('[') && mark.contains(BRACKETS) {
            &[SEND_A_LIST]
        } else if mark.trim_matches(' ').is_empty() && !self.is_a_character() {
            if self.index == 0 { &[REMOVE_ROW_NAMES, EMPTY_CELL] } else { &[EMPTY_CELL] }
        } else if mark == " " || self.lacks(' ') {
            &[SEPARATORS, SPACE_AS_A_SQUARE]
        } else if self.has_a_decimal_comma() {
            &[DECIMAL_COMMAS]
        } else if is_in_brackets || mark.contains(QUOTE) && !self.is_a_character() {
            &[REMOVE_BRACKETS]
        } else if self.is_a_heading {
            &[REMOVE_TITLE, LIST_IT]
        } else if self.is_a_separator() || LIKE_SEPARATORS.iter().any(|&sign| self.lacks(sign)) {
            &[SEPARATORS]
        } else if self.is_before_a_row {
            &[REMOVE_ROW_NAMES, LIST_IT]
        } else {
            &[LIST_IT]
        }
    }

    fn is_a_character(&self) -> bool {
        self.split == Some(Split::Characters)
    }

    fn has_a_decimal_comma(&self) -> bool {
        let is_a_number = |part: &str| part.parse::<i64>().is_ok();
        let halves = self.mark.split_once(',').filter(|_| self.mark != self.text);
        halves.is_some_and(|(whole, fraction)| is_a_number(whole) && is_a_number(fraction))
    }

    /// Whether its line lacks this separator, though the other rows have it.
    fn lacks(&self, separator: char) -> bool {
        self.split.and_then(Split::separator) == Some(separator) && !self.text.contains(separator)
    }

    /// Whether it has a usual one, or is a sign in every second place, as in `0-1-0`.
    fn is_a_separator(&self) -> bool {
        let is_sign = |character: char| !character.is_alphanumeric() && !".#".contains(character);
        let mut between = self.text.split_inclusive(|_| true).skip(1).step_by(2);
        let is_second_of_several = self.index == 1 && self.text.chars().count() >= "0-1-0".len();
        let alternates = is_second_of_several && between.all(|sign| sign == self.mark);
        self.mark.contains(LIKE_SEPARATORS) || alternates && self.mark.chars().all(is_sign)
    }
}

//! What to do about a line that was refused.
//!
//! Anything that the legend lists is a square. So advice to list a separator, a bracket, a title or
//! half of a mark would turn a refusal into a wrong answer. It is only given when nothing else fits.

use super::legend::Legend;
use super::quoted::QUOTE;
use super::split::Split;

pub const SPACE_AS_A_SQUARE: &str = r#"If a space is a square here, list " " in the legend."#;
const LIST_IT: &str = r#"If it stands for one square, list it beside grid, in "legend": {"free": [], "blocked": []}."#;
const REMOVE_TITLE: &str = "If this line is a title or the names of the columns, remove it.";
const REMOVE_ROW_NAMES: &str = "If the first column names or numbers the rows, remove that column.";
const SEPARATORS: &str =
    "Marks may be separated by commas, semicolons, tabs or spaces, in the same way in every row.";
const DECIMAL_COMMAS: &str =
    "The file may have decimal commas: save it with whole numbers, or with decimal points.";
const LONG_MARKS: &str = "Marks of several characters must be separated, by commas for example.";
const TWO_WIDE: &str =
    "If each square is drawn two characters wide, save the grid with one character for each.";
const EMPTY_CELL: &str = r#"If an empty cell stands for a square, list "" in the legend."#;
const EMPTY_CORNER: &str =
    "If it is the corner above the names of the rows, remove this line and that column.";
const SEND_A_LIST: &str =
    "This looks like a list that was made into text: send the grid as a JSON list of rows.";
const REMOVE_BRACKETS: &str =
    "Remove brackets and quotes from around the rows. A cell may be in double quotes.";
const SAVE_AS_UTF8: &str = "The text has NUL characters, as UTF-16 does: save the file as UTF-8.";

/// Files use these between their marks far more often than as marks.
const LIKE_SEPARATORS: &[char] =
    &[',', ';', '|', '\t', '\r', '\n', '\u{a0}', '¦', '\u{feff}', '，'];
const BRACKETS: &[char] = &['[', ']', '(', ')', '{', '}', '"', '\''];

/// A mark that the legend doesn't list.
pub struct Unknown<'a> {
    pub mark: &'a str,
    /// Its place among the cells of its line.
    pub place: usize,
    /// The text of its line.
    pub text: &'a str,
    /// `None` in a row that is a list.
    pub split: Option<Split>,
    pub is_top_line: bool,
}

impl Unknown<'_> {
    /// The first cause that fits. Those of the whole file come before those of one mark.
    pub fn advice(&self, legend: &Legend) -> &'static [&'static str] {
        let Self { mark, text, .. } = *self;
        if text.contains('\0') {
            &[SAVE_AS_UTF8]
        } else if text.trim_start().starts_with('[') && mark.contains(BRACKETS) {
            &[SEND_A_LIST]
        } else if mark.trim_matches(' ').is_empty() && !self.is_a_character() {
            let is_a_corner = self.is_top_line && self.place == 0;
            if is_a_corner { &[EMPTY_CORNER, EMPTY_CELL] } else { &[EMPTY_CELL] }
        } else if mark == " " || self.lacks(' ') {
            &[SEPARATORS, SPACE_AS_A_SQUARE]
        } else if self.has_a_decimal_comma() {
            &[DECIMAL_COMMAS]
        } else if self.is_in_brackets() || mark.contains(QUOTE) && !self.is_a_character() {
            &[REMOVE_BRACKETS]
        } else if self.is_top_line && self.is_mostly_words(legend) {
            &[REMOVE_TITLE, LIST_IT]
        } else if self.is_a_separator() || LIKE_SEPARATORS.iter().any(|&sign| self.lacks(sign)) {
            &[SEPARATORS]
        } else if self.is_a_character() && is_all_pairs(text) {
            &[TWO_WIDE, LIST_IT]
        } else if self.place == 0 && self.may_name_its_row() {
            &[REMOVE_ROW_NAMES, LIST_IT]
        } else if self.is_a_character() && legend.has_long_marks() {
            &[LONG_MARKS, LIST_IT]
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

    fn is_in_brackets(&self) -> bool {
        let text = self.text.trim();
        let is_one_cell = self.is_a_character() || text.trim_matches(QUOTE) == self.mark;
        text.starts_with(['(', '{', '\'']) || text.starts_with(QUOTE) && is_one_cell
    }

    /// Whether half of its line is letters that the legend doesn't have, and not all alike.
    fn is_mostly_words(&self, legend: &Legend) -> bool {
        let characters = self.text.chars().filter(|&character| !",;\" \t".contains(character));
        let is_new_letter = |&letter: &char| letter.is_alphabetic() && !legend.lists(letter);
        let letters = characters.clone().filter(is_new_letter).count();
        characters.clone().min() != characters.clone().max() && 2 * letters >= characters.count()
    }

    /// Whether its line lacks this separator, though the other rows have it.
    fn lacks(&self, separator: char) -> bool {
        self.split.and_then(Split::separator) == Some(separator) && !self.text.contains(separator)
    }

    /// Whether it has a usual one, or is a sign in every second place, as in `0-1-0`.
    fn is_a_separator(&self) -> bool {
        let is_sign = |character: char| !character.is_alphanumeric() && !".#".contains(character);
        let mut between = self.text.split_inclusive(|_| true).skip(1).step_by(2);
        let is_second_of_several = self.place == 1 && self.text.len() >= "0-1-0".len();
        let alternates = is_second_of_several && between.all(|sign| sign == self.mark);
        self.mark.contains(LIKE_SEPARATORS) || alternates && self.mark.chars().all(is_sign)
    }

    fn may_name_its_row(&self) -> bool {
        !self.is_a_character() || self.mark.chars().all(|character| character.is_ascii_digit())
    }
}

fn is_all_pairs(text: &str) -> bool {
    text.chars().step_by(2).eq(text.chars().skip(1).step_by(2))
}

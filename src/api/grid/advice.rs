//! What to do about a grid that was refused.
//!
//! Anything that the legend lists is a square. So advice to list a separator, a bracket or a title
//! would turn a refusal into a wrong answer, and none of these sentences gives it.

use super::legend::{Legend, Meaning, is_a_square};
use super::separator::Separator;

pub const SPACE_AS_A_SQUARE: &str = r#"If a space is a square here, list " " in the legend."#;
const LIST_IT: &str = r#"If it stands for one square, list it beside grid, in "legend": {"free": [], "blocked": []}."#;
const REMOVE_TITLE: &str =
    "If this is a title or the names of the columns, remove it, along with any names of the rows.";
const REMOVE_INDENT: &str = "Remove the indent.";
const SEPARATORS: &str = "Marks may be separated by commas, semicolons, tabs or spaces, and in every row as in the first.";
const LONG_MARKS: &str = "Marks of several characters must be separated, by commas for example.";
const EMPTY_CELL: &str =
    r#"The cell is empty. If that stands for a square, list "" in the legend."#;
const REMOVE_BRACKETS: &str =
    "Remove brackets and quotes from the text, or send the rows as JSON lists.";

/// Files use these between their marks far more often than as marks.
const LIKE_SEPARATORS: &str = ",;|\t\r\n\u{a0}\u{a6}\u{feff}\u{ff0c}";
const BRACKETS: &str = "[](){}\"'";

pub fn on_lengths(has_dropped_spaces: bool) -> String {
    let advice = "Make all rows equally long.";
    if has_dropped_spaces { format!("{advice} {SPACE_AS_A_SQUARE}") } else { advice.into() }
}

/// A mark that the legend doesn't list, and where it stands.
pub struct Unknown<'a> {
    pub text: &'a str,
    pub index: usize,
    pub row: &'a [Meaning],
    pub is_in_first_row: bool,
    /// `None` in a row that is a list.
    pub separator: Option<Separator>,
    pub legend: &'a Legend,
}

impl Unknown<'_> {
    pub fn advice(&self) -> String {
        let could_be_a_title = self.is_in_first_row && !self.is_indent() && !self.is_separator();
        let title = could_be_a_title.then_some(REMOVE_TITLE);
        title.into_iter().chain(self.cure().iter().copied()).collect::<Vec<_>>().join(" ")
    }

    fn cure(&self) -> &'static [&'static str] {
        let is_unseparated = self.separator == Some(Separator::Nothing);
        if self.is_indent() {
            &[REMOVE_INDENT, SPACE_AS_A_SQUARE]
        } else if self.text == " " || self.is_row_without_its_spaces() {
            &[SEPARATORS, SPACE_AS_A_SQUARE]
        } else if self.text.trim_matches(' ').is_empty() {
            &[EMPTY_CELL]
        } else if self.text.contains(|character| BRACKETS.contains(character)) {
            &[REMOVE_BRACKETS]
        } else if self.is_separator() {
            &[SEPARATORS]
        } else if is_unseparated && self.legend.has_long_marks() {
            &[LONG_MARKS, LIST_IT]
        } else {
            &[LIST_IT]
        }
    }

    fn is_indent(&self) -> bool {
        self.index == 0
            && self.separator == Some(Separator::Nothing)
            && matches!(self.text, " " | "\t")
    }

    /// Whether it is a run of known marks, in a grid whose first row had spaces between them.
    fn is_row_without_its_spaces(&self) -> bool {
        let is_all_known = self.text.chars().all(|character| self.legend.lists(character));
        self.separator == Some(Separator::Spaces) && is_all_known
    }

    fn is_separator(&self) -> bool {
        self.text.contains(|character| LIKE_SEPARATORS.contains(character))
            || self.is_between_all_marks()
    }

    /// Whether it is a sign that takes every second place in its row, as in `0-1-0`.
    fn is_between_all_marks(&self) -> bool {
        let is_sign = |character: char| !character.is_alphanumeric() && !".#".contains(character);
        let alternates =
            |(place, &meaning): (usize, &Meaning)| is_a_square(meaning) == (place % 2 == 0);
        let is_long_enough = self.row.len() >= "0-1-0".len();
        is_long_enough
            && self.text.chars().all(is_sign)
            && self.row.iter().enumerate().all(alternates)
    }
}

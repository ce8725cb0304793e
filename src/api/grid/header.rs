//! Lines above a grid that state its size: `8`, `8 5`, or the four lines of a Moving AI map.

use super::Size;
use super::mark::Mark;
use super::separator::is_only_separators;
use super::source::{ENOUGH, GO_ON, Halt, Row, Source};
use crate::api::problem::Problem;
use crate::meter::Meter;

const MOVING_AI_LINES: usize = 4;
/// No header has a longer line, so no more of a line is kept.
const LONGEST_LINE: usize = 100;
/// As in `8 x 5`.
const MOST_WORDS: usize = 3;

/// The first lines of a text, if they have the form of a header. They may be rows all the same.
pub struct Header {
    /// The index of its first line.
    pub index: usize,
    pub rows_to_skip: usize,
    pub stated: Stated,
}

#[derive(Clone, Copy)]
pub enum Stated {
    OneSide(usize),
    EitherWay(usize, usize),
    Exactly(Size),
}

impl Header {
    /// It reads no further than it must. For most grids that is the first few characters.
    pub fn find(source: &Source, meter: &mut Meter) -> Result<Option<Self>, Problem> {
        let mut lines = Vec::new();
        let mut header = None;
        source.for_each_row(0, meter, |row, _| {
            let is_blank =
                |text: &str| text.trim().is_empty() || is_only_separators(text, source.legend);
            if row.text.is_some_and(is_blank) {
                return GO_ON;
            }
            let Some(words) = words(row) else { return ENOUGH };
            lines.push((row.index, words));
            let (index, first_words) = &lines[0];
            let is_moving_ai = first_words.first().is_some_and(|word| word == "type");
            if is_moving_ai && lines.len() < MOVING_AI_LINES {
                return GO_ON;
            }
            let stated = if is_moving_ai { moving_ai(&lines) } else { size_line(first_words) };
            header =
                stated.map(|stated| Self { index: *index, rows_to_skip: row.index + 1, stated });
            ENOUGH
        })?;
        Ok(header)
    }
}

impl Stated {
    /// The size that a single row would state, if it were a header.
    pub fn by(row: &Row) -> Option<Self> {
        size_line(&words(row)?)
    }

    pub fn fits(self, size: Size) -> bool {
        let is_the_width = matches!(self, Self::OneSide(width) if width == size.cols);
        is_the_width || self.rows_beside(size.cols) == Some(size.rows)
    }

    /// The rows that it states for a grid of this width. `None` if it states another width.
    pub fn rows_beside(self, cols: usize) -> Option<usize> {
        match self {
            Self::OneSide(side) => Some(side),
            Self::EitherWay(one, other) if other == cols => Some(one),
            Self::EitherWay(one, other) => (one == cols).then_some(other),
            Self::Exactly(size) => (size.cols == cols).then_some(size.rows),
        }
    }
}

impl std::fmt::Display for Stated {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::OneSide(side) => side.fmt(f),
            Self::EitherWay(rows, cols) => Size { rows, cols }.fmt(f),
            Self::Exactly(size) => size.fmt(f),
        }
    }
}

fn size_line(words: &[String]) -> Option<Stated> {
    match as_strs(words)[..] {
        [one] => match one.split_once('x') {
            Some((one, other)) => Some(Stated::EitherWay(side(one)?, side(other)?)),
            None => Some(Stated::OneSide(side(one)?)),
        },
        [one, other] | [one, "x" | "×", other] => {
            Some(Stated::EitherWay(side(one)?, side(other)?))
        }
        _ => None,
    }
}

fn moving_ai(lines: &[(usize, Vec<String>)]) -> Option<Stated> {
    let lines: Vec<_> = lines.iter().map(|(_, words)| as_strs(words)).collect();
    let lines: &[_; MOVING_AI_LINES] = lines.first_chunk()?;
    match lines.each_ref().map(Vec::as_slice) {
        [["type", _], ["height", rows], ["width", cols], ["map"]]
        | [["type", _], ["width", cols], ["height", rows], ["map"]] => {
            Some(Stated::Exactly(Size { rows: side(rows)?, cols: side(cols)? }))
        }
        _ => None,
    }
}

fn as_strs(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

/// A word with a leading zero is a row of digits, and no side.
fn side(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&side| side > 0 && !word.starts_with('0'))
}

/// `None` if the row can't be a line of any header.
fn words(row: &Row) -> Option<Vec<String>> {
    let Some(text) = row.text else { return words_of_list(row) };
    let is_between_words = |character| matches!(character, ',' | ';' | '\t' | ' ');
    // A spreadsheet fills a short line up with separators, and may put quotes around its cells.
    let text = text.trim_matches(is_between_words);
    let begins_well = text.starts_with(|first| matches!(first, '1'..='9' | 'a'..='z' | '+' | '"'));
    if !begins_well || text.len() > LONGEST_LINE {
        return None;
    }
    let words = text.split(is_between_words).filter(|word| !matches!(*word, "" | r#""""#));
    let is_short = words.clone().count() <= MOST_WORDS;
    let unquoted = |word: &str| {
        let inside = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
        inside.unwrap_or(word).into()
    };
    is_short.then(|| words.map(unquoted).collect())
}

/// In a list, only the sides can be stated.
fn words_of_list(row: &Row) -> Option<Vec<String>> {
    const SIDES: usize = 2;
    let mut words = Vec::new();
    let spell = |mark: Mark| (!matches!(mark, Mark::Word(_))).then(|| mark.spelling().into_owned());
    let outcome = row.value.for_each_item("a size", |index, item| {
        let word = if index < SIDES { Mark::read(item, spell).flatten() } else { None };
        words.push(word.ok_or(Halt::Enough)?);
        Ok::<_, Halt>(())
    });
    outcome.ok().map(|()| words)
}

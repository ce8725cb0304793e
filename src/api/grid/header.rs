//! Lines above a grid that state its size: `8`, `8 5`, or the four lines of a Moving AI map.

use super::mark::Mark;
use super::source::{Row, Source};
use crate::api::problem::Problem;
use crate::engine::Extent;
use crate::json::Fault;
use crate::meter::Meter;

const MOST_LINES: usize = 4;
/// No header has a longer line, so no more of a line is kept.
const LONGEST_LINE: usize = 100;

pub struct Header {
    pub rows_to_skip: usize,
    size: Size,
    /// The fault of its first line, whose sentence the real size ends.
    mismatch: Fault,
}

#[derive(Clone, Copy)]
enum Size {
    OneSide(i64),
    EitherWay(i64, i64),
    Exactly { rows: i64, cols: i64 },
}

/// A row that isn't blank, as words.
struct TopRow {
    index: usize,
    words: Vec<String>,
    fault: Fault,
}

impl Header {
    /// `None` unless the first rows are a header, and more rows follow it.
    pub fn find(source: &Source, meter: &mut Meter) -> Result<Option<Self>, Problem> {
        let mut lines = Vec::new();
        let mut last_row = 0;
        source.for_each_row(meter, |row, _| {
            if row.text != Some("") {
                last_row = row.index;
            }
            if lines.len() < MOST_LINES && !row.text.is_some_and(|text| text.trim().is_empty()) {
                let fault = row.invalid("gives the size");
                lines.push(TopRow { index: row.index, words: words(row), fault });
            }
            Ok(())
        })?;

        let words: Vec<Vec<&str>> =
            lines.iter().map(|line| line.words.iter().map(String::as_str).collect()).collect();
        let Some((size, length)) = size_line(&words).or_else(|| moving_ai(&words)) else {
            return Ok(None);
        };
        let rows_to_skip = lines[length - 1].index + 1;
        let header = Self { rows_to_skip, size, mismatch: lines.swap_remove(0).fault };
        Ok((last_row >= rows_to_skip).then_some(header))
    }

    /// A size that differs means that a part of the file is missing, or was misread.
    pub fn check(self, extent: Extent) -> Result<(), Problem> {
        let Extent::Finite { rows, cols } = extent else { unreachable!("a grid is finite") };
        let (fits, stated) = match self.size {
            Size::OneSide(side) => (side == rows || side == cols, side.to_string()),
            Size::EitherWay(one, other) => {
                ([(rows, cols), (cols, rows)].contains(&(one, other)), format!("{one} × {other}"))
            }
            Size::Exactly { rows: height, cols: width } => {
                ((height, width) == (rows, cols), format!("{height} × {width}"))
            }
        };
        if fits {
            return Ok(());
        }
        let mut problem = Problem::from(self.mismatch);
        problem.detail = format!(
            "{} {stated}, but the rows below it have the size {rows} × {cols}. Correct one of \
             them. If it is a row itself, make it like the others.",
            problem.detail
        );
        Err(problem)
    }
}

/// The size, and the lines that state it.
fn size_line(lines: &[Vec<&str>]) -> Option<(Size, usize)> {
    let size = match lines.first()?[..] {
        [one] => match one.split_once('x') {
            Some((one, other)) => Size::EitherWay(side(one)?, side(other)?),
            None => Size::OneSide(side(one)?),
        },
        [one, other] | [one, "x" | "×", other] => Size::EitherWay(side(one)?, side(other)?),
        _ => return None,
    };
    Some((size, 1))
}

fn moving_ai(lines: &[Vec<&str>]) -> Option<(Size, usize)> {
    let header: &[_; 4] = lines.first_chunk()?;
    match header.each_ref().map(Vec::as_slice) {
        [["type", _], ["height", rows], ["width", cols], ["map"]]
        | [["type", _], ["width", cols], ["height", rows], ["map"]] => {
            Some((Size::Exactly { rows: side(rows)?, cols: side(cols)? }, header.len()))
        }
        _ => None,
    }
}

/// A word with a leading zero is a row of digits, and no side.
fn side(word: &str) -> Option<i64> {
    word.parse().ok().filter(|&side| side > 0 && !word.starts_with('0'))
}

/// A row that is too long for a header has no words.
fn words(row: &Row) -> Vec<String> {
    let Some(text) = row.text else { return words_of_list(row).unwrap_or_default() };
    let is_between_words = |character| matches!(character, ',' | ';' | '\t' | ' ');
    // A spreadsheet fills a short line up with separators.
    let text = text.trim_matches(is_between_words);
    if text.len() > LONGEST_LINE {
        return Vec::new();
    }
    text.split(is_between_words).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// In a list, only the sides can be stated.
fn words_of_list(row: &Row) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let spell = |mark: Mark| match mark {
        Mark::Character(character) => Some(character.to_string()),
        Mark::Number(number) => Some(number.to_string()),
        Mark::Word(_) => None,
    };
    let outcome = row.value.for_each_item("a size", |index, item| {
        let word = Mark::read(item, spell).flatten().filter(|_| index < 2);
        words.push(word.ok_or_else(|| item.expected("a side"))?);
        Ok::<_, Fault>(())
    });
    outcome.ok().map(|()| words)
}

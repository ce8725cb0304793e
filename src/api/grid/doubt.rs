//! Four kinds of text have two readings. Each is read one way, and the answer warns of the other.

use super::Size;
use super::header::{Header, Stated};
use super::layout::{Layout, Top};
use super::legend::Legend;
use super::quoted::QUOTE;
use super::reader::Reader;
use super::separator::Separator;
use super::source::{Row, Source};
use crate::api::problem::Problem;

/// With fewer characters, no space stands between two marks.
const SHORTEST_SPACED_ROW: usize = "# #".len();

/// What the rows have shown of a second reading.
pub struct Signs {
    /// The index of the first row, if it counts its columns.
    counting_row: Option<usize>,
    /// Whether every second character of every row is a space, which the legend lists.
    is_spaced: bool,
    has_other_marks: bool,
}

impl Signs {
    pub fn new(legend: &Legend) -> Self {
        Self { counting_row: None, is_spaced: legend.lists(' '), has_other_marks: false }
    }

    #[inline]
    pub fn note(&mut self, row: &Row, rows_above: usize, separator: Option<Separator>) {
        let text = row.text.unwrap_or_default();
        let separator = row.text.and(separator);
        if rows_above == 0 && separator.is_some_and(|separator| counts_columns(text, separator)) {
            self.counting_row = Some(row.index);
        }
        if self.is_spaced {
            let mut every_second = text.chars().skip(1).step_by(2);
            self.is_spaced = separator == Some(Separator::Nothing)
                && every_second.all(|character| character == ' ');
            self.has_other_marks |= self.is_spaced && text.contains(|character| character != ' ');
        }
    }
}

/// Whether a row is `0,1,2,…` or `1,2,3,…`, perhaps after an empty cell above the rows' own numbers.
pub fn counts_columns(text: &str, separator: Separator) -> bool {
    if separator == Separator::Nothing {
        return false;
    }
    let cells =
        text.split(char::from(separator.byte())).map(|cell| cell.trim_matches([' ', '\t', QUOTE]));
    let mut numbers = cells.filter(|cell| !cell.is_empty()).map(|cell| cell.parse::<usize>().ok());
    let has_gaps = || {
        let inside = text.trim_matches([' ', char::from(separator.byte())]);
        separator != Separator::Spaces
            && inside.split(char::from(separator.byte())).any(|cell| cell.trim().is_empty())
    };
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.next() == Some(Some(first + 1))
        && numbers.zip(first + 2..).all(|(number, next)| number == Some(next))
        && !has_gaps()
}

/// A sentence for people, with the place, the size that was read, and the cure.
pub fn warning(source: &Source, layout: &Layout, reader: &Reader) -> Option<String> {
    let (size, signs) = (reader.size, &reader.signs);
    let below = Size { rows: size.rows - 1, ..size };
    let has_a_header = matches!(layout.top, Top::Header(_));
    let fault = match (&layout.top, signs.counting_row) {
        (_, Some(index)) if !has_a_header && below.rows > 0 => source.invalid_at(
            index,
            format_args!("was read as a row, so the grid is {size}. If it is the names of the columns, remove it."),
        ),
        (&Top::RowLikeAHeader(Header { index, stated, .. }), _) if below.rows > 0 && stated.fits(below) => {
            source.invalid_at(
                index,
                format_args!("was read as a row, so the grid is {size}. If it states the size of the rows below it, remove it."),
            )
        }
        (&Top::Header(Header { index, stated: Stated::OneSide(width), .. }), _) if width != size.rows => {
            source.invalid_at(
                index,
                format_args!("was read as the width, and the grid is {size}. If it should have {width} rows, the file is cut short or too long."),
            )
        }
        _ if signs.is_spaced && signs.has_other_marks && size.cols >= SHORTEST_SPACED_ROW => {
            source.grid.invalid(format_args!(
                "has a space as every second character. Each was read as a square, so the grid is {size}. If they only \
                 separate the marks, save it with one character for each square."
            ))
        }
        _ => return None,
    };
    let Size { rows, cols } = size;
    let detail = Problem::from(fault).detail;
    Some(format!(
        r#"{detail} If that size is right, add "rows": {rows}, "cols": {cols} beside grid."#
    ))
}

//! Finds written squares on a board: by numbers from an origin, or by chess names.

use super::notation::{ChessName, Named, Notation, Written};
use super::problem::{Code, Problem};
use crate::api::json::{Fault, Object, Value};
use crate::engine::{Extent, Square};

pub(super) const SQUARES: &str = "a list of squares, like [[1, 2], [2, 1]]";
const LETTERS: i64 = 26;
const NAMES_NEED_LETTERS: &str =
    "is a name, but names need a finite board of at most 26 columns: use [row, col].";
const TWO_ORDERS_OF_ROWS: &str = "has two meanings on this grid: A1 is in the top row of a \
    spreadsheet, and in the bottom row of a chessboard. Give [row, col], or a name in lower case, \
    like a1, for the order of chess.";
const NAME_AMONG_NUMBERED_ROWS: &str = "is a chess name, which counts rows from the bottom. But \
    this grid numbers its rows from the top. Give [row, col].";

/// The request that a square is part of: a JSON object, or a line of text.
pub(super) trait Query {
    /// What its sender writes in front of the number to choose an origin.
    const ORIGIN: &str;

    /// Whether every square that it gives as numbers passes a test, even one not yet read.
    fn all_numbered_squares(&self, test: impl Fn(i64, i64) -> bool) -> bool;
}

/// The names that a grid's file gives to its squares. They may differ from the API's.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    /// Whether it may come from a spreadsheet, where `A1` is in the top row.
    pub is_a_sheet: bool,
    /// The number that the file gives to its top row, if it numbers its rows.
    pub first_row: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    extent: Extent,
    origin: i64,
    labels: Labels,
    /// Whether numbers are ambiguous, because the grid counts from 1 and no origin was given.
    lacks_an_origin: bool,
    /// The first square read, and its field. It decides whether squares go by name.
    first: Option<(&'static str, Written)>,
    /// Whether every square read would be on the board under the other origin too.
    suits_other_origin: bool,
}

impl Coordinates {
    pub fn new(extent: Extent, origin: Option<i64>, labels: Labels) -> Self {
        let lacks_an_origin = labels.first_row == Some(1) && origin.is_none();
        let origin = if matches!(extent, Extent::Infinite) { 0 } else { origin.unwrap_or(0) };
        Self { extent, origin, labels, lacks_an_origin, first: None, suits_other_origin: true }
    }

    pub fn notation_of_a_mark(&self) -> Notation {
        Notation::Pair { origin: self.origin }
    }

    /// `value` is a `field` of the query, or an item of that, and says what is `written`.
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn locate<Q: Query>(
        &mut self,
        query: &Q,
        field: &'static str,
        value: &Value,
        written: Written,
    ) -> Result<(Square, Notation), Problem> {
        let origin = self.origin;
        let (row, col, notation) = match written {
            Written::Pair(row, col) => (row, col, Notation::Pair { origin }),
            Written::Object { row, col } => (row, col, Notation::Object { origin }),
            Written::Name(name) => return self.locate_name(field, value, name),
        };
        if self.lacks_an_origin {
            return Err(needs_an_origin::<Q>(value));
        }
        self.refuse_mixing(field, value, written)?;
        self.suits_other_origin &= self.fits(row, col, self.other_origin());
        if !self.fits(row, col, origin) {
            return Err(self.off_board(query, value, row, col));
        }
        Ok((Square::new(row - origin, col - origin), notation))
    }

    fn locate_name(
        &mut self,
        field: &'static str,
        value: &Value,
        name: ChessName,
    ) -> Result<(Square, Notation), Problem> {
        let Extent::Finite { rows, cols: cols @ ..=LETTERS } = self.extent else {
            return Err(value.invalid(NAMES_NEED_LETTERS).into());
        };
        if self.labels.first_row == Some(1) {
            return Err(value.invalid(NAME_AMONG_NUMBERED_ROWS).into());
        }
        if self.labels.is_a_sheet && has_a_capital(value) {
            return Err(value.invalid(TWO_ORDERS_OF_ROWS).into());
        }
        self.refuse_mixing(field, value, Written::Name(name))?;
        let square = Square::new(rows - name.rank, name.col);
        if !self.extent.contains(square) {
            let last = ChessName { col: cols - 1, rank: rows };
            let detail = format!("{value} {name} is off the board: names run from a1 to {last}.");
            return Err(Code::OffBoard.because(detail).point_at(value));
        }
        Ok((square, Notation::Name { rows }))
    }

    #[inline]
    fn refuse_mixing(
        &mut self,
        field: &'static str,
        value: &Value,
        written: Written,
    ) -> Result<(), Fault> {
        let (first_field, first) = *self.first.get_or_insert((field, written));
        if matches!(first, Written::Name(_)) == matches!(written, Written::Name(_)) {
            return Ok(());
        }
        Err(value.invalid(format_args!(
            "mixes names with numbers: it is {written}, but {first_field} has {first}. People \
             disagree on which corner is first, so write these squares the same way."
        )))
    }

    fn other_origin(&self) -> i64 {
        1 - self.origin
    }

    #[inline]
    fn fits(&self, row: i64, col: i64, origin: i64) -> bool {
        self.extent.contains(Square::new(row - origin, col - origin))
    }

    #[cold]
    fn off_board<Q: Query>(&self, query: &Q, value: &Value, row: i64, col: i64) -> Problem {
        let Extent::Finite { rows, cols } = self.extent else { unreachable!("all squares fit") };
        let first = self.origin;
        let other = self.other_origin();
        let row_fits = self.fits(row, first, first);
        let (axis, at, count) = if row_fits { ("col", col, cols) } else { ("row", row, rows) };
        let last = first + count - 1;
        let mut detail =
            format!("{value} {axis} {at} is off the board: {axis}s run from {first} to {last}.");
        if self.fits(col, row, first) {
            detail += " The row comes first: if you gave the column first, swap them.";
        }
        if self.suits_other_origin
            && query.all_numbered_squares(|row, col| self.fits(row, col, other))
        {
            detail = format!("{detail} If you count from {other}, use {} {other}.", Q::ORIGIN);
        }
        Code::OffBoard.because(detail).point_at(value)
    }
}

impl Query for Object<'_> {
    const ORIGIN: &'static str = "\"origin\":";

    fn all_numbered_squares(&self, test: impl Fn(i64, i64) -> bool) -> bool {
        let mut all_pass = true;
        let mut check = |value: &Value| {
            all_pass &= Named::read(value)?.numbers().is_none_or(|(row, col)| test(row, col));
            Ok::<_, Fault>(())
        };
        // Whatever isn't a square or a list of squares is passed over. If it is a fault, it is
        // named once this one is fixed.
        for (_, field) in self.fields() {
            if !field.is_number() && check(&field).is_err() && field.is_list() {
                let _ = field.for_each_item(SQUARES, |_, item| check(item));
            }
        }
        all_pass
    }
}

#[cold]
fn needs_an_origin<Q: Query>(value: &Value) -> Problem {
    let origin = Q::ORIGIN;
    let complaint = format!(
        "has two meanings, because this grid numbers its rows from 1. Add {origin} 1 to count as \
         the grid does, or {origin} 0 to count from 0."
    );
    value.invalid(complaint).into()
}

fn has_a_capital(name: &Value) -> bool {
    name.short_string().is_some_and(|name| name.starts_with(char::is_uppercase))
}

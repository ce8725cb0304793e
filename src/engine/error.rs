//! Why a question went unanswered. "No path" is an answer, so it isn't here.

use std::fmt;

use super::Square;

/// Why a board could not be made, or a question about it could not be answered.
#[derive(Clone, Debug)]
pub struct Error(pub(super) Cause);

impl Error {
    /// Whether the question was valid but too large to answer.
    #[must_use]
    pub fn is_limit_exceeded(&self) -> bool {
        !matches!(self.0, Cause::BadSide(_) | Cause::OffBoard(_))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The private side of [`Error`]. Each limit carries the maximum that was passed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    BadSide(i64),
    OffBoard(Square),
    SearchTooLarge(usize),
    TooManySearches(usize),
    PathTooLong(usize),
    MapTooLarge(usize),
    Interrupted,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadSide(side) => write!(f, "a side of a board is 1 to 10^15, not {side}"),
            Self::OffBoard(square) => {
                write!(f, "row {}, col {} is off the board", square.row(), square.col())
            }
            Self::SearchTooLarge(max) => {
                write!(f, "the search would cover more than {max} squares")
            }
            Self::TooManySearches(max) => {
                let times = super::budget::SEARCHES_IN_ALL;
                write!(f, "the searches would cover more than {times} times {max} squares in all")
            }
            Self::PathTooLong(max) => write!(f, "the answer would list more than {max} moves"),
            Self::MapTooLarge(max) => write!(f, "the map would have more than {max} squares"),
            Self::Interrupted => f.write_str("the search was stopped"),
        }
    }
}

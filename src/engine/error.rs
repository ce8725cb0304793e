//! Why a question went unanswered. "No path" is an answer, so it isn't here.

use super::board::geometry::Square;
use crate::meter::Stop;

/// One request may make this many of the largest searches: by default, over 1,000 of 512 × 512.
pub(crate) const SEARCHES_IN_ALL: usize = 20;

/// Why a board could not be made, or a question about it could not be answered.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(crate) ErrorKind);

impl Error {
    /// Whether the question was valid but too large to answer.
    #[must_use]
    pub fn is_limit_exceeded(&self) -> bool {
        !matches!(self.0, ErrorKind::BadSide(_) | ErrorKind::OffBoard(_))
    }
}

/// The private side of [`Error`]. Each limit carries the maximum that was passed.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum ErrorKind {
    #[error("a side of a board is 1 to 10^15, not {0}")]
    BadSide(i64),
    #[error("row {}, col {} is off the board", .0.row(), .0.col())]
    OffBoard(Square),
    #[error("the search would cover more than {0} squares")]
    SearchTooLarge(usize),
    #[error(
        "the searches would cover more than {SEARCHES_IN_ALL} times {0} squares in all, in blocks of 16 × 16"
    )]
    TooManySearches(usize),
    #[error("the answer would list more than {0} moves")]
    PathTooLong(usize),
    #[error("the answer would cover more than {0} squares")]
    MapTooLarge(usize),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Why one method gave up. The solver knows which limit that comes to, or what to try next.
#[derive(Debug, thiserror::Error)]
pub enum Unfinished {
    #[error("the method needs more than its allowance")]
    OverAllowance,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Unfinished {
    /// The error, where the allowance stood for this `limit`.
    pub(crate) fn or(self, limit: ErrorKind) -> ErrorKind {
        match self {
            Self::OverAllowance => limit,
            Self::Stopped(stop) => stop.into(),
        }
    }
}

//! Why a question went unanswered. "No path" is an answer, so it isn't here.

use super::geometry::Square;
use super::piece::{LONGEST_LEAP, MOST_LEAPS};
use crate::engine::limits::Limit;
use crate::engine::meter::Stop;

/// For one journey, each method may cover this many times the limit on a search's squares. A method
/// may look at a square more than once, and a journey may have to go far out of its way.
pub(crate) const SEARCH_FACTOR: usize = 20;

/// Why a board could not be made, or a question about it could not be answered.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(crate) Failure);

impl Error {
    /// Whether the question was valid but too large to answer.
    #[must_use]
    pub fn is_limit_exceeded(&self) -> bool {
        !matches!(self.0, Failure::BadSide(_) | Failure::BadLeaps | Failure::OffBoard(_))
    }
}

/// The private side of [`Error`]. Each variant about a size carries the limit that was passed.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("a side of a board is 1 to 10^15, not {0}")]
    BadSide(i64),
    #[error(
        "a piece has 1 to {MOST_LEAPS} leaps, each of two numbers from 0 to {LONGEST_LEAP} that aren't both 0"
    )]
    BadLeaps,
    #[error("row {}, col {} is off the board", .0.row(), .0.col())]
    OffBoard(Square),
    #[error("one search would be larger than the limit of {} allows", .0.maximum)]
    SearchTooLarge(Limit),
    #[error("the answer would list more than {} moves", .0.maximum)]
    PathTooLong(Limit),
    #[error("the answer would cover more than {} squares", .0.maximum)]
    MapTooLarge(Limit),
    #[error("the matrix has more than {} pairs, or squares in a list", .0.maximum)]
    MatrixTooLarge(Limit),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Failure {
    /// Whether the work must end. After any other error, another method may still succeed.
    pub fn is_interruption(self) -> bool {
        matches!(self, Self::Stopped(Stop::Interrupted))
    }

    /// For work that a question can do without: `None` if it met a limit.
    pub(super) fn unless_over_a_limit<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stop> {
        match outcome {
            Err(error) if error.is_interruption() => Err(Stop::Interrupted),
            outcome => Ok(outcome.ok()),
        }
    }
}

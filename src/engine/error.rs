//! Why a question went unanswered. "No path" is an answer, so it isn't here.

use super::geometry::Square;
use super::limits::Limits;
use super::meter::Stop;
use super::piece::{LONGEST_LEAP, MOST_LEAPS};

/// Why a board could not be made, or a question about it could not be answered.
///
/// ```
/// use knight_distance::{Board, ErrorKind, Square};
///
/// let error = Board::new(8, 8)?.map(Square::new(8, 0)).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OffBoard);
/// assert_eq!(error.to_string(), "row 8, col 0 is off the board");
/// # Ok::<(), knight_distance::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(crate) Failure);

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A side of the board isn't 1 to 10<sup>15</sup>.
    BadSide,
    /// The leaps don't describe a piece.
    BadLeaps,
    /// A square is off the board.
    OffBoard,
    /// A board that is made from a function would have more than [`Limits::MAX`] squares.
    BoardTooLarge,
    /// A search would pass [`Limits::search_squares`].
    SearchTooLarge,
    /// A path, or the paths of a batch, would pass [`Limits::path_moves`].
    PathTooLong,
    /// A map or a reach would pass [`Limits::map_squares`].
    MapTooLarge,
    /// A matrix would pass [`Limits::matrix_pairs`].
    MatrixTooLarge,
    /// The caller has stopped the search. See [`Board::until`](crate::Board::until).
    Stopped,
    /// The system has no memory for the board, for the search or for its answer.
    OutOfMemory,
}

impl Error {
    /// The cause, in a form that can be matched and compared.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Failure::BadSide(_) => ErrorKind::BadSide,
            Failure::BadLeaps => ErrorKind::BadLeaps,
            Failure::OffBoard(_) => ErrorKind::OffBoard,
            Failure::BoardTooLarge => ErrorKind::BoardTooLarge,
            Failure::SearchTooLarge(_) => ErrorKind::SearchTooLarge,
            Failure::Stopped(Stop::Interrupted) => ErrorKind::Stopped,
            Failure::Stopped(_) => ErrorKind::OutOfMemory,
            Failure::PathTooLong(_) => ErrorKind::PathTooLong,
            Failure::MapTooLarge(_) => ErrorKind::MapTooLarge,
            Failure::MatrixTooLarge(_) => ErrorKind::MatrixTooLarge,
        }
    }

    /// Whether the question was valid but too large to answer.
    #[must_use]
    pub fn is_limit_exceeded(&self) -> bool {
        use ErrorKind::{BadLeaps, BadSide, OffBoard, Stopped};
        !matches!(self.kind(), BadSide | BadLeaps | OffBoard | Stopped)
    }
}

/// The private side of [`Error`]. Each variant about a size carries the limit that was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error("a side of a board is 1 to 10^15, not {0}")]
    BadSide(i64),
    #[error(
        "a piece has 1 to {MOST_LEAPS} leaps, each of two numbers from 0 to {LONGEST_LEAP} that aren't both 0"
    )]
    BadLeaps,
    #[error("row {}, col {} is off the board", .0.row(), .0.col())]
    OffBoard(Square),
    #[error("a board that is made from a function has at most {} squares", Limits::MAX)]
    BoardTooLarge,
    #[error("one journey needs a larger search than the limit of {0} squares allows")]
    SearchTooLarge(usize),
    #[error("the answer would list more than {0} moves")]
    PathTooLong(usize),
    #[error("the answer would cover more than {0} squares")]
    MapTooLarge(usize),
    #[error("the matrix has more than {0} pairs, or squares in a list")]
    MatrixTooLarge(usize),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Failure {
    /// Whether the work must end. After any other error, another method may still succeed.
    pub fn is_interruption(self) -> bool {
        matches!(self, Self::Stopped(Stop::Interrupted))
    }

    /// The result of work that a question can do without, or `None` if that work met a limit.
    pub(super) fn unless_over_a_limit<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stop> {
        match outcome {
            Err(error) if error.is_interruption() => Err(Stop::Interrupted),
            outcome => Ok(outcome.ok()),
        }
    }
}

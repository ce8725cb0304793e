//! Boards and searches. This module knows nothing of JSON, origins, square names or async.
//!
//! A [`board`] holds the edges and the obstacles, and a [`piece`] the moves. [`search`] has the
//! methods that serve every piece. [`knight`] and [`leaper`] add their own, and say which of them
//! run. The [`solver`] answers the questions within their limits, and [`answers`] builds those
//! that are more than a number.

mod allowance;
mod answers;
mod board;
mod error;
mod geometry;
mod knight;
mod leaper;
mod library;
mod limits;
pub(crate) mod meter;
#[cfg(any(test, fuzzing))]
pub(crate) mod oracle;
mod piece;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use answers::map::{DistanceMap, Distances};
pub use answers::path::Path;
pub(crate) use answers::reach::Reaches;
pub use board::Board;
pub(crate) use board::grid::GridBuilder;
pub(crate) use error::Failure;
pub use error::{Error, ErrorKind};
pub use geometry::Square;
pub(crate) use geometry::{Extent, MAX_SIDE};
pub use library::Stoppable;
pub use limits::Limits;
pub(crate) use piece::{LONGEST_LEAP, MOST_LEAPS, Piece};
pub(crate) use solver::Solver;
pub(crate) use solver::planner::{Pair, PairFailure};

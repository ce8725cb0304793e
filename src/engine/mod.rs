//! Boards and searches. This module knows nothing of JSON, origins, square names or async.
//!
//! A [`board`] holds the edges and the obstacles. Each of the [`methods`] is one way to search it.
//! [`answers`] builds the answers that are more than a number. The [`solver`] makes every choice
//! among methods, and holds them to the limits.

mod allowance;
mod answers;
mod board;
mod error;
mod geometry;
mod library;
mod limits;
pub(crate) mod meter;
mod methods;
#[cfg(any(test, fuzzing))]
pub(crate) mod oracle;
mod piece;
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
pub use limits::Limits;
pub(crate) use piece::{LONGEST_LEAP, MOST_LEAPS, Piece};
pub(crate) use solver::Solver;
pub(crate) use solver::planner::{Pair, PairFailure};

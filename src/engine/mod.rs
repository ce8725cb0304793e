//! Boards and searches. This module knows nothing of JSON, origins, square names or async.
//!
//! A [`board`] holds the edges and the obstacles. Each of the [`methods`] is one way to search it.
//! [`questions`] builds the answers that are more than a number. The [`solver`] makes every choice
//! among methods, and holds them to the limits.

mod allowance;
mod board;
mod error;
mod library;
mod methods;
mod questions;
#[cfg(any(test, fuzzing))]
pub(crate) mod referee;
mod solver;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use board::geometry::Square;
pub(crate) use board::geometry::{Extent, MAX_SIDE};
pub(crate) use board::grid::GridBuilder;
pub(crate) use board::leaper::{LONGEST_LEAP, Leaper, MOST_LEAPS};
pub use error::Error;
pub(crate) use error::ErrorKind;
pub use questions::map::DistanceMap;
pub use questions::path::Path;
pub(crate) use questions::reach::Reaches;
pub(crate) use solver::Solver;
pub(crate) use solver::planner::{Pair, Refusal};

//! Boards and searches. Knows nothing of JSON, origins, square names or async.

mod board;
mod cost;
mod error;
mod geometry;
mod journey;
mod library;
mod limits;
mod map;
mod open;
mod path;
mod solver;
mod tiles;

pub use board::Board;
pub(crate) use board::GridBuilder;
pub use error::Error;
pub(crate) use error::ErrorKind;
pub use geometry::Square;
pub(crate) use geometry::{Extent, MAX_SIDE};
pub(crate) use limits::Limits;
pub use map::DistanceMap;
pub use path::Path;
pub(crate) use solver::Solver;

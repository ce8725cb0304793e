//! Boards and searches. Knows nothing of JSON, origins, square names or async.

mod board;
mod chessboard;
pub mod corridor;
mod cost;
pub mod dash;
mod error;
mod geometry;
pub mod journey;
mod library;
pub mod limits;
mod map;
mod matrix;
pub mod open;
mod path;
mod reach;
mod solver;
pub mod tiles;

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

//! Boards and searches. Knows nothing of JSON, origins, square names or async.

mod board;
mod budget;
mod error;
mod geometry;
mod map;
mod open;
mod path;
mod search;
mod table;
mod terrain;
mod tile;
mod wave;

pub use board::Board;
pub(crate) use budget::{Budget, Limits, Usage};
pub(crate) use error::Cause;
pub use error::Error;
pub use geometry::Square;
pub(crate) use geometry::{Extent, MAX_SIDE};
pub use map::DistanceMap;
pub use path::Path;

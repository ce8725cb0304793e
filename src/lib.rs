//! The fewest knight moves between two squares, exactly, on any board.
//!
//! This is the engine of the `knight-distance` HTTP service. Make a [`Board`], then ask it for a
//! distance, a path, a map, a matrix or a reach:
//!
//! ```
//! use knight_distance::{Board, Square};
//!
//! let (corner, target) = (Square::new(0, 0), Square::new(2, 2));
//! let mut board = Board::new(8, 8)?;
//! assert_eq!(board.distance(corner, target)?, Some(4));
//!
//! board.block(Square::new(1, 2))?;
//! board.block(Square::new(2, 1))?;
//! assert_eq!(board.distance(corner, target)?, None);
//! # Ok::<(), knight_distance::Error>(())
//! ```

// `docs/how-it-works.md` has the order in which to read these.
mod api;
mod engine;
#[cfg(fuzzing)]
pub mod fuzz;
mod service;

pub use engine::{Board, DistanceMap, Distances, Error, ErrorKind, Limits, Path, Square};
pub use service::run;

#[cfg(doctest)]
#[doc = include_str!("../docs/clients.md")]
struct ClientsPage;

//! The fewest moves of a knight, or of another leaping piece, between two squares of any board.
//!
//! This is the engine of the `knight-distance` HTTP service. Make a [`Board`], then ask it for a
//! distance, a path, a count of paths, a map, a matrix or a reach:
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
//!
//! The default feature `server` adds the HTTP service. With `default-features = false` you get the
//! engine alone, which has no C code and also builds for WebAssembly.

// The service uses parts of the engine that the public methods don't need.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// Each of these three layers uses only those above it in this list.
mod engine;

#[cfg(feature = "server")]
mod api;

#[cfg(feature = "server")]
mod service;

#[cfg(fuzzing)]
pub mod fuzz;

pub use engine::{
    Board, DistanceMap, Distances, Error, ErrorKind, Limits, Path, Square, Stoppable,
};
#[cfg(feature = "server")]
pub use service::run;

#[cfg(doctest)]
#[doc = include_str!("../docs/clients.md")]
struct ClientsPage;

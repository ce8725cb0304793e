//! The fewest knight moves between two squares, exactly, on any board.

mod engine;

pub use engine::{Board, DistanceMap, Error, Path, Square};

//! Breadth-first search over 128 squares at a time.

#![expect(clippy::inline_always, reason = "vector code is only fast inside its dispatch")]

pub mod flood;
pub mod loaded;
pub mod search;
pub mod tile;
pub mod tile_map;
pub mod wave;

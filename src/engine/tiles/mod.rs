//! Breadth-first search over 128 squares at a time.

pub mod loaded;
pub mod search;
pub mod tile;
pub mod tile_map;
pub mod wave;

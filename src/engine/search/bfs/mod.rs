//! A bit-parallel breadth-first search (BFS) for any piece, over 256 squares at a time.
//!
//! A [`frontier`] advances over the [`tiles`] that it has loaded, and the [`kernel`] makes its moves.
//! Two frontiers make a [`BidirectionalBfs`], and one makes a [`Flood`]. Both keep [`depths`] for
//! their paths.

#![expect(clippy::inline_always, reason = "vector code is only fast inside its dispatch")]

mod bidirectional;
mod depths;
mod flood;
mod frontier;
mod kernel;
mod layer;
#[cfg(test)]
mod tests;
mod tiles;

pub use bidirectional::BidirectionalBfs;
pub use flood::Flood;
pub use tiles::{SpareTiles, Tiles};

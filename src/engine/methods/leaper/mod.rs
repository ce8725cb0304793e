//! One plain breadth-first search, square by square, for every piece other than the knight.
//!
//! A [`frontier`] goes over [`blocks`] of marks. A [`journey`] has one from each end, and a [`flood`] has one.

mod blocks;
pub mod flood;
mod frontier;
pub mod journey;

pub use blocks::{Blocks, Room};

//! The knight's bit-parallel breadth-first search (BFS), over 128 squares at a time.

#![expect(clippy::inline_always, reason = "vector code is only fast inside its dispatch")]

pub mod bidirectional;
mod depths;
pub mod flood;
pub mod frontier;
pub mod loaded;
#[cfg(test)]
mod tests;

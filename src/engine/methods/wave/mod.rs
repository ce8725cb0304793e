//! Breadth-first search over 128 squares at a time.

#![expect(clippy::inline_always, reason = "vector code is only fast inside its dispatch")]

pub mod flood;
pub mod front;
pub mod loaded;
pub mod search;
#[cfg(test)]
mod tests;

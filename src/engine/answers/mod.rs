//! The answers that are more than one distance, and how each is built.

pub mod count;
pub mod map;
pub mod path;
pub mod reach;

//! The public methods of a [`Board`](super::Board).

mod building;
mod questions;
mod stoppable;

pub use stoppable::Stoppable;

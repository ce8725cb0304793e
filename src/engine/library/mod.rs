//! The public methods of a [`Board`](super::Board).

mod building;
mod questions;

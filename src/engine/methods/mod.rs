//! Ways to find a distance. Each knows a board and a meter, and nothing of when it is chosen.

pub mod corridor;
pub mod dash;
pub mod flood;
pub mod glance;
pub mod journey;
pub mod leaper;
pub mod open;
mod strip;
pub mod wave;

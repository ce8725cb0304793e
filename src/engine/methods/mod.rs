//! Ways to find a distance. Each knows a board and a meter, and nothing of when it is chosen.

pub mod bit_bfs;
pub mod corridor;
pub mod dash;
pub mod flood;
pub mod journey;
pub mod leaper;
pub mod line_of_sight;
pub mod open;
mod strip;

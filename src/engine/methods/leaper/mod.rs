//! The methods of every piece other than the knight.
//!
//! | Method | Modules | It is quickest |
//! |---|---|---|
//! | Count the moves, and then order them | [`straight`]: a [`plan`] and a [`walk`] | With no obstacle in the way |
//! | A\* | [`astar`] | Among scattered obstacles |
//! | Bidirectional BFS | [`bidirectional`] | In mazes |
//! | Two small BFSs, and a walk between them | [`bridge`] | Far, with obstacles at both ends |
//!
//! The searches keep their marks in [`blocks`]. On an open board they stay in a [`steinitz`] band.
//! A [`flood`] is one [`frontier`] of the BFS.

pub mod astar;
pub mod bidirectional;
pub mod blocks;
pub mod bridge;
mod cell;
mod directory;
pub mod flood;
mod frontier;
pub mod plan;
pub mod plan_search;
pub mod steinitz;
pub mod straight;
pub mod walk;

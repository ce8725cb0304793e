//! Which search of a leaper's portfolio gets the longest turn.
//!
//! Each search proves a lower bound that rises as it works, and it ends when that is the distance.
//! So the one that raises its bound most cheaply *leads*. That is a guess, but the others still get
//! their turns, so a wrong guess costs a bounded factor.

use crate::engine::methods::journey::Side;

/// The leader gets this many times the steps of each other method.
pub const LEAD: usize = 8;
/// The BFS leads if it would prove the bound of A\* in this many times its steps. The cost of A\*
/// grows faster, so a BFS that is only this far behind mostly wins.
const BFS_HANDICAP: f64 = 2.0;

/// A search that can lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rival {
    AStar(Side),
    Bfs,
}

/// How far one search has come.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub steps: usize,
    pub lower_bound: i64,
}

impl Standing {
    /// Notes a turn of `steps`, and the bound that the search then has.
    pub fn add(&mut self, steps: usize, lower_bound: i64) {
        *self = Self { steps: self.steps.saturating_add(steps), lower_bound };
    }
}

/// The leader, given the standings of A\* from each [`Side`] and of the BFS.
#[expect(clippy::cast_precision_loss, reason = "it is an estimate")]
pub fn leader([from_start, from_target]: [Standing; 2], bfs: Standing) -> Rival {
    let rank = |standing: Standing| (standing.lower_bound, std::cmp::Reverse(standing.steps));
    let (side, astar) = if rank(from_target) > rank(from_start) {
        (Side::Target, from_target)
    } else {
        (Side::Start, from_start)
    };
    // A BFS fills an area, so its cost grows with the square of its depth.
    let growth = astar.lower_bound as f64 / bfs.lower_bound.max(1) as f64;
    let steps_to_catch_up = bfs.steps as f64 * growth * growth;
    if steps_to_catch_up < BFS_HANDICAP * astar.steps as f64 {
        Rival::Bfs
    } else {
        Rival::AStar(side)
    }
}

//! What a method of search must be able to do, and what it is given.

use super::bfs::SpareTiles;
use super::journey::Verdict;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter};

/// One way to answer one journey. It works in turns, and allocates nothing before its first.
pub trait Method: Footprint {
    /// Works for about this many steps. After an error, it isn't run again.
    fn run(&mut self, steps: usize, work: &mut Workspace) -> Result<Turn, Failure>;

    /// About the steps of its next turn, if it can't stop that halfway.
    fn shortest_turn(&self, _obstacles: &ObstacleIndex) -> usize {
        1
    }

    /// Hands over the memory that the next journey can use again.
    fn recycle(&mut self, _spare_tiles: &mut SpareTiles) {}
}

/// How a method's turn ended.
pub enum Turn {
    Answered(Verdict),
    Paused,
    GaveUp,
}

/// What the journeys of one request share.
pub struct Workspace<'a, 'b, 'm> {
    pub obstacles: &'a mut ObstacleIndex<'b>,
    pub spare_tiles: &'a mut SpareTiles,
    pub meter: &'a mut Meter<'m>,
    /// The limit on a search's squares.
    pub limit: usize,
}

impl Footprint for Box<dyn Method + '_> {
    fn footprint(&self) -> usize {
        self.as_ref().footprint()
    }
}

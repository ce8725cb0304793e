//! What each method of search is asked, and what it finds.

use crate::engine::board::geometry::Square;
use crate::engine::questions::path::Path;

#[derive(Clone, Copy)]
pub struct Journey {
    pub start: Square,
    pub target: Square,
    /// The distance with no obstacles.
    pub at_least: i64,
    /// The most moves of a path that is worth listing. `None` asks for the distance alone.
    pub list_up_to: Option<i64>,
}

impl Journey {
    pub fn lists(self, moves: i64) -> bool {
        self.list_up_to.is_some_and(|most| moves <= most)
    }

    /// The answer of a method that found `moves`, and can `trace` a path that long.
    pub fn found<E>(
        self,
        moves: i64,
        trace: impl FnOnce() -> Result<Path, E>,
    ) -> Result<Option<Found>, E> {
        Ok(Some(Found { moves, path: self.lists(moves).then(trace).transpose()? }))
    }
}

pub struct Found {
    pub moves: i64,
    pub path: Option<Path>,
}

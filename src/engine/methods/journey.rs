//! What each method of search is asked, and what it finds.

use crate::engine::answers::path::Path;
use crate::engine::geometry::Square;
use crate::engine::meter::Footprint;

#[derive(Clone, Copy)]
pub struct Journey {
    pub start: Square,
    pub target: Square,
    /// For the knight, the distance with no obstacles.
    pub at_least: i64,
    /// The most moves of a path that is worth listing. `None` asks for the distance alone.
    pub list_up_to: Option<i64>,
}

pub enum Verdict {
    NoPath,
    /// No path either. Besides, this end is known to lead to only a part of the journey's region.
    Enclosed(Square),
    Moves(i64),
    /// The journey asked for a path, and this one is short enough to list.
    Listed(Path),
}

impl Journey {
    pub fn lists(self, moves: i64) -> bool {
        self.list_up_to.is_some_and(|most| moves <= most)
    }

    /// The verdict of a method that found `moves`, and can `trace` a path that long.
    #[inline]
    pub fn verdict<E>(
        self,
        moves: i64,
        trace: impl FnOnce() -> Result<Path, E>,
    ) -> Result<Verdict, E> {
        if self.lists(moves) { trace().map(Verdict::Listed) } else { Ok(Verdict::Moves(moves)) }
    }
}

impl Verdict {
    #[inline]
    pub fn moves(&self) -> Option<u64> {
        match self {
            Self::NoPath | Self::Enclosed(_) => None,
            Self::Moves(moves) => Some(moves.cast_unsigned()),
            Self::Listed(path) => Some(path.moves() as u64),
        }
    }

    pub fn path(self) -> Option<Path> {
        if let Self::Listed(path) = self { Some(path) } else { None }
    }
}

impl Footprint for Verdict {
    fn footprint(&self) -> usize {
        match self {
            Self::Listed(path) => path.footprint(),
            Self::NoPath | Self::Enclosed(_) | Self::Moves(_) => 0,
        }
    }
}

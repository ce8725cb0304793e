//! What each method of search is asked, and what it finds.

use crate::engine::answers::path::Path;
use crate::engine::geometry::Square;
use crate::engine::meter::Footprint;

#[derive(Clone, Copy)]
pub struct Journey {
    pub start: Square,
    pub target: Square,
    /// A lower bound on the distance. For the knight, it is the distance with no obstacles.
    pub at_least: i64,
    /// The most moves of a path that is worth listing. `None` asks for the distance alone.
    pub list_up_to: Option<i64>,
}

/// The end of a journey from which a search sets out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Start,
    Target,
}

pub enum Verdict {
    NoPath,
    /// There is no path, because this end lies in a component that doesn't have the other.
    Enclosed(Square),
    Moves(i64),
    /// The journey asked for a path, and this one is short enough to list.
    Listed(Path),
}

impl Journey {
    /// The end from which a search sets out, and then its goal.
    pub fn ends_from(self, side: Side) -> (Square, Square) {
        match side {
            Side::Start => (self.start, self.target),
            Side::Target => (self.target, self.start),
        }
    }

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

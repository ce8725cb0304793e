//! What each method of search is asked, and what it finds.

use crate::engine::answers::path::Path;
use crate::engine::geometry::{Extent, Square};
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
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Start,
    Target,
}

impl End {
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::Start { Self::Target } else { Self::Start }
    }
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
    #[inline]
    pub fn new([start, target]: [Square; 2], at_least: i64, list_up_to: Option<i64>) -> Self {
        // A path that is sure to be too long needs only its distance.
        Self { start, target, at_least, list_up_to: list_up_to.filter(|&most| at_least <= most) }
    }

    /// The steps of a method that makes each move once, and never turns back.
    pub fn least_steps(self) -> usize {
        usize::try_from(self.at_least).unwrap_or(usize::MAX)
    }

    /// About the steps that a BFS takes for this journey, if little is in its way.
    pub fn steps_of_an_open_bfs(self, extent: Extent) -> usize {
        /// A layer takes about one step for this many moves of the journey.
        const MOVES_FOR_A_STEP: usize = 16;
        let layers = self.least_steps();
        let width = usize::try_from(extent.width()).unwrap_or(usize::MAX);
        layers.saturating_mul(width.min(layers / MOVES_FOR_A_STEP))
    }

    pub fn square_of(self, end: End) -> Square {
        if end == End::Start { self.start } else { self.target }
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

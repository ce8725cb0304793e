//! The piece that moves: the knight, or another leaper.

use std::sync::Arc;

use super::geometry::{KNIGHT_MOVES, Square};
use crate::engine::meter::Footprint;

pub(crate) const MOST_LEAPS: usize = 8;
pub(crate) const LONGEST_LEAP: i64 = 10_000;

/// The knight has methods of its own. All other pieces share theirs.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Knight,
    Leaper(Arc<Leaper>),
}

impl Piece {
    /// The piece with these leaps, or `None` if no piece may have them.
    pub fn new(leaps: &[(i64, i64)]) -> Option<Self> {
        if !(1..=MOST_LEAPS).contains(&leaps.len()) || !leaps.iter().copied().all(Self::is_a_leap) {
            return None;
        }
        let leaper = Leaper::new(leaps);
        Some(if leaper.moves == KNIGHT_MOVES { Self::Knight } else { Self::Leaper(leaper.into()) })
    }

    pub fn is_a_leap((one, other): (i64, i64)) -> bool {
        let is_in_range = |number| (0..=LONGEST_LEAP).contains(&number);
        (one, other) != (0, 0) && is_in_range(one) && is_in_range(other)
    }

    /// The rows down and the columns right of each move, top row first, then leftmost.
    #[inline]
    pub fn moves(&self) -> &[(i64, i64)] {
        match self {
            Self::Knight => &KNIGHT_MOVES,
            Self::Leaper(leaper) => &leaper.moves,
        }
    }
}

impl Footprint for Piece {
    fn footprint(&self) -> usize {
        match self {
            Self::Knight => 0,
            Self::Leaper(leaper) => size_of::<Leaper>() + leaper.footprint(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Leaper {
    /// The rows down and the columns right of each move, top row first, then leftmost.
    pub moves: Vec<(i64, i64)>,
    /// The most rows or columns that a move covers.
    pub reach: i64,
    /// Every number of every leap is a multiple of it.
    unit: i64,
    /// Whether every leap covers an even number of units, as a bishop's move does.
    keeps_its_colour: bool,
}

impl Leaper {
    fn new(leaps: &[(i64, i64)]) -> Self {
        let turned = leaps.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        let mirrored = |(down, right): (i64, i64)| {
            [(down, right), (down, -right), (-down, right), (-down, -right)]
        };
        let mut moves: Vec<_> = turned.flat_map(mirrored).collect();
        moves.sort_unstable();
        moves.dedup();
        let numbers = || leaps.iter().flat_map(|&(one, other)| [one, other]);
        let reach = numbers().fold(0, i64::max);
        let unit = numbers().fold(0, greatest_common_divisor);
        let keeps_its_colour = leaps.iter().all(|(one, other)| (one + other) / unit % 2 == 0);
        Self { moves, reach, unit, keeps_its_colour }
    }

    /// Whether some moves add up to the way between two squares, with no edges and no obstacles.
    pub fn can_span(&self, start: Square, target: Square) -> bool {
        let (down, right) = (target.row() - start.row(), target.col() - start.col());
        let is_in_whole_units = down % self.unit == 0 && right % self.unit == 0;
        let changes_colour = (down + right) / self.unit % 2 != 0;
        is_in_whole_units && !(self.keeps_its_colour && changes_colour)
    }
}

fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

impl Footprint for Leaper {
    fn footprint(&self) -> usize {
        self.moves.footprint()
    }
}

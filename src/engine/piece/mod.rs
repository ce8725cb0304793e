//! The piece that moves: the knight, or another leaper.

mod cone;
mod leaper;
mod remainders;
pub(in crate::engine) mod vector;

use std::sync::Arc;

use super::geometry::KNIGHT_MOVES;
use crate::engine::meter::Footprint;
pub(in crate::engine) use cone::Cone;
pub(crate) use leaper::Leaper;
use vector::Symmetry;

pub(crate) const MOST_LEAPS: usize = 8;
/// The most moves of a piece. A `u64` has a bit for each.
pub(super) const MOST_MOVES: usize = MOST_LEAPS * Symmetry::ALL.len();
const _: () = assert!(MOST_MOVES <= u64::BITS as usize);
pub(crate) const LONGEST_LEAP: i64 = 10_000;
const STEPS_TO_LIST_THE_MOVES: usize = 15;

/// A piece. The knight has methods of its own. All other pieces share theirs.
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
        let turned = |&leap| Symmetry::ALL.map(|symmetry| symmetry.apply(leap));
        let mut moves: Vec<_> = leaps.iter().flat_map(turned).collect();
        moves.sort_unstable();
        moves.dedup();
        Some(if moves == KNIGHT_MOVES {
            Self::Knight
        } else {
            Self::Leaper(Leaper::new(moves).into())
        })
    }

    /// About the steps that making it took.
    pub fn building_steps(&self) -> usize {
        match self {
            Self::Knight => STEPS_TO_LIST_THE_MOVES,
            Self::Leaper(leaper) => STEPS_TO_LIST_THE_MOVES + leaper.building_steps(),
        }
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

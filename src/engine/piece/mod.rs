//! The piece that moves: the knight, or another leaper.

mod cone;
mod leaper;
mod moves;
mod prepared;
mod remainders;
pub(in crate::engine) mod vector;

use std::sync::{Arc, OnceLock};

pub(in crate::engine) use cone::Cone;
pub(crate) use leaper::Leaper;
pub(crate) use moves::Moves;
pub(in crate::engine) use prepared::{Pieces, Prepared};
pub(in crate::engine) use remainders::Remainders;
use vector::Symmetry;

pub(crate) const MOST_LEAPS: usize = 8;
/// A `u64` has a bit for each move of a piece.
const _: () = assert!(MOST_LEAPS * Symmetry::ALL.len() <= u64::BITS as usize);
pub(crate) const LONGEST_LEAP: i64 = 10_000;

/// The different leaps of a piece, each with its larger number first. They are sorted from the
/// longest down, and filled up with `NO_LEAP`.
type Leaps = [(u16, u16); MOST_LEAPS];
const NO_LEAP: (u16, u16) = (0, 0);
const KNIGHTS_LEAP: (u16, u16) = (2, 1);

/// A piece. The knight has some methods of its own. All other pieces share theirs.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Knight,
    Leaper(LazyLeaper),
}

/// A leaper that is prepared when a question first needs it. So reading a request builds nothing.
#[derive(Clone, Debug)]
pub(crate) struct LazyLeaper {
    leaps: Leaps,
    prepared: OnceLock<Arc<Prepared>>,
}

impl Piece {
    /// The piece with these leaps, or `None` if no piece may have them.
    pub fn new(given: &[(i64, i64)]) -> Option<Self> {
        if !(1..=MOST_LEAPS).contains(&given.len()) || !given.iter().copied().all(Self::is_a_leap) {
            return None;
        }
        let mut leaps = [NO_LEAP; MOST_LEAPS];
        for (nth, &(one, other)) in given.iter().enumerate() {
            let leap = (one.max(other).try_into().ok()?, one.min(other).try_into().ok()?);
            if !leaps.contains(&leap) {
                leaps[nth] = leap;
            }
        }
        leaps.sort_unstable_by(|one, other| other.cmp(one));
        Some(match leaps {
            [KNIGHTS_LEAP, NO_LEAP, ..] => Self::Knight,
            _ => Self::Leaper(LazyLeaper { leaps, prepared: OnceLock::new() }),
        })
    }

    /// The same piece, prepared now, so that all its copies share that work.
    pub fn prepared(self) -> Self {
        if let Self::Leaper(leaper) = &self {
            leaper.prepared();
        }
        self
    }

    pub fn is_a_leap((one, other): (i64, i64)) -> bool {
        let is_in_range = |number| (0..=LONGEST_LEAP).contains(&number);
        (one, other) != (0, 0) && is_in_range(one) && is_in_range(other)
    }

    #[inline]
    pub fn moves(&self) -> &Moves {
        match self {
            Self::Knight => Moves::of_the_knight(),
            Self::Leaper(leaper) => &leaper.prepared().without_tables.moves,
        }
    }
}

impl LazyLeaper {
    #[inline]
    pub(in crate::engine) fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| Prepared::new(self.leaps).into())
    }
}

//! A shortest path, traced once its length is known.

use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Moves;

/// One shortest path, and the first moves of all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(crate) squares: Vec<Square>,
    pub(crate) first_moves: Vec<Square>,
}

impl Path {
    /// The squares from the start to the target, both included.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Every first move that lies on some shortest path, top row first, then leftmost.
    #[must_use]
    pub fn first_moves(&self) -> &[Square] {
        &self.first_moves
    }

    pub(crate) fn moves(&self) -> usize {
        self.squares.len() - 1
    }

    /// Lists a path. `next` is given a square, and the moves that are left after leaving it.
    pub(crate) fn trace(
        start: Square,
        moves: i64,
        first_moves: Vec<Square>,
        steps_for_a_move: usize,
        meter: &mut Meter,
        mut next: impl FnMut(Square, i64) -> Option<Square>,
    ) -> Result<Self, Stop> {
        let length = usize::try_from(moves + 1).expect("a listed path is within its limit");
        meter.foresee(length.saturating_mul(steps_for_a_move))?;
        let mut squares = meter.with_capacity(length)?;
        let mut here = start;
        squares.push(here);
        for moves_left in (0..moves).rev() {
            meter.spend(steps_for_a_move)?;
            here = next(here, moves_left).expect("a shortest path has a next square");
            squares.push(here);
        }
        Ok(Self { squares, first_moves })
    }

    /// Takes the preferred move to a square that `is_at` one move less from the target, until it
    /// arrives there.
    #[inline]
    pub(crate) fn descend(
        [start, target]: [Square; 2],
        distance: i64,
        moves: &Moves,
        steps_for_a_move: usize,
        meter: &mut Meter,
        is_at: impl Fn(Square, i64) -> bool,
    ) -> Result<Self, Stop> {
        let neighbours = start.moved_by(&moves.all);
        let first_moves = meter.collect(neighbours.filter(|&to| is_at(to, distance - 1)))?;
        Self::trace(start, distance, first_moves, steps_for_a_move, meter, |here, moves_left| {
            moves.next_square(here, target, |to| is_at(to, moves_left))
        })
    }
}

impl Footprint for Path {
    fn footprint(&self) -> usize {
        self.squares.footprint() + self.first_moves.footprint()
    }
}

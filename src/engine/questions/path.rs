//! A shortest path, traced once its length is known.

use crate::engine::board::geometry::Square;
use crate::meter::{Meter, Stop};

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

    /// Lists `moves` steps. `step` is given a square, and the moves that are left after leaving it.
    pub(crate) fn trace(
        start: Square,
        moves: i64,
        first_moves: Vec<Square>,
        meter: &mut Meter,
        mut step: impl FnMut(Square, i64) -> Option<Square>,
    ) -> Result<Self, Stop> {
        let length = usize::try_from(moves + 1).expect("a listed path is within its limit");
        meter.reserve::<Square>(length)?;
        let mut squares = Vec::with_capacity(length);
        squares.push(start);
        for left in (0..moves).rev() {
            meter.poll()?;
            let next = step(squares[squares.len() - 1], left);
            squares.push(next.expect("a shortest path has a next square"));
        }
        Ok(Self { squares, first_moves })
    }

    /// Steps to the first neighbour that `is_at` one move less from the target, `moves` times.
    pub(crate) fn descend(
        start: Square,
        moves: i64,
        meter: &mut Meter,
        is_at: impl Fn(Square, i64) -> bool,
    ) -> Result<Self, Stop> {
        let is_at = &is_at;
        let closer = |from: Square, left| from.knight_moves().filter(move |&to| is_at(to, left));
        let first_moves = closer(start, moves - 1).collect();
        Self::trace(start, moves, first_moves, meter, |here, left| closer(here, left).next())
    }
}

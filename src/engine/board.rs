//! A checked board, and the three questions that it answers.

use super::tile::{Bits, Place};
use super::walls::Walls;
use super::{Budget, Cause, DistanceMap, Error, Extent, MAX_SIDE, Path, Square, map, path, search};

/// A board of any size, some of whose squares may be blocked.
///
/// The knight leaps over blocked squares but may not land on one. It may leave a blocked start,
/// and is always 0 moves from where it stands.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) extent: Extent,
    pub(super) walls: Walls,
}

impl Board {
    /// A board with nothing blocked.
    ///
    /// # Errors
    ///
    /// If a side isn't 1 to 10<sup>15</sup>.
    pub fn new(rows: i64, cols: i64) -> Result<Self, Error> {
        match [rows, cols].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            Some(side) => Err(Error(Cause::BadSide(side))),
            None => Ok(Self::open(Extent::Finite { rows, cols })),
        }
    }

    /// A board with no edges. Squares given to it are within ±10<sup>15</sup>.
    #[must_use]
    pub fn infinite() -> Self {
        Self::open(Extent::Infinite)
    }

    /// Blocks a square. Blocking it again changes nothing.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        Budget::standalone(|budget| self.block_run(self.check(square)?, 1, budget))
    }

    /// The fewest moves from `start` to `target`, or `None` if no sequence of moves arrives.
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would cover more than 4096 × 4096 squares.
    /// That can only happen on a larger board with something blocked.
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        Budget::standalone(|budget| self.distance_within(start, target, budget))
    }

    /// A shortest path from `start` to `target`, or `None` if there is no path.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let path = Board::new(8, 8)?.path(Square::new(0, 0), Square::new(3, 3))?.unwrap();
    /// assert_eq!(path.squares().len(), 3);
    /// assert_eq!(path.first_moves(), [Square::new(1, 2), Square::new(2, 1)]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`distance`](Self::distance), or if the path has more than 100,000 moves.
    pub fn path(&self, start: Square, target: Square) -> Result<Option<Path>, Error> {
        Budget::standalone(|budget| self.path_within(start, target, budget))
    }

    /// The distance from `start` to every square.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let map = Board::new(3, 3)?.map(Square::new(0, 0))?;
    /// assert_eq!(map.get(Square::new(2, 2)), Some(4));
    /// assert_eq!(map.get(Square::new(1, 1)), None);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `start` is off the board, or the board has more than 2048 × 2048 squares.
    pub fn map(&self, start: Square) -> Result<DistanceMap, Error> {
        Budget::standalone(|budget| self.map_within(start, budget))
    }

    /// Each side of `extent` is 1 to `MAX_SIDE`.
    pub(crate) fn open(extent: Extent) -> Self {
        Self { extent, walls: Walls::none() }
    }

    /// Blocks the square `n` columns right of `first` for each bit `n` of `run`. They are all on
    /// the board, and no multiple of 8 columns falls after the first of them.
    pub(crate) fn block_run(
        &mut self,
        first: Square,
        run: u8,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        if run == 0 {
            return Ok(());
        }
        let (place, bit) = Place::of(first);
        self.walls.add(place, bit * Bits::from(run), self.extent, budget)
    }

    pub(crate) fn distance_within(
        &self,
        start: Square,
        target: Square,
        budget: &mut Budget,
    ) -> Result<Option<u64>, Cause> {
        let found = search::find(self, self.check(start)?, self.check(target)?, budget)?;
        Ok(found.map(|found| found.moves.cast_unsigned()))
    }

    pub(crate) fn path_within(
        &self,
        start: Square,
        target: Square,
        budget: &mut Budget,
    ) -> Result<Option<Path>, Cause> {
        let found = search::find(self, self.check(start)?, self.check(target)?, budget)?;
        found.map(|found| path::trace(self.extent, start, target, found, budget)).transpose()
    }

    pub(crate) fn map_within(
        &self,
        start: Square,
        budget: &mut Budget,
    ) -> Result<DistanceMap, Cause> {
        map::flood(self, self.check(start)?, budget)
    }

    fn check(&self, square: Square) -> Result<Square, Cause> {
        let in_range = [square.row(), square.col()].map(|n| (-MAX_SIDE..=MAX_SIDE).contains(&n));
        let on_board = in_range == [true; 2] && self.extent.contains(square);
        on_board.then_some(square).ok_or(Cause::OffBoard(square))
    }
}

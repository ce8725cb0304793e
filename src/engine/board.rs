//! A checked board, and the three questions that it answers.

use super::table::Table;
use super::tile::{Bits, Place};
use super::{Budget, Cause, DistanceMap, Error, Extent, MAX_SIDE, Path, Square, map, path, search};

/// A board of any size, some of whose squares may be blocked.
///
/// The knight leaps over blocked squares but may not land on one. It may leave a blocked start,
/// and is always 0 moves from where it stands.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) extent: Extent,
    pub(super) walls: Table<Bits>,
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
        Budget::standalone(|budget| self.block_within(square, budget))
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
        Self { extent, walls: Table::new() }
    }

    pub(crate) fn block_within(
        &mut self,
        square: Square,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let (place, bit) = Place::of(self.check(square)?);
        *self.walls.entry(place, self.extent, budget)? |= bit;
        Ok(())
    }

    /// Blocks the squares of a row whose mark is `wall`. There is one mark for each column.
    pub(crate) fn block_row(
        &mut self,
        row: i64,
        marks: &[u8],
        wall: u8,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        // Within 8 columns, the squares of one colour are consecutive bits of one tile.
        for (run, left) in marks.chunks(8).zip((0..).step_by(8)) {
            let mut colours = [0_u8; 2];
            for (col, &mark) in run.iter().enumerate() {
                colours[col % 2] |= u8::from(mark == wall) << (col / 2);
            }
            for (blocked, col) in colours.into_iter().zip(left..).filter(|&(bits, _)| bits != 0) {
                let (place, first) = Place::of(Square::new(row, col));
                *self.walls.entry(place, self.extent, budget)? |= first * Bits::from(blocked);
            }
        }
        Ok(())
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

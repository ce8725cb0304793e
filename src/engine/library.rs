//! The public methods of a board: the solver, with default limits and nobody to stop it.

use super::board::Board;
use super::board::geometry::{Extent, MAX_SIDE, Square};
use super::error::{Error, ErrorKind};
use super::limits::Limits;
use super::questions::map::DistanceMap;
use super::questions::path::Path;
use super::solver::Solver;
use crate::meter::Meter;

impl Board {
    /// A board with nothing blocked.
    ///
    /// # Errors
    ///
    /// If a side isn't 1 to 10<sup>15</sup>.
    pub fn new(rows: i64, cols: i64) -> Result<Self, Error> {
        match [rows, cols].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            Some(side) => Err(Error(ErrorKind::BadSide(side))),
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
        self.check(square)?;
        self.add_blocked(square, &mut Meter::default()).map_err(|stop| Error(stop.into()))
    }

    /// The fewest moves from `start` to `target`, or `None` if no sequence of moves arrives.
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would be too large. That takes a board of more
    /// than 4096 × 4096 squares, with more than 1,000 of them blocked.
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        solver().distance(self, self.check(start)?, self.check(target)?).map_err(Error)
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
        solver().path(self, self.check(start)?, self.check(target)?).map_err(Error)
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
        solver().map(self, self.check(start)?).map_err(Error)
    }

    fn check(&self, square: Square) -> Result<Square, Error> {
        let in_range = |at| (-MAX_SIDE..=MAX_SIDE).contains(&at);
        let on_board =
            in_range(square.row()) && in_range(square.col()) && self.extent.contains(square);
        on_board.then_some(square).ok_or(Error(ErrorKind::OffBoard(square)))
    }
}

fn solver() -> Solver<'static> {
    Solver::new(Limits::DEFAULT, Meter::default())
}

//! The public methods that make a board, change it, and tell what is on it.

use crate::engine::board::Board;
use crate::engine::board::grid::GridBuilder;
use crate::engine::error::{Error, Failure};
use crate::engine::geometry::{Extent, MAX_SIDE, Square};
use crate::engine::limits::Limits;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Piece;

impl Board {
    /// A board with nothing blocked.
    ///
    /// # Errors
    ///
    /// If a side isn't 1 to 10<sup>15</sup>.
    pub fn new(rows: i64, cols: i64) -> Result<Self, Error> {
        match [rows, cols].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            Some(side) => Err(Error(Failure::BadSide(side))),
            None => Ok(Self::open(Extent::Finite { rows, cols })),
        }
    }

    /// A board with no edges. Squares given to it are within ±10<sup>15</sup>.
    #[must_use]
    pub fn infinite() -> Self {
        Self::open(Extent::Infinite)
    }

    /// A board on which `is_blocked` says which squares are blocked. It is called once for each
    /// square, row after row. That is much faster than to [`block`](Self::block) many squares.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let picture = [b"..#", b"...", b"#.."];
    /// let is_blocked = |at: Square| picture[at.row() as usize][at.col() as usize] == b'#';
    /// let board = Board::from_fn(3, 3, is_blocked)?;
    /// assert_eq!(board.size(), Some((3, 3)));
    /// assert!(board.is_blocked(Square::new(0, 2)));
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side is less than 1, or the board would have more than [`Limits::MAX`] squares.
    pub fn from_fn(
        rows: i64,
        cols: i64,
        mut is_blocked: impl FnMut(Square) -> bool,
    ) -> Result<Self, Error> {
        let area = Self::new(rows, cols)?.extent.area();
        let width = usize::try_from(cols).ok().filter(|_| area <= Limits::MAX);
        let width = width.ok_or(Error(Failure::BoardTooLarge))?;
        let meter = &mut Meter::default();
        let mut grid = GridBuilder::new(width);
        let mut squares = meter.vec(0, width).map_err(stopped)?;
        for row in 0..rows {
            for (square, col) in squares.iter_mut().zip(0..) {
                *square = is_blocked(Square::new(row, col)).into();
            }
            grid.push_row(&squares, meter).map_err(stopped)?;
        }
        grid.finish(meter).map_err(stopped)
    }

    /// The rows and the columns, or `None` if the board is infinite.
    #[must_use]
    pub fn size(&self) -> Option<(i64, i64)> {
        match self.extent {
            Extent::Finite { rows, cols } => Some((rows, cols)),
            Extent::Infinite => None,
        }
    }

    /// Whether a square is blocked. A square that is off the board is not.
    #[must_use]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.check(square).is_ok() && !self.can_land_on(square)
    }

    /// Whether a square is [occupied](Self::occupy). A square that is blocked is not.
    #[must_use]
    pub fn is_occupied(&self, square: Square) -> bool {
        self.check(square).is_ok() && self.occupied.contains(square)
    }

    /// The limits on the size of a question.
    #[must_use]
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Raises or lowers the limits. A limit above [`Limits::MAX`] is lowered to that.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits.capped();
    }

    /// Makes the piece one with these leaps, in place of the knight. The leap `(1, 3)` moves 1 row
    /// and 3 columns, or 3 rows and 1 column, in any direction.
    ///
    /// A board with an area of up to 4096 × 4096 is searched whole, so no distance on it is refused.
    /// On a larger board, a journey may be refused if obstacles or edges are in its way, or if a
    /// number of a leap is above 100.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let mut board = Board::new(8, 8)?;
    /// let king = [(0, 1), (1, 1)];
    /// board.set_leaps(&king)?;
    /// assert_eq!(board.distance(Square::new(0, 0), Square::new(7, 2))?, Some(7));
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 leaps, each of two numbers from 0 to 10,000 that aren't both 0.
    pub fn set_leaps(&mut self, leaps: &[(i64, i64)]) -> Result<(), Error> {
        self.piece = Piece::new(leaps).ok_or(Error(Failure::BadLeaps))?;
        Ok(())
    }

    /// Blocks a square. The piece may leap over it, but never land on it.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        // A square that was occupied can no longer be landed on.
        self.clear(square)?;
        self.add_blocked(square, &mut Meter::default()).map_err(stopped)
    }

    /// Puts a piece on a square. A journey may end there, as a capture, but not pass through.
    ///
    /// A square that is also blocked stays blocked, whichever came first.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let (corner, piece) = (Square::new(0, 0), Square::new(1, 2));
    /// let mut board = Board::new(8, 8)?;
    /// board.occupy(piece)?;
    /// assert_eq!(board.distance(corner, piece)?, Some(1));
    /// assert_eq!(board.distance(corner, Square::new(2, 4))?, Some(4));
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn occupy(&mut self, square: Square) -> Result<(), Error> {
        self.check(square)?;
        self.add_occupied(square, &mut Meter::default()).map_err(stopped)
    }

    /// Makes a blocked or occupied square free again.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let target = Square::new(1, 2);
    /// let mut board = Board::new(8, 8)?;
    /// board.block(target)?;
    /// board.clear(target)?;
    /// assert_eq!(board.distance(Square::new(0, 0), target)?, Some(1));
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn clear(&mut self, square: Square) -> Result<(), Error> {
        self.check(square)?;
        let meter = &mut self.meter_for_a_change()?;
        self.remove(square, meter).map_err(stopped)
    }

    /// A meter that counts the board's memory, since a change may free some of that.
    fn meter_for_a_change(&self) -> Result<Meter<'static>, Error> {
        let mut meter = Meter::default();
        meter.count(self.footprint()).map_err(stopped)?;
        Ok(meter)
    }

    /// Returns the square if it is on the board.
    pub(super) fn check(&self, square: Square) -> Result<Square, Error> {
        let in_range = |at| (-MAX_SIDE..=MAX_SIDE).contains(&at);
        let on_board =
            in_range(square.row()) && in_range(square.col()) && self.extent.contains(square);
        on_board.then_some(square).ok_or(Error(Failure::OffBoard(square)))
    }
}

fn stopped(stop: Stop) -> Error {
    Error(stop.into())
}

//! The public methods of a board: the solver, with default limits and nobody to stop it.

use super::answers::map::DistanceMap;
use super::answers::path::Path;
use super::board::Board;
use super::error::{Error, Failure};
use super::geometry::{Extent, MAX_SIDE, Square};
use super::piece::Leaper;
use super::solver::Solver;
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;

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

    /// Makes the piece one with these leaps, in place of the knight. A leap `(a, b)` moves `a` squares
    /// one way and `b` the other, in every direction.
    ///
    /// On a board of up to 4096 × 4096 squares in area, every distance is answered. On a larger one,
    /// a long journey may be refused.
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
        self.leaper = Leaper::new(leaps).map_err(Error)?.map(Box::new);
        Ok(())
    }

    /// Blocks a square. The knight may leap over it, but never land on it.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        // A square that was occupied can no longer be landed on.
        self.clear(square)?;
        self.add_blocked(square, &mut Meter::default()).map_err(|stop| Error(stop.into()))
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
        self.add_occupied(square, &mut Meter::default()).map_err(|stop| Error(stop.into()))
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
        self.remove(square);
        Ok(())
    }

    /// The fewest moves from `start` to `target`, or `None` if no sequence of moves arrives.
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would be too large. For a knight, that takes more
    /// than 1,000 obstacles, in a box of more than 4096 × 4096 squares. The box holds the ends, and
    /// every square that was ever blocked or occupied.
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        let (start, target) = (self.check(start)?, self.check(target)?);
        solver().distance(self, start, target).map_err(Error)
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
        self.map_from(&[start])
    }

    /// The distance to every square from the nearest of the `starts`. It costs about as much as
    /// the map from one of them.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let map = Board::new(3, 3)?.map_from(&[Square::new(0, 0), Square::new(0, 1)])?;
    /// assert_eq!(map.get(Square::new(2, 2)), Some(1));
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`map`](Self::map), for any of the starts.
    pub fn map_from(&self, starts: &[Square]) -> Result<DistanceMap, Error> {
        for &start in starts {
            self.check(start)?;
        }
        solver().map(self, starts).map_err(Error)
    }

    /// The distance from each start to each target, with a row for each start.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let starts = [(0, 0), (1, 1)].map(Square::from);
    /// let targets = [(1, 2), (2, 2)].map(Square::from);
    /// let matrix = Board::new(3, 3)?.matrix(&starts, &targets)?;
    /// assert_eq!(matrix, [[Some(1), Some(4)], [None, None]]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a square is off the board, if there are more than 1,000,000 pairs or squares in a list,
    /// or if the search for one pair would be too large, as for [`distance`](Self::distance).
    pub fn matrix(
        &self,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Vec<Option<u64>>>, Error> {
        let limit = Limits::DEFAULT.matrix_pairs;
        if starts.len().max(1).saturating_mul(targets.len().max(1)) > limit.maximum {
            return Err(Error(Failure::MatrixTooLarge(limit)));
        }
        for &square in starts.iter().chain(targets) {
            self.check(square)?;
        }
        let entries = solver().matrix(self, starts, targets);
        let mut entries = entries.map_err(Error)?.into_iter();
        Ok(starts.iter().map(|_| entries.by_ref().take(targets.len()).collect()).collect())
    }

    /// The squares within `max_moves` of `start`, in a sorted list for each distance from 0 up.
    /// The lists end early if there is nowhere left to go.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let corner = Square::new(0, 0);
    /// let layers = Board::new(8, 8)?.reach(corner, 1)?;
    /// assert_eq!(layers, [vec![corner], vec![Square::new(1, 2), Square::new(2, 1)]]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `start` is off the board, or more than 2048 × 2048 squares would be listed.
    pub fn reach(&self, start: Square, max_moves: u64) -> Result<Vec<Vec<Square>>, Error> {
        let reaches = solver().reach(self, &[self.check(start)?], max_moves).map_err(Error)?;
        Ok(reaches.layers(0).map(<[Square]>::to_vec).collect())
    }

    fn check(&self, square: Square) -> Result<Square, Error> {
        let in_range = |at| (-MAX_SIDE..=MAX_SIDE).contains(&at);
        let on_board =
            in_range(square.row()) && in_range(square.col()) && self.extent.contains(square);
        on_board.then_some(square).ok_or(Error(Failure::OffBoard(square)))
    }
}

fn solver() -> Solver<'static> {
    Solver::new(&Limits::DEFAULT, Meter::default())
}

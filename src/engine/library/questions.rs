//! The public methods that ask a board a question: the solver, with nobody to stop it.

use crate::engine::answers::map::DistanceMap;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::{Error, Failure};
use crate::engine::geometry::Square;
use crate::engine::meter::Meter;
use crate::engine::solver::Solver;

/// The sizes below are those of the default [`Limits`](crate::Limits).
impl Board {
    /// The fewest moves from `start` to `target`, or `None` if no sequence of moves arrives.
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would be too large. For a knight, that takes more
    /// than 1,000 obstacles, in a box of more than 4096 × 4096 squares. The box holds the ends, and
    /// every square that was ever blocked or occupied. For other pieces, see
    /// [`set_leaps`](Self::set_leaps).
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        let (start, target) = (self.check(start)?, self.check(target)?);
        self.solver().distance(self, start, target).map_err(Error)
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
        self.solver().path(self, self.check(start)?, self.check(target)?).map_err(Error)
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
        self.solver().map(self, starts).map_err(Error)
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
        let limit = self.limits.matrix_pairs;
        if starts.len().max(1).saturating_mul(targets.len().max(1)) > limit {
            return Err(Error(Failure::MatrixTooLarge(limit)));
        }
        for &square in starts.iter().chain(targets) {
            self.check(square)?;
        }
        let entries = self.solver().matrix(self, starts, targets);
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
        let reaches = self.solver().reach(self, &[self.check(start)?], max_moves).map_err(Error)?;
        Ok(reaches.layers(0).map(<[Square]>::to_vec).collect())
    }

    fn solver(&self) -> Solver<'static> {
        Solver::new(&self.limits, Meter::default())
    }
}

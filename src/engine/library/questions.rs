//! The public methods that ask a board a question.

use super::Stoppable;
use crate::engine::answers::map::DistanceMap;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::Error;
use crate::engine::geometry::Square;

/// The sizes below are those of the default [`Limits`](crate::Limits). Any question can also fail
/// because the system has no memory for it.
impl Board {
    /// The fewest moves from `start` to `target`, or `None` if no sequence of moves arrives.
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would be too large. For a knight, that takes more
    /// than 1,000 obstacles, in a box of more than 4096 × 4096 squares. The box is the smallest
    /// rectangle around the ends and the obstacles. For other pieces, see
    /// [`set_leaps`](Self::set_leaps).
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        self.to_the_end().distance(start, target)
    }

    /// The distance of each journey, which is a start and a target. Journeys with a common start or
    /// a common target can share one search, so this is quicker than to ask for each.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let journeys = [(1, 2), (1, 1)].map(|target| (Square::new(0, 0), Square::from(target)));
    /// assert_eq!(Board::new(3, 3)?.distances(&journeys)?, [Some(1), None]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`distance`](Self::distance), for any of the journeys.
    pub fn distances(&self, journeys: &[(Square, Square)]) -> Result<Vec<Option<u64>>, Error> {
        self.to_the_end().distances(journeys)
    }

    /// A shortest path from `start` to `target`, or `None` if there is no path. Among the shortest
    /// paths, a piece prefers its shorter moves.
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
    /// As [`distance`](Self::distance), or if the path has more than 1,000,000 moves.
    pub fn path(&self, start: Square, target: Square) -> Result<Option<Path>, Error> {
        self.to_the_end().path(start, target)
    }

    /// A shortest path for each journey, which is a start and a target. Journeys with a common target
    /// can share one search. So a path may be another one than [`path`](Self::path) gives.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let goal = Square::new(3, 3);
    /// let units = [(0, 0), (1, 2)].map(|start| (Square::from(start), goal));
    /// let paths = Board::new(8, 8)?.paths(&units)?;
    /// assert_eq!(paths[1].as_ref().unwrap().squares(), [Square::new(1, 2), goal]);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`distance`](Self::distance), or if all paths together have more than 1,000,000 moves.
    pub fn paths(&self, journeys: &[(Square, Square)]) -> Result<Vec<Option<Path>>, Error> {
        self.to_the_end().paths(journeys)
    }

    /// The number of different shortest paths, or `up_to` if there are more. It is 0 if there is no path.
    ///
    /// ```
    /// use knight_distance::{Board, Square};
    ///
    /// let (board, a8, h1) = (Board::new(8, 8)?, Square::new(0, 0), Square::new(7, 7));
    /// assert_eq!(board.count_paths(a8, h1, 1000)?, 108);
    /// assert_eq!(board.count_paths(a8, h1, 2)?, 2);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a square is off the board, or the search would be too large. That takes a board of more
    /// than 4096 × 4096 squares in area, and more than 100 moves or a leap of more than 10.
    pub fn count_paths(&self, start: Square, target: Square, up_to: u64) -> Result<u64, Error> {
        self.to_the_end().count_paths(start, target, up_to)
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
        self.to_the_end().map(start)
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
        self.to_the_end().map_from(starts)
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
        self.to_the_end().matrix(starts, targets)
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
        self.to_the_end().reach(start, max_moves)
    }

    /// The same board, with searches that stop as soon as `should_stop` returns `true`.
    ///
    /// A search calls `should_stop` many times in a millisecond, so keep it quick. It can look at the
    /// clock, or at a flag that another thread sets.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use std::time::{Duration, Instant};
    ///
    /// use knight_distance::{Board, ErrorKind, Square};
    ///
    /// let (board, corner) = (Board::new(1000, 1000)?, Square::new(0, 0));
    /// let deadline = Instant::now() + Duration::from_secs(60);
    /// assert!(board.until(|| Instant::now() > deadline).map(corner).is_ok());
    ///
    /// let is_cancelled = AtomicBool::new(true);
    /// let outcome = board.until(|| is_cancelled.load(Ordering::Relaxed)).map(corner);
    /// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Stopped);
    /// # Ok::<(), knight_distance::Error>(())
    /// ```
    pub fn until<F: Fn() -> bool>(&self, should_stop: F) -> Stoppable<'_, F> {
        Stoppable { board: self, should_stop: Some(should_stop) }
    }

    /// The same board, with searches that nothing stops.
    #[inline]
    fn to_the_end(&self) -> Stoppable<'_, fn() -> bool> {
        Stoppable { board: self, should_stop: None }
    }
}

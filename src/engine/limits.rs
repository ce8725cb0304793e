//! Limits on the size of a question. They depend on the question alone, never on load.

/// The largest questions that a board answers. A larger one gets an [`Error`](crate::Error).
///
/// ```
/// use knight_distance::{Board, Limits, Square};
///
/// let mut board = Board::new(2160, 3840)?;
/// let mut limits = Limits::default();
/// limits.map_squares = 2160 * 3840;
/// board.set_limits(limits);
/// assert_eq!(board.map(Square::new(0, 0))?.get(Square::new(1, 2)), Some(1));
/// # Ok::<(), knight_distance::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most pairs in a matrix, and the most squares in each of its lists. It is 1,000,000
    /// by default.
    pub matrix_pairs: usize,
    /// The most moves in a path, or in all paths of a batch. It is 1,000,000 by default.
    pub path_moves: usize,
    /// The most squares in a map or in a reach. It is 2048 × 2048 by default.
    pub map_squares: usize,
    /// The area of the largest board that is always searched whole. On a larger board, it limits
    /// the search for each journey. It is 4096 × 4096 by default.
    pub search_squares: usize,
}

impl Limits {
    /// The highest value of any limit. Tile numbers and map entries then fit in 32 bits.
    pub const MAX: usize = 2_000_000_000;

    pub(crate) const DEFAULT: Self = Self {
        matrix_pairs: 1_000_000,
        path_moves: 1_000_000,
        map_squares: 2048 * 2048,
        search_squares: 4096 * 4096,
    };

    /// The most targets of a matrix that has this many starts. With too many starts, it is 0.
    pub(crate) fn most_targets(&self, starts: usize) -> usize {
        self.matrix_pairs / starts.max(1)
    }

    /// The same limits, with none above [`MAX`](Self::MAX).
    pub(super) fn capped(self) -> Self {
        Self {
            matrix_pairs: self.matrix_pairs.min(Self::MAX),
            path_moves: self.path_moves.min(Self::MAX),
            map_squares: self.map_squares.min(Self::MAX),
            search_squares: self.search_squares.min(Self::MAX),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

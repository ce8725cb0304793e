//! Squares, and the edges of a board.

/// The longest side of a board. Every answer then stays exact in a JavaScript number.
pub(crate) const MAX_SIDE: i64 = 10_i64.pow(15);

/// The knight's moves, top row first, then leftmost.
pub(crate) const KNIGHT_MOVES: [(i64, i64); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// A square, counted from 0 at the top left. Squares sort top row first, then leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: i64,
    col: i64,
}

impl Square {
    /// The square in the given row and column.
    #[must_use]
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// The row, counted from the top.
    #[must_use]
    pub const fn row(self) -> i64 {
        self.row
    }

    /// The column, counted from the left.
    #[must_use]
    pub const fn col(self) -> i64 {
        self.col
    }

    pub(crate) fn knight_moves(self) -> impl Iterator<Item = Self> {
        self.moved_by(&KNIGHT_MOVES)
    }

    #[inline]
    pub(crate) fn moved_by(self, moves: &[(i64, i64)]) -> impl Iterator<Item = Self> {
        moves.iter().map(move |&step| self.plus(step))
    }

    #[inline]
    pub(crate) fn plus(self, (down, right): (i64, i64)) -> Self {
        Self::new(self.row + down, self.col + right)
    }

    /// The rows down and the columns right from this square to another.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i64, i64) {
        (other.row - self.row, other.col - self.col)
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

/// Writes `(row, col)`, like `(2, 7)`.
impl std::fmt::Display for Square {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "({}, {})", self.row, self.col)
    }
}

/// Makes a square from `(row, col)`.
impl From<(i64, i64)> for Square {
    fn from((row, col): (i64, i64)) -> Self {
        Self::new(row, col)
    }
}

/// How far a board extends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Extent {
    Finite { rows: i64, cols: i64 },
    Infinite,
}

impl Extent {
    pub(crate) fn contains(self, square: Square) -> bool {
        match self {
            Self::Finite { rows, cols } => {
                (0..rows).contains(&square.row) && (0..cols).contains(&square.col)
            }
            Self::Infinite => true,
        }
    }

    /// The rows and the columns. Those of the infinite board are more than any other has.
    pub(crate) fn sides(self) -> (i64, i64) {
        match self {
            Self::Finite { rows, cols } => (rows, cols),
            Self::Infinite => (i64::MAX, i64::MAX),
        }
    }

    /// The shorter of its [`sides`](Self::sides).
    pub(crate) fn width(self) -> i64 {
        let (rows, cols) = self.sides();
        rows.min(cols)
    }

    pub(crate) fn is_corner(self, square: Square) -> bool {
        matches!(self, Self::Finite { rows, cols }
            if [0, rows - 1].contains(&square.row) && [0, cols - 1].contains(&square.col))
    }

    pub(crate) fn transposed(self) -> Self {
        match self {
            Self::Finite { rows, cols } => Self::Finite { rows: cols, cols: rows },
            Self::Infinite => self,
        }
    }

    /// The number of squares, saturating: no limit that it is compared with comes close.
    pub(crate) fn area(self) -> usize {
        match self {
            Self::Finite { rows, cols } => {
                usize::try_from(rows.saturating_mul(cols)).unwrap_or(usize::MAX)
            }
            Self::Infinite => usize::MAX,
        }
    }
}

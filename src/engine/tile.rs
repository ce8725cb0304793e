//! Boards are cut into 8 × 8 tiles, so that one `u64` operation handles 64 squares.

use super::{Extent, Square};

/// A set of one tile's squares: bit `8 * row + col`.
pub(super) type Bits = u64;

pub(super) const SQUARES: usize = 64;

/// The eight tiles around a tile, in reading order: opposite ones mirror each other.
pub(super) const AROUND: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

const COL_0: Bits = 0x0101_0101_0101_0101;
const COL_7: Bits = COL_0 << 7;
const COLS_0_1: Bits = COL_0 | COL_0 << 1;
const COLS_6_7: Bits = COLS_0_1 << 6;

/// Where a tile lies, counted in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub row: i64,
    pub col: i64,
}

impl Place {
    /// The tile that holds `square`, and the square's bit in it.
    pub fn of(square: Square) -> (Self, Bits) {
        let place = Self { row: square.row() >> 3, col: square.col() >> 3 };
        (place, 1 << (8 * (square.row() & 7) + (square.col() & 7)))
    }

    pub fn square(self, bit: u32) -> Square {
        Square::new(8 * self.row + i64::from(bit / 8), 8 * self.col + i64::from(bit % 8))
    }

    pub fn squares(self, mut bits: Bits) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let square = (bits != 0).then(|| self.square(bits.trailing_zeros()))?;
            bits &= bits - 1;
            Some(square)
        })
    }

    /// This tile's squares that are on the board.
    pub fn on_board(self, extent: Extent) -> Bits {
        let Extent::Finite { rows, cols } = extent else { return Bits::MAX };
        let corner = self.square(0);
        ROWS.between(-corner.row(), rows - 1 - corner.row())
            & COLS.between(-corner.col(), cols - 1 - corner.col())
    }

    /// This tile's squares that could be within `moves` of `goal`. A move covers at most 2 squares
    /// along one axis and 3 along both, which makes an octagon.
    pub fn within_reach(self, goal: Square, moves: i64) -> Bits {
        let corner = self.square(0);
        let (row, col) = (goal.row() - corner.row(), goal.col() - corner.col());
        let (straight, diagonal) = (2 * moves, 3 * moves);
        ROWS.between(row - straight, row + straight)
            & COLS.between(col - straight, col + straight)
            & RISING.between(row + col - diagonal, row + col + diagonal)
            & FALLING.between(7 + row - col - diagonal, 7 + row - col + diagonal)
    }
}

/// Where knights on `from` can land: in their own tile, and in each tile `AROUND` it.
pub(super) fn knight_moves(from: Bits) -> (Bits, [Bits; 8]) {
    // Knights that went one column across go two rows up or down, and the other way round.
    let up_and_down = |one: Bits, two: Bits| {
        [one << 48 | two << 56, one << 16 | one >> 16 | two << 8 | two >> 8, one >> 48 | two >> 56]
    };
    let left = up_and_down((from & COL_0) << 7, (from & COLS_0_1) << 6);
    let right = up_and_down((from & COL_7) >> 7, (from & COLS_6_7) >> 6);
    let middle = up_and_down(
        (from & !COL_0) >> 1 | (from & !COL_7) << 1,
        (from & !COLS_0_1) >> 2 | (from & !COLS_6_7) << 2,
    );
    (middle[1], [left[0], middle[0], right[0], left[1], right[1], left[2], middle[2], right[2]])
}

/// Parallel lines across a tile, numbered from 0. Entry `n` holds the squares before line `n`.
struct Lines([Bits; 16]);

static ROWS: Lines = Lines::new(1, 0, 0);
static COLS: Lines = Lines::new(0, 1, 0);
static RISING: Lines = Lines::new(1, 1, 0);
static FALLING: Lines = Lines::new(1, -1, 7);

impl Lines {
    /// A square is on line `per_row * row + per_col * col + offset`.
    const fn new(per_row: isize, per_col: isize, offset: isize) -> Self {
        let mut before = [0; 16];
        let mut bit = 0;
        while bit < 64 {
            let mut line = (per_row * (bit / 8) + per_col * (bit % 8) + offset).cast_unsigned();
            while line < 15 {
                line += 1;
                before[line] |= 1 << bit;
            }
            bit += 1;
        }
        Self(before)
    }

    fn between(&self, first: i64, last: i64) -> Bits {
        let before = |line: i64| self.0[usize::try_from(line.min(15)).unwrap_or(0)];
        before(last + 1) & !before(first)
    }
}

//! Tiles: the blocks of 16 × 16 squares into which a board is cut.
//!
//! There are two *tilings*, offset by 8 rows and 8 columns. A search changes from one to the other
//! with each move. So a move lands in one of four tiles, and not in one of nine.
//!
//! ```text
//!  ┌───────┬───────┐
//!  │ up    │    up │   a tile, in the middle,
//!  │   ┌───┼───┐   │   and the four tiles of the other
//!  ├───┼───┼───┼───┤   tiling that overlap it
//!  │   └───┼───┘   │
//!  │ down  │  down │
//!  └───────┴───────┘
//! ```

use super::band::Rectangle;
use super::bits::{self, Bits};
use crate::engine::geometry::{Extent, Square};

/// The tilings are offset by half a side, so positions count in such strides.
pub const STRIDE: i64 = 8;
pub const SIDE: i64 = 2 * STRIDE;

/// The four tiles that overlap a tile, in reading order.
pub const AROUND: [(i64, i64); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// One of the two ways to cut a board. A tile of the even one begins at square (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Even,
    Odd,
}

impl Tiling {
    /// The tiling that a search is in, `moves` after it was in this one.
    #[inline]
    pub fn after(self, moves: i64) -> Self {
        if (self as i64 + moves) & 1 == 0 { Self::Even } else { Self::Odd }
    }
}

/// A tile's top left corner, in strides. Both numbers are even, or both are odd, as its tiling is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilePos {
    pub row: i64,
    pub col: i64,
}

impl TilePos {
    #[inline]
    pub fn corner(self) -> Square {
        Square::new(STRIDE * self.row, STRIDE * self.col)
    }

    #[inline]
    pub fn tiling(self) -> Tiling {
        Tiling::Even.after(self.row)
    }

    #[inline]
    pub fn plus(self, (down, right): (i64, i64)) -> Self {
        Self { row: self.row + down, col: self.col + right }
    }

    #[inline]
    pub fn rectangle(self) -> Rectangle {
        let (top, left) = (self.corner().row(), self.corner().col());
        Rectangle { top, left, bottom: top + SIDE - 1, right: left + SIDE - 1 }
    }

    #[inline]
    #[expect(clippy::cast_possible_wrap, reason = "they are below 16")]
    pub fn squares(self, bits: Bits) -> impl Iterator<Item = Square> {
        bits.offsets().map(move |(row, col)| self.corner().plus((row as i64, col as i64)))
    }

    /// The smallest rectangle around some of this tile's squares. There must be at least one.
    pub fn bounds_of(self, bits: Bits) -> Rectangle {
        let rows = bits.0.iter().rfold(0_u16, |rows, &row| rows << 1 | u16::from(row != 0));
        let cols = bits.0.iter().fold(0, |cols, row| cols | row);
        let whole = self.rectangle();
        Rectangle {
            top: whole.top + i64::from(rows.trailing_zeros()),
            left: whole.left + i64::from(cols.trailing_zeros()),
            bottom: whole.bottom - i64::from(rows.leading_zeros()),
            right: whole.right - i64::from(cols.leading_zeros()),
        }
    }

    /// This tile's squares that are on the board.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "every tile of a search is made from it")]
    pub fn on_board(self, extent: Extent) -> Bits {
        let Rectangle { top, left, bottom, right } = self.rectangle();
        if extent.contains(self.corner()) && extent.contains(Square::new(bottom, right)) {
            return Bits::FULL;
        }
        let (rows, cols) = extent.sides();
        Bits::rectangle(&(-top..=rows - 1 - top), &(-left..=cols - 1 - left))
    }
}

/// Where a square lies in one tiling: its tile, and its bit there.
#[derive(Clone, Copy)]
pub struct Place {
    pub pos: TilePos,
    row: usize,
    bit: u16,
}

impl Place {
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "only 4 bits count"
    )]
    pub fn of(square: Square, tiling: Tiling) -> Self {
        let strides = tiling as i64;
        let (row, col) = (square.row() - STRIDE * strides, square.col() - STRIDE * strides);
        let position = |line: i64| 2 * (line >> SIDE.ilog2()) + strides;
        Self {
            pos: TilePos { row: position(row), col: position(col) },
            row: row as usize % bits::SIDE,
            bit: 1 << (col as usize % bits::SIDE),
        }
    }

    #[inline]
    pub fn is_in(self, bits: &Bits) -> bool {
        bits.0[self.row] & self.bit != 0
    }

    #[inline]
    pub fn add_to(self, bits: &mut Bits) {
        bits.0[self.row] |= self.bit;
    }

    #[inline]
    pub fn remove_from(self, bits: &mut Bits) {
        bits.0[self.row] &= !self.bit;
    }
}

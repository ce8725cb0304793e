//! Tiles: the bitboards into which a board is cut, so that one operation handles 128 squares.
//!
//! Every move changes colour, so each layer of a search has one colour, and a tile holds only one
//! colour's half of a 16 × 16 block. Dark tiles are offset from light ones by 8 rows and 8 columns:
//! a knight then lands in one of four overlapping tiles, instead of one of nine.
//!
//! ```text
//!  col    0  1  2  3  4  5 … 15      ┌───────┬───────┐
//!  row 0  0  ·  1  ·  2  · …  ·      │ up    │    up │   a light tile, in the middle,
//!  row 1  ·  8  ·  9  · 10 … 15      │   ┌───┼───┐   │   and the four dark ones
//!  row 2 16  · 17  · 18  · …  ·      ├───┼───┼───┼───┤   that overlap it
//!   …                                │   └───┼───┘   │
//!  the bit of each square in         │ down  │  down │
//!  a light tile: a byte a row        └───────┴───────┘
//! ```

#![expect(clippy::inline_always, reason = "vector code is only fast inside its dispatch")]

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::engine::geometry::{Extent, Square};

/// A set of one tile's squares: bit `8 * row + col / 2`.
pub type Bits = u128;

/// A tile spans this many rows and columns.
pub const SIDE: usize = 16;
/// Tiles of the two colours are offset by half a side, so positions count in such strides.
pub const STRIDE: i64 = 8;
/// A row of a tile has 8 squares of its colour, so it is one byte.
const ROW_BITS: u32 = 8;
pub const SQUARES: usize = Bits::BITS as usize;

/// The side of a *patch*. An aligned patch lies in one tile of each colour.
pub const PATCH: usize = SIDE / 2;

/// The four tiles that overlap a tile, in reading order.
pub const AROUND: [(i64, i64); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A tile's top left corner, in strides. Both numbers are even for the colour of
/// square (0, 0), and odd for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TilePos {
    pub row: i64,
    pub col: i64,
}

impl TilePos {
    /// The tile that holds `square`, and the square's bit in it.
    pub fn of(square: Square) -> (Self, Bits) {
        let colour = (square.row() + square.col()) & 1;
        let strides = |at: i64| {
            let strides = at >> STRIDE.ilog2();
            let is_other_colour = (strides ^ colour) & 1;
            strides - is_other_colour
        };
        let pos = Self { row: strides(square.row()), col: strides(square.col()) };
        let (row, col) = pos.offset_of(square);
        (pos, 1 << (i64::from(ROW_BITS) * row + col / 2))
    }

    pub fn corner(self) -> Square {
        Square::new(STRIDE * self.row, STRIDE * self.col)
    }

    pub fn squares(self, mut bits: Bits) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            let (row, col) = offset_of_bit(bit, self.colour());
            let corner = self.corner();
            Some(Square::new(corner.row() + i64::from(row), corner.col() + i64::from(col)))
        })
    }

    /// Stores `value` for each of these squares, in a table with `cols` entries a row.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    pub fn fill<T: Copy>(self, bits: Bits, table: &mut [T], cols: usize, value: T) {
        // A tile may begin before the board does, but its squares don't.
        let above = (self.corner().row() as usize).wrapping_mul(cols);
        let corner = above.wrapping_add(self.corner().col() as usize);
        // Counting zeros is quicker in two words than in one `u128`.
        for first in [0, u64::BITS] {
            let mut half = (bits >> first) as u64;
            while half != 0 {
                let (row, col) = offset_of_bit(first + half.trailing_zeros(), self.colour());
                table[corner.wrapping_add(row as usize * cols + col as usize)] = value;
                half &= half - 1;
            }
        }
    }

    /// Whether this tile's block of rows and columns is at least partly on the board.
    pub fn overlaps(self, extent: Extent) -> bool {
        let Extent::Finite { rows, cols } = extent else { return true };
        let corner = self.corner();
        (-STRIDE..rows).contains(&corner.row()) && (-STRIDE..cols).contains(&corner.col())
    }

    /// This tile's squares that are on the board.
    pub fn on_board(self, extent: Extent) -> Bits {
        let Extent::Finite { rows, cols } = extent else { return Bits::MAX };
        let (top, left) = self.offset_of(Square::new(0, 0));
        let [by_row, by_col, ..] = &STRIPES[self.colour() as usize];
        by_row.between(top, top + rows - 1) & by_col.between(left, left + cols - 1)
    }

    /// This tile's squares that could be within `moves` of `goal`. A move covers at most 2 squares
    /// along one axis and 3 along both, which makes an octagon.
    #[inline]
    pub fn within_moves(self, goal: Square, moves: i64) -> Bits {
        let (row, col) = self.offset_of(goal);
        let near = |stripes: &Stripes, line, most| stripes.between(line - most, line + most);
        let [by_row, by_col, rising, falling] = &STRIPES[self.colour() as usize];
        near(by_row, row, 2 * moves)
            & near(by_col, col, 2 * moves)
            & near(rising, row + col, 3 * moves)
            & near(falling, i64::from(LAST) + row - col, 3 * moves)
    }

    /// This tile's squares that are in its odd columns.
    pub fn in_odd_cols(self) -> Bits {
        const EVEN_ROWS: Bits = Bits::MAX / 0x0101;
        if self.colour() == 1 { EVEN_ROWS } else { !EVEN_ROWS }
    }

    /// This tile's squares in a `row` of the board, from 16 bytes that are each 0 or 1.
    pub fn pack_row(self, row: i64, squares: [u8; SIDE]) -> Bits {
        const EVERY_OTHER: u64 = 0x0001_0001_0001_0001;
        // Multiplying by this adds the four 16-bit lanes up in the top one, each a bit higher.
        const GATHER: u64 = 1 << 48 | 1 << 33 | 1 << 18 | 1 << 3;
        let row = row - self.corner().row();
        // In every other row, the tile's squares begin one byte later.
        let skipped = i64::from(u8::BITS) * ((row + self.row) & 1);
        let half = |index: usize| {
            u64::from_le_bytes(squares.as_chunks().0[index]) >> skipped & EVERY_OTHER
        };
        let byte = (half(0) | half(1) << 4).wrapping_mul(GATHER) >> 48 & 0xff;
        Bits::from(byte) << (i64::from(ROW_BITS) * row)
    }

    /// This tile's squares in each row of the patch at `corner`, as a byte for each column: 255 if the
    /// square is among `bits`, and otherwise 0.
    #[inline]
    pub fn unpack_patch(self, bits: Bits, corner: Square) -> [u64; PATCH] {
        const EVERY_OTHER: u64 = 0x0001_0001_0001_0001;
        // Multiplying by this copies four bits so that each of the 16-bit lanes begins with one.
        const SCATTER: u64 = 1 << 45 | 1 << 30 | 1 << 15 | 1;
        let (row, col) = self.offset_of(corner);
        let bytes = (bits >> (i64::from(ROW_BITS) * row + col / 2)).to_le_bytes();
        let rows = bytes.as_chunks::<PATCH>().0[0];
        let mut skipped = u8::BITS * self.colour();
        rows.map(|row| {
            let squares = ((u64::from(row & 0b1111) * SCATTER) & EVERY_OTHER) << skipped;
            // In every other row, the tile's squares begin one byte later.
            skipped ^= u8::BITS;
            squares * u64::from(u8::MAX)
        })
    }

    /// 0 for the colour of square (0, 0), and 1 for the other.
    pub fn colour(self) -> u32 {
        u32::from(self.row & 1 == 1)
    }

    fn offset_of(self, square: Square) -> (i64, i64) {
        (square.row() - self.corner().row(), square.col() - self.corner().col())
    }
}

/// Where knights on `from` can land, in each of the tiles `AROUND` theirs.
///
/// Its helpers must not be closures. One that isn't inlined makes the BFS three times as slow.
#[inline(always)]
pub fn knight_moves<S: Simd>(from: u8x16<S>, in_odd_cols: u8x16<S>) -> [u8x16<S>; 4] {
    // A tile to the left sees every square 8 columns further east, and one above 8 rows
    // further south. The knight's own step is added to that.
    let left = [east(from, 6), east(from, 8), east(from, 10)];
    let right = [west(from, 10), west(from, 8), west(from, 6)];
    let (up_left, down_left) = moves_up_and_down(left, in_odd_cols);
    let (up_right, down_right) = moves_up_and_down(right, in_odd_cols);
    [up_left, up_right, down_left, down_right]
}

#[inline(always)]
fn east<S: Simd>(squares: u8x16<S>, cols: u32) -> u8x16<S> {
    squares << (cols / 2)
}

#[inline(always)]
fn west<S: Simd>(squares: u8x16<S>, cols: u32) -> u8x16<S> {
    squares >> (cols / 2)
}

/// The landings in the upper and the lower tile of one side. It is given the knights as that side
/// sees them: two columns back, in their place, and two columns ahead.
#[inline(always)]
fn moves_up_and_down<S: Simd>(
    [back, stay, ahead]: [u8x16<S>; 3],
    in_odd_cols: u8x16<S>,
) -> (u8x16<S>, u8x16<S>) {
    let one_across = stay | ahead & in_odd_cols | back & !in_odd_cols;
    let two_across = back | ahead;
    let south = one_across.shift_elements_right::<{ 8 - 2 }>(0)
        | one_across.shift_elements_right::<{ 8 + 2 }>(0)
        | two_across.shift_elements_right::<{ 8 - 1 }>(0)
        | two_across.shift_elements_right::<{ 8 + 1 }>(0);
    let north = one_across.shift_elements_left::<{ 8 - 2 }>(0)
        | one_across.shift_elements_left::<{ 8 + 2 }>(0)
        | two_across.shift_elements_left::<{ 8 - 1 }>(0)
        | two_across.shift_elements_left::<{ 8 + 1 }>(0);
    (south, north)
}

/// A tile's squares in a vector register, a row in each lane.
#[inline(always)]
pub fn rows<S: Simd>(simd: S, bits: Bits) -> u8x16<S> {
    bits.to_le_bytes().simd_into(simd)
}

#[inline(always)]
pub fn bits<S: Simd>(rows: u8x16<S>) -> Bits {
    Bits::from_le_bytes(rows.into())
}

#[inline(always)]
pub fn is_empty<S: Simd>(rows: u8x16<S>) -> bool {
    rows.simd_eq(0).all_true()
}

const fn offset_of_bit(bit: u32, colour: u32) -> (u32, u32) {
    let row = bit / ROW_BITS;
    (row, 2 * (bit % ROW_BITS) + (row + colour) % 2)
}

/// The last row or column of a tile.
const LAST: u32 = 15;
const DIAGONALS: u32 = 2 * LAST + 1;

/// Parallel lines across a tile, numbered from 0. Entry `n` holds the squares before line `n`.
struct Stripes([Bits; DIAGONALS as usize + 1]);

/// For each colour: its rows, columns, rising diagonals and falling diagonals.
static STRIPES: [[Stripes; 4]; 2] = [Stripes::all(0), Stripes::all(1)];

impl Stripes {
    const fn all(colour: u32) -> [Self; 4] {
        let mut all = [const { Self([0; _]) }; 4];
        let mut bit = 0;
        while bit < Bits::BITS {
            let (row, col) = offset_of_bit(bit, colour);
            all[0].add(bit, row);
            all[1].add(bit, col);
            all[2].add(bit, row + col);
            all[3].add(bit, LAST + row - col);
            bit += 1;
        }
        all
    }

    const fn add(&mut self, bit: u32, mut line: u32) {
        while line < DIAGONALS {
            line += 1;
            self.0[line as usize] |= 1 << bit;
        }
    }

    fn between(&self, first: i64, last: i64) -> Bits {
        let before = |line: i64| self.0[usize::try_from(line.min(DIAGONALS.into())).unwrap_or(0)];
        before(last + 1) & !before(first)
    }
}

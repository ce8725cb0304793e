//! Boards are cut into tiles, so that one `u128` operation handles 128 squares.
//!
//! Every move changes colour, so each layer of a search has one colour, and a tile holds only one
//! colour's half of a 16 × 16 block. Dark tiles are offset from light ones by 8 rows and 8 columns:
//! a knight then lands in one of four overlapping tiles, instead of one of nine.

use super::{Extent, Square};

/// A set of one tile's squares: bit `8 * row + col / 2`.
pub(super) type Bits = u128;

pub(super) const SQUARES: usize = Bits::BITS as usize;

/// The four tiles that overlap a tile, in reading order: opposite ones mirror each other.
pub(super) const AROUND: [(i64, i64); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A tile's top left corner, in steps of 8 squares. Both numbers are even for the colour of
/// square (0, 0), and odd for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub row: i64,
    pub col: i64,
}

impl Place {
    /// The tile that holds `square`, and the square's bit in it.
    pub fn of(square: Square) -> (Self, Bits) {
        let colour = (square.row() + square.col()) & 1;
        let step = |at: i64| (at >> 3) - ((at >> 3 ^ colour) & 1);
        let place = Self { row: step(square.row()), col: step(square.col()) };
        let (row, col) = place.offset_of(square);
        (place, 1 << (8 * row + col / 2))
    }

    pub fn squares(self, mut bits: Bits) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            let (row, col) = offset_of_bit(bit, self.colour());
            Some(Square::new(8 * self.row + i64::from(row), 8 * self.col + i64::from(col)))
        })
    }

    /// This tile's squares that are on the board.
    pub fn on_board(self, extent: Extent) -> Bits {
        let Extent::Finite { rows, cols } = extent else { return Bits::MAX };
        let (top, left) = self.offset_of(Square::new(0, 0));
        let [by_row, by_col, ..] = &LINES[self.colour() as usize];
        by_row.between(top, top + rows - 1) & by_col.between(left, left + cols - 1)
    }

    /// This tile's squares that could be within `moves` of `goal`. A move covers at most 2 squares
    /// along one axis and 3 along both, which makes an octagon.
    pub fn within_reach(self, goal: Square, moves: i64) -> Bits {
        let (row, col) = self.offset_of(goal);
        let near = |lines: &Lines, line, reach| lines.between(line - reach, line + reach);
        let [by_row, by_col, rising, falling] = &LINES[self.colour() as usize];
        near(by_row, row, 2 * moves)
            & near(by_col, col, 2 * moves)
            & near(rising, row + col, 3 * moves)
            & near(falling, 15 + row - col, 3 * moves)
    }

    /// Where knights on `from` can land, in each of the tiles `AROUND` this one.
    pub fn knight_moves(self, from: Bits) -> [Bits; 4] {
        let each_row = |byte: u8| Bits::from_ne_bytes([byte; 16]);
        let even_rows = Bits::MAX / 0x0101;
        let in_odd_cols = if self.colour() == 1 { even_rows } else { !even_rows };
        // The knights moved one bit left, not at all, and one bit right, as a tile to that side
        // sees them. A bit is two columns wide.
        let left = |by: u32| (from & each_row(0xff >> by)) << by;
        let right = |by: u32| (from & each_row(0xff << by)) >> by;
        let sides = [[left(3), left(4), left(5)], [right(5), right(4), right(3)]];
        let [(up_left, down_left), (up_right, down_right)] = sides.map(|[back, stay, ahead]| {
            let one_across = stay | ahead & in_odd_cols | back & !in_odd_cols;
            let two_across = back | ahead;
            // One column across goes with two rows up or down, and two with one. The tiles above
            // and below add 8 rows to that.
            let up = one_across << 48 | one_across << 80 | two_across << 56 | two_across << 72;
            let down = one_across >> 48 | one_across >> 80 | two_across >> 56 | two_across >> 72;
            (up, down)
        });
        [up_left, up_right, down_left, down_right]
    }

    fn colour(self) -> u32 {
        u32::from(self.row & 1 == 1)
    }

    fn offset_of(self, square: Square) -> (i64, i64) {
        (square.row() - 8 * self.row, square.col() - 8 * self.col)
    }
}

const fn offset_of_bit(bit: u32, colour: u32) -> (u32, u32) {
    let row = bit / 8;
    (row, 2 * (bit % 8) + (row + colour) % 2)
}

/// Parallel lines across a tile, numbered from 0. Entry `n` holds the squares before line `n`.
struct Lines([Bits; 32]);

/// For each colour: its rows, columns, rising diagonals and falling diagonals.
static LINES: [[Lines; 4]; 2] = [Lines::all(0), Lines::all(1)];

impl Lines {
    const fn all(colour: u32) -> [Self; 4] {
        let mut all = [const { Self([0; 32]) }; 4];
        let mut bit = 0;
        while bit < Bits::BITS {
            let (row, col) = offset_of_bit(bit, colour);
            all[0].add(bit, row);
            all[1].add(bit, col);
            all[2].add(bit, row + col);
            all[3].add(bit, 15 + row - col);
            bit += 1;
        }
        all
    }

    const fn add(&mut self, bit: u32, mut line: u32) {
        while line < 31 {
            line += 1;
            self.0[line as usize] |= 1 << bit;
        }
    }

    fn between(&self, first: i64, last: i64) -> Bits {
        let before = |line: i64| self.0[usize::try_from(line.min(31)).unwrap_or(0)];
        before(last + 1) & !before(first)
    }
}

/// Numbers the tiles of a finite board, row after row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    per_row: i64,
    /// How many numbers there are, saturating.
    pub count: usize,
}

impl Numbering {
    pub fn new(extent: Extent) -> Self {
        let Extent::Finite { rows, cols } = extent else {
            return Self { per_row: 0, count: usize::MAX };
        };
        // The first tiles start 8 squares before the board does.
        let (rows, per_row) = ((rows + 15) / 8, (cols + 23) / 16);
        Self { per_row, count: Extent::Finite { rows, cols: per_row }.area() }
    }

    pub fn of(self, place: Place) -> usize {
        let number = (place.row + 1) * self.per_row + ((place.col + 1) >> 1);
        usize::try_from(number).expect("the tile is on the board")
    }
}

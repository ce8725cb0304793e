//! A bitboard: a board of at most 8 × 8 squares, searched in one `u64`. A square is bit
//! `8 * row + col`.

use crate::engine::geometry::{Extent, Square};

const SIDE: i64 = 8;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << (SIDE - 1);

/// What one search costs.
pub const STEPS: usize = 2;

/// The free squares.
#[derive(Clone, Copy, Debug)]
pub struct Chessboard(u64);

impl Chessboard {
    /// `None` if the board is too large.
    pub fn open(extent: Extent) -> Option<Self> {
        let Extent::Finite { rows: rows @ ..=SIDE, cols: cols @ ..=SIDE } = extent else {
            return None;
        };
        let first_col = FILE_A >> (SIDE * (SIDE - rows));
        let first_row = u64::from(u8::MAX) >> (SIDE - cols);
        // The product is a copy of the first row at each square of the first column.
        Some(Self(first_col * first_row))
    }

    pub fn obstruct(&mut self, square: Square) {
        self.0 &= !bit(square);
    }

    pub fn clear(&mut self, square: Square) {
        self.0 |= bit(square);
    }

    /// The ends count as free.
    pub fn distance(self, start: Square, target: Square) -> Option<i64> {
        let mut unseen = self.0 | bit(target);
        let mut layer = bit(start);
        let mut moves = 0;
        while layer & bit(target) == 0 {
            unseen &= !layer;
            layer = knight_moves(layer) & unseen;
            if layer == 0 {
                return None;
            }
            moves += 1;
        }
        Some(moves)
    }
}

fn knight_moves(from: u64) -> u64 {
    let west = |squares: u64| (squares & !FILE_A) >> 1;
    let east = |squares: u64| (squares & !FILE_H) << 1;
    let up_or_down = |squares: u64, rows: i64| squares << (SIDE * rows) | squares >> (SIDE * rows);
    let one_across = west(from) | east(from);
    let two_across = west(west(from)) | east(east(from));
    up_or_down(one_across, 2) | up_or_down(two_across, 1)
}

fn bit(square: Square) -> u64 {
    debug_assert!(Extent::Finite { rows: SIDE, cols: SIDE }.contains(square));
    1 << (SIDE * square.row() + square.col())
}

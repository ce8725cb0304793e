//! A board of at most 8 × 8 squares, searched in one `u64`: bit `8 * row + col`.

use crate::engine::board::geometry::{Extent, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// What one search costs.
pub const STEPS: usize = 2;

/// The free squares.
#[derive(Clone, Copy, Debug)]
pub struct Chessboard(u64);

impl Chessboard {
    /// `None` if the board is too large.
    pub fn open(extent: Extent) -> Option<Self> {
        let Extent::Finite { rows: rows @ ..=8, cols: cols @ ..=8 } = extent else { return None };
        Some(Self((FILE_A >> (8 * (8 - rows))) * (0xff >> (8 - cols))))
    }

    pub fn obstruct(&mut self, square: Square) {
        self.0 &= !bit(square);
    }

    pub fn clear(&mut self, square: Square) {
        self.0 |= bit(square);
    }

    /// The ends count as free.
    pub fn distance(self, start: Square, target: Square) -> Option<i64> {
        let (mut unseen, mut layer, mut moves) = (self.0 | bit(target), bit(start), 0);
        while layer & bit(target) == 0 {
            unseen &= !layer;
            let (west, east) = ((layer & !FILE_A) >> 1, (layer & !FILE_H) << 1);
            let (one_across, two_across) =
                (west | east, (west & !FILE_A) >> 1 | (east & !FILE_H) << 1);
            layer =
                (one_across << 16 | one_across >> 16 | two_across << 8 | two_across >> 8) & unseen;
            if layer == 0 {
                return None;
            }
            moves += 1;
        }
        Some(moves)
    }
}

fn bit(square: Square) -> u64 {
    1 << (8 * square.row() + square.col())
}

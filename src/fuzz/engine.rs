//! The engine, and each of its methods, against the plain BFS.

use crate::engine::oracle::plain::Plain;
use crate::engine::oracle::{self, forced::Setting};

/// Reads the bytes as a piece, a board with blocked rectangles and a journey on it, and checks the answers.
pub fn check_engine(bytes: &[u8]) {
    let ([size, ends, walls @ ..], _) = bytes.as_chunks::<4>() else { return };
    // From long strips to squares, with at most 16,384 squares so that runs stay quick.
    let rows = 1 + i64::from(size[0]);
    let cols = 1 + i64::from(size[1]) % (16_384 / rows);
    let cell = |row, col| (i64::from(row) % rows, i64::from(col) % cols);
    let mut plain = Plain::open(rows, cols);
    // Half of the inputs are for the knight. The others have a leap of up to 15 by 15, and one of up
    // to 31 by 7, which may be too long to be moved by links.
    let leap = |byte: u8, base: u8| (i64::from(byte / base), i64::from(byte % base));
    let leaps = [leap(size[2], 16), leap(size[3], 8)].into_iter();
    let is_a_knight = size[2] % 2 == 0;
    if !is_a_knight {
        plain.leaps = leaps.filter(|&leap| leap != (0, 0)).collect();
    }
    for &[row, col, height, width] in walls.iter().take(64) {
        let (top, left) = cell(row, col);
        let block =
            Plain::open(i64::from(height).min(rows - top), i64::from(width).min(cols - left));
        plain.blocked.extend(block.cells().map(|(down, right)| (top + down, left + right)));
    }
    // The last eighth of the obstacles are pieces.
    plain.occupied = plain.blocked.split_off(plain.blocked.len() - plain.blocked.len() / 8);
    let (board, start) = (oracle::board_of(&plain), cell(ends[0], ends[1]));
    let target = cell(ends[2], ends[3]);
    oracle::check_journey(&plain, &board, start, target);
    Setting::new(&board, size[3] % 2 == 0).check_methods(&plain, start, target);
    oracle::check_reach(&plain, &board, start, 2);
    oracle::check_map(&plain, &board, start);
}

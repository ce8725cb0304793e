//! The engine, and each of its methods, against the plain BFS.

use crate::engine::referee::plain::Plain;
use crate::engine::referee::{self, forced};

/// Reads the bytes as a board with blocked rectangles and a journey on it, and checks the answers.
pub fn check_engine(bytes: &[u8]) {
    let ([size, ends, walls @ ..], _) = bytes.as_chunks::<4>() else { return };
    // From long strips to squares, with at most 16,384 squares so that runs stay quick.
    let rows = 1 + i64::from(size[0]);
    let cols = 1 + i64::from(size[1]) % (16_384 / rows);
    let cell = |row, col| (i64::from(row) % rows, i64::from(col) % cols);
    let mut plain = Plain::open(rows, cols);
    for &[row, col, height, width] in walls.iter().take(64) {
        let (top, left) = cell(row, col);
        let block =
            Plain::open(i64::from(height).min(rows - top), i64::from(width).min(cols - left));
        plain.blocked.extend(block.cells().map(|(down, right)| (top + down, left + right)));
    }
    let (board, start) = (referee::board_of(&plain), cell(ends[0], ends[1]));
    let target = cell(ends[2], ends[3]);
    referee::check_journey(&plain, &board, start, target);
    forced::check_methods(&plain, &board, start, target);
    referee::check_map(&plain, &board, start);
}

//! The engine, and each of its methods, against the plain BFS, among blocked rectangles.

#![no_main]

// The referee knows the engine by its published name.
extern crate self as knight_distance;

#[path = "../../src/engine/mod.rs"]
#[allow(dead_code, unused_imports, reason = "a target uses only part of it")]
mod engine;
#[path = "../methods/forced.rs"]
mod forced;
#[path = "../../src/meter.rs"]
#[allow(dead_code, reason = "a target uses only part of it")]
mod meter;
#[path = "../engine/plain.rs"]
mod plain;
#[path = "../engine/referee.rs"]
mod referee;

use engine::{Board, Path, Square};
use plain::Plain;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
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
});

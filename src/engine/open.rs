//! Distances on boards with nothing blocked, in constant time and memory.

use super::geometry::{Extent, Square};

/// A board of at most this many squares fits one bitboard, and is simply searched.
const SMALL_AREA: i64 = u128::BITS as i64;
/// On boards up to this wide the edges lengthen journeys anywhere, not just in corners.
const STRIP_WIDTH: i64 = 4;
/// The rows of a journey along a strip that are always searched, never skipped.
const STRIP_SEARCHED: i64 = 12;
/// No shortest path on a strip needs to stray this many rows past its ends.
const STRIP_MARGIN: i64 = 8;

pub(super) fn distance(extent: Extent, start: Square, target: Square) -> Option<i64> {
    let Extent::Finite { rows, cols } = extent else {
        return Some(without_edges(start, target));
    };
    if cols > rows {
        let upright = Extent::Finite { rows: cols, cols: rows };
        distance(upright, start.transposed(), target.transposed())
    } else if rows.saturating_mul(cols) <= SMALL_AREA {
        search_small(rows, cols, start, target)
    } else if cols <= STRIP_WIDTH {
        along_strip(rows, cols, start.min(target), start.max(target))
    } else {
        // With five squares each way, a long journey always has a best move that stays on the
        // board, and a short one has room to turn. The exception is a corner's diagonal
        // neighbour: both two-move routes to it leave the board.
        let is_corner = |square: Square| {
            [0, rows - 1].contains(&square.row()) && [0, cols - 1].contains(&square.col())
        };
        let cramped = gaps(start, target) == (1, 1) && (is_corner(start) || is_corner(target));
        Some(if cramped { 4 } else { without_edges(start, target) })
    }
}

/// The rows and columns between two squares, the larger first.
fn gaps(start: Square, target: Square) -> (i64, i64) {
    let (down, right) = ((start.row() - target.row()).abs(), (start.col() - target.col()).abs());
    (down.max(right), down.min(right))
}

/// The distance on the infinite board. A move covers at most 2 squares along one axis and 3 along
/// both, and always changes colour. The least count that allows for all three is attained,
/// except at two gaps that are too short to turn in.
fn without_edges(start: Square, target: Square) -> i64 {
    match gaps(start, target) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let at_least = ((long + 1) / 2).max((long + short + 2) / 3);
            at_least + (at_least + long + short) % 2
        }
    }
}

/// Within `STRIP_SEARCHED` rows, a search's front along a strip starts to repeat itself 4 rows
/// further on every 2 moves. Each layer follows from the ones before it, so it repeats for ever:
/// whole periods can be cut from the middle, and what is left fits a small board.
fn along_strip(rows: i64, cols: i64, upper: Square, lower: Square) -> Option<i64> {
    let periods = (lower.row() - upper.row() - STRIP_SEARCHED).max(0) / 4;
    let top = (upper.row() - STRIP_MARGIN).max(0);
    let bottom = (lower.row() + STRIP_MARGIN).min(rows - 1);
    let cut = top + 4 * periods;
    let upper = Square::new(upper.row() - top, upper.col());
    let lower = Square::new(lower.row() - cut, lower.col());
    Some(search_small(bottom - cut + 1, cols, upper, lower)? + 2 * periods)
}

/// Breadth-first search with a bit for each square, row after row.
fn search_small(rows: i64, cols: i64, start: Square, target: Square) -> Option<i64> {
    if cols == 1 {
        return (start == target).then_some(0);
    }
    let bit = |square: Square| 1_u128 << (square.row() * cols + square.col());
    let left = (0..rows).fold(0, |column, _| column << cols | 1_u128);
    let right = left << (cols - 1);
    let mut unseen = u128::MAX >> (SMALL_AREA - rows * cols);
    let (mut layer, mut moves) = (bit(start), 0);
    while layer & bit(target) == 0 {
        unseen &= !layer;
        let one_across = (layer & !left) >> 1 | (layer & !right) << 1;
        let two_across = (layer & !(left | left << 1)) >> 2 | (layer & !(right | right >> 1)) << 2;
        let two_down = one_across << (2 * cols) | one_across >> (2 * cols);
        layer = (two_down | two_across << cols | two_across >> cols) & unseen;
        if layer == 0 {
            return None;
        }
        moves += 1;
    }
    Some(moves)
}

//! Distances on boards with nothing blocked, in constant time and memory.

use crate::engine::board::geometry::{Extent, Square};

/// Some shortest path keeps within this many squares of the segment between its ends.
/// `docs/proof.md` shows that, and that the distances here are exact.
pub const STRAY: i64 = 3;

/// On boards up to this wide the edges lengthen journeys anywhere, not just in corners.
const STRIP_WIDTH: i64 = 4;
/// The rows of a journey along a strip that are always searched, never skipped.
const STRIP_SEARCHED: i64 = 12;
/// No shortest path on a strip needs to stray this many rows past its ends.
const STRIP_MARGIN: i64 = 8;
const STEPS_ON_A_STRIP: usize = 15;
const NEIGHBOURS_TRIED: usize = 4;

/// What one call of [`distance`] costs.
#[inline]
pub fn steps(extent: Extent) -> usize {
    if is_strip(extent) { STEPS_ON_A_STRIP } else { 1 }
}

/// What listing one move costs. It takes the distances of several neighbours.
pub fn steps_for_a_move(extent: Extent) -> usize {
    NEIGHBOURS_TRIED * steps(extent)
}

#[inline]
pub fn distance(extent: Extent, start: Square, target: Square) -> Option<i64> {
    match extent {
        Extent::Finite { rows, cols } if is_strip(extent) => {
            let [start, target] =
                [start, target].map(|at| if cols > rows { at.transposed() } else { at });
            along_strip(rows.max(cols), rows.min(cols), start.min(target), start.max(target))
        }
        // With five squares each way, a long journey always has a best move that stays on the
        // board, and a short one has room to turn. The exception is a corner's diagonal
        // neighbour: both two-move routes to it leave the board.
        _ if gaps(start, target) == (1, 1)
            && (extent.is_corner(start) || extent.is_corner(target)) =>
        {
            Some(4)
        }
        _ => Some(without_edges(start, target)),
    }
}

pub fn is_strip(extent: Extent) -> bool {
    matches!(extent, Extent::Finite { rows, cols } if rows.min(cols) <= STRIP_WIDTH)
}

/// Whether `square` is on the board, and so many `moves` from `target`.
pub fn is_at(extent: Extent, square: Square, moves: i64, target: Square) -> bool {
    extent.contains(square) && distance(extent, square, target) == Some(moves)
}

/// The square after `here` on the straight path, which keeps within [`STRAY`]. It leaves `left`
/// moves to go.
pub fn straight_step(
    extent: Extent,
    start: Square,
    target: Square,
    here: Square,
    left: i64,
) -> Option<Square> {
    let from_start = |at: Square| [at.row() - start.row(), at.col() - start.col()].map(i128::from);
    let [all_down, all_right] = from_start(target);
    here.knight_moves().filter(|&next| is_at(extent, next, left, target)).min_by_key(|&next| {
        let [down, right] = from_start(next);
        (down * all_right - right * all_down).abs()
    })
}

/// The distance across so many rows and columns, unrounded. A move covers at most 2 squares along
/// one axis, and 3 along both.
pub fn sixths_of_a_move(rows: i64, cols: i64) -> i64 {
    (3 * rows.max(cols)).max(2 * (rows + cols))
}

/// The rows and columns between two squares, the larger first.
fn gaps(start: Square, target: Square) -> (i64, i64) {
    let (down, right) = ((start.row() - target.row()).abs(), (start.col() - target.col()).abs());
    (down.max(right), down.min(right))
}

/// Every move changes colour. The least count that allows for that and covers the gaps is
/// attained, except at two gaps that are too short to turn in.
fn without_edges(start: Square, target: Square) -> i64 {
    match gaps(start, target) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let at_least = (sixths_of_a_move(long, short) + 5) / 6;
            at_least + ((at_least + long + short) & 1)
        }
    }
}

/// Within `STRIP_SEARCHED` rows, a search's front along a strip starts to repeat itself 4 rows
/// further on every 2 moves. Each layer follows from the ones before it, so it repeats for ever:
/// whole periods can be cut from the middle, and what is left fits a `u128`.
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
    let mut unseen = u128::MAX >> (i64::from(u128::BITS) - rows * cols);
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

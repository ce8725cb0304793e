//! The closed formula for the knight's distance on a board with no obstacles.

use super::strip;
use crate::engine::geometry::{Extent, Square};

/// Some shortest path keeps within this many squares of the segment between its ends.
/// `docs/proof.md` shows that, and that the distances here are exact.
pub const STRAY: i64 = 3;

/// What [`sixths_of_a_move`] counts for each move.
pub const SIXTHS: i64 = 6;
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
            strip::distance(rows, cols, start, target)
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
    extent.width() <= strip::WIDEST
}

/// Whether `square` is on the board, and exactly `moves` from `target`.
pub fn is_at(extent: Extent, square: Square, moves: i64, target: Square) -> bool {
    extent.contains(square) && distance(extent, square, target) == Some(moves)
}

/// The square after `here` on the straight path, which keeps within [`STRAY`]. From there,
/// `moves_left` remain.
pub fn straight_step(
    extent: Extent,
    start: Square,
    target: Square,
    here: Square,
    moves_left: i64,
) -> Option<Square> {
    let from_start = |at: Square| [at.row() - start.row(), at.col() - start.col()].map(i128::from);
    let [all_down, all_right] = from_start(target);
    here.knight_moves().filter(|&next| is_at(extent, next, moves_left, target)).min_by_key(
        |&next| {
            let [down, right] = from_start(next);
            (down * all_right - right * all_down).abs()
        },
    )
}

/// The distance across `rows` and `cols`, unrounded. A move covers at most 2 squares along one
/// axis, and 3 along both.
pub fn sixths_of_a_move(rows: i64, cols: i64) -> i64 {
    (3 * rows.max(cols)).max(2 * (rows + cols))
}

/// The rows and columns between two squares, the larger first.
fn gaps(start: Square, target: Square) -> (i64, i64) {
    let down = (start.row() - target.row()).abs();
    let right = (start.col() - target.col()).abs();
    (down.max(right), down.min(right))
}

/// The distance on the infinite board. Every move changes colour. The least count that allows for
/// that and covers the gaps is attained, except at two gaps that are too short to turn in.
fn without_edges(start: Square, target: Square) -> i64 {
    match gaps(start, target) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let at_least = (sixths_of_a_move(long, short) + SIXTHS - 1) / SIXTHS;
            let has_wrong_colour = (at_least + long + short) % 2 == 1;
            at_least + i64::from(has_wrong_colour)
        }
    }
}

//! A depth-first run at the goal that soon gives up. Among few obstacles it arrives in as many
//! steps as the journey has moves, where a wave covers an area.

use super::journey::Journey;
use crate::engine::board::Board;
use crate::engine::board::geometry::Square;

/// The moves of a knight whose goal lies mostly ahead and a little aside, the most promising first.
const MOVES: [(i64, i64); 8] =
    [(2, 1), (1, 2), (2, -1), (1, -2), (-1, 2), (-2, 1), (-1, -2), (-2, -1)];
/// The steps that a run can take back in a row.
const TRAIL: usize = 8;
/// Longer journeys are for the corridor, whose time doesn't grow with their length.
const LONGEST: i64 = 4096;

enum Run {
    Arrived,
    TriedEveryWay,
    GaveUp,
}

/// `None` if it gave up. An arrival is exact, since every shorter way was ruled out before it.
pub fn distance(board: &Board, Journey { start, target, at_least, .. }: Journey) -> Option<i64> {
    for moves in (at_least..=LONGEST).step_by(2).take(3) {
        let outcome = match run(board, start, target, moves) {
            // Runs fail near their goal, where there is the least choice.
            Run::GaveUp => run(board, target, start, moves),
            outcome => outcome,
        };
        match outcome {
            Run::Arrived => return Some(moves),
            Run::TriedEveryWay => {}
            Run::GaveUp => break,
        }
    }
    None
}

/// Looks for a way of exactly `moves`.
fn run(board: &Board, mut here: Square, goal: Square, moves: i64) -> Run {
    // The last squares that were left, each with the number of its moves that have been tried.
    let mut trail = [(here, 0); TRAIL];
    let (mut depth, mut deepest, mut left, mut tried, mut retreats) = (0, 0, moves, 0, 0);
    loop {
        if let Some((next, now_tried)) = step(board, here, goal, left - 1, tried) {
            if left == 1 {
                return Run::Arrived;
            }
            trail[depth % TRAIL] = (here, now_tried);
            (here, tried, depth, left) = (next, 0, depth + 1, left - 1);
            deepest = depth.max(deepest);
        } else if depth == 0 {
            return Run::TriedEveryWay;
        } else if depth + TRAIL == deepest || retreats > 8 + deepest / 2 {
            return Run::GaveUp;
        } else {
            (depth, left, retreats) = (depth - 1, left + 1, retreats + 1);
            (here, tried) = trail[depth % TRAIL];
        }
    }
}

/// The first move after those `tried` that lands within reach of the goal, with `left` to go.
#[inline]
fn step(
    board: &Board,
    here: Square,
    goal: Square,
    left: i64,
    tried: usize,
) -> Option<(Square, usize)> {
    let (down, right) = (goal.row() - here.row(), goal.col() - here.col());
    let is_steep = down.abs() > right.abs();
    let (long, short) = (down.abs().max(right.abs()), down.abs().min(right.abs()));
    (tried..MOVES.len()).find_map(|index| {
        let (ahead, aside) = MOVES[index];
        let (long, short) = ((long - ahead).abs(), (short - aside).abs());
        if long.max(short) > 2 * left || long + short > 3 * left {
            return None;
        }
        let (rows, cols) = if is_steep { (ahead, aside) } else { (aside, ahead) };
        let toward = |gap: i64, length: i64| if gap < 0 { -length } else { length };
        let next = Square::new(here.row() + toward(down, rows), here.col() + toward(right, cols));
        (left == 0 || board.is_free(next)).then_some((next, index + 1))
    })
}

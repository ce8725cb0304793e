//! The promise that a distance or a path among 1,000 obstacles is always answered.

mod library;
mod worst;

use knight_distance::{Board, Square};

const HUGE: i64 = 10_i64.pow(15);

fn blocked(mut board: Board, (start, target, cells): worst::Course) -> (Board, Square, Square) {
    for cell in cells {
        board.block(cell.into()).unwrap();
    }
    (board, start.into(), target.into())
}

#[test]
fn the_worst_fence_is_within_the_default_limits() {
    let (board, start, target) = blocked(Board::new(HUGE, HUGE).unwrap(), worst::fence(HUGE));
    assert_eq!(board.distance(start, target).unwrap(), Some((HUGE / 2 - 2).cast_unsigned()));
    let side = 190_000;
    let (board, start, target) = blocked(Board::new(side, side).unwrap(), worst::fence(side));
    assert_eq!(board.path(start, target).unwrap().unwrap().squares().len(), 94_999);
}

#[test]
fn the_worst_staircase_is_within_the_default_limits() {
    let (board, start, target) = blocked(Board::infinite(), worst::staircase(1_000_000_600));
    assert_eq!(board.distance(start, target).unwrap(), Some(1_000_000_600));
    let (board, start, target) = blocked(Board::infinite(), worst::staircase(100_000));
    assert_eq!(board.path(start, target).unwrap().unwrap().squares().len(), 100_001);
}

#[test]
fn a_long_straight_wall_between_near_ends_is_passed() {
    let wall = (-5000..5000).flat_map(|row| [(row, 50), (row, 51)]).collect();
    let (board, start, target) = blocked(Board::infinite(), ((0, 0), (0, 100), wall));
    assert_eq!(board.distance(start, target).unwrap(), Some(5002));
}

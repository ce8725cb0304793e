//! The promise that a distance among 1,000 obstacles is always answered.

mod worst;

use knight_distance::{Board, Square};

const HUGE: i64 = 10_i64.pow(15);

#[test]
fn the_worst_thousand_squares_are_within_the_default_limits() {
    let square = |(row, col)| Square::new(row, col);
    let (start, target, blocked) = worst::thousand(HUGE, 13);
    let mut board = Board::new(HUGE, HUGE).unwrap();
    for cell in blocked {
        board.block(square(cell)).unwrap();
    }
    let distance = board.distance(square(start), square(target)).unwrap();
    assert_eq!(distance, Some((HUGE / 2 - 2).cast_unsigned()));
}

//! Each method of the engine on its own.

use fastrand::Rng;

use super::hostile::Course;
use crate::engine::allowance::Allowance;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::meter::Meter;
use crate::engine::methods::dash::Dash;
use crate::engine::methods::journey::Journey;
use crate::engine::methods::line_of_sight;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, forced, square};
use crate::engine::{Board, Square};

/// Each method must answer once in this many rounds, at least. The courses are hard on purpose.
const ROUNDS_FOR_AN_ANSWER: usize = 100;

fn check_hostile(seed: u64, rounds: usize, mut size: impl FnMut(&mut Rng) -> Cell) {
    let rng = &mut Rng::with_seed(seed);
    let mut checked = Vec::new();
    let mut has_chessboards = false;
    for round in 0..rounds {
        let (rows, cols) = size(rng);
        let Course { plain, start, target } = Course::hostile(rng, rows, cols).turned(round % 8);
        let board = board_of(&plain);
        has_chessboards |= board.chessboard.is_some();
        checked.extend(forced::check_methods(&plain, &board, start, target));
    }
    // A method that always gave up would pass every check above.
    for &(name, _) in forced::methods_of(&Board::infinite()) {
        let count = checked.iter().filter(|&&checked| checked == name).count();
        let can_run = name != "chessboard" || has_chessboards;
        assert!(
            count >= rounds / ROUNDS_FOR_AN_ANSWER || !can_run,
            "{name} answered {count} times"
        );
    }
}

#[test]
fn chessboards() {
    check_hostile(1, 20_000, |rng| (rng.i64(1..=8), rng.i64(1..=8)));
}

#[test]
fn strips_1_to_6_wide() {
    check_hostile(2, 12_000, |rng| (rng.i64(1..=6), rng.i64(10..200)));
}

#[test]
fn boards_a_little_wider_than_the_corridor() {
    check_hostile(3, 3_000, |rng| (rng.i64(5..70), rng.i64(20..150)));
}

#[test]
fn boards_on_which_the_corridor_must_widen() {
    check_hostile(4, 600, |rng| (rng.i64(120..260), rng.i64(150..320)));
}

/// Crossing a thin fence costs two moves, and going around it nothing, so a corridor that is too
/// narrow has a real path that isn't shortest. A divider along the line keeps one first move
/// behind the fence, where only `next` shows whether the way around was found.
#[test]
fn fences_that_reach_past_the_corridor() {
    for (height, has_divider) in
        (10..60).step_by(3).flat_map(|height| [(height, false), (height, true)])
    {
        let mut plain = Plain::open(141, 201);
        let below = if has_divider { 0 } else { height };
        plain.blocked.extend((70 - height..=70 + below).map(|row| (row, 100)));
        plain.blocked.extend((1..200).filter(|_| has_divider).map(|col| (70, col)));
        forced::check_methods(&plain, &board_of(&plain), (70, 0), (70, 200));
    }
}

#[test]
fn the_dash_arrives_past_an_obstacle_and_with_a_detour() {
    let board = board_of(&Plain { blocked: vec![(1, 2)], ..Plain::open(100, 100) });
    for (target, at_least, moves) in [((90, 90), 60, 60), ((40, 80), 40, 42)] {
        let journey = Journey {
            start: Square::new(0, 0),
            target: square(target),
            at_least,
            list_up_to: None,
        };
        assert_eq!(
            Dash::new(journey, Allowance::unlimited()).finish(&board, &mut Meter::default()),
            Ok(Some(moves))
        );
    }
}

#[test]
fn the_line_of_sight_sees_an_obstacle_only_near_the_line() {
    for (row, moves) in [(46, Some(50)), (47, None), (53, None), (54, Some(50))] {
        let board = board_of(&Plain { blocked: vec![(row, 50)], ..Plain::open(101, 101) });
        let journey = forced::journey(&board, square((50, 0)), square((50, 100))).unwrap();
        let seen = line_of_sight::distance(
            &mut ObstacleIndex::new(&board),
            journey,
            &mut Meter::default(),
        );
        assert_eq!(seen, Ok(moves), "row {row}");
    }
}

//! Each method of the engine on its own.

use fastrand::Rng;

use super::hostile::Course;
use crate::engine::methods::journey::Journey;
use crate::engine::methods::{dash, open};
use crate::engine::referee::plain::{Cell, Plain};
use crate::engine::referee::{board_of, forced, square};
use crate::engine::{Extent, Square};

fn check_hostile(seed: u64, rounds: usize, mut size: impl FnMut(&mut Rng) -> Cell) {
    let rng = &mut Rng::with_seed(seed);
    for round in 0..rounds {
        let (rows, cols) = size(rng);
        let Course { plain, start, target } = Course::hostile(rng, rows, cols).turned(round % 8);
        forced::check_methods(&plain, &board_of(&plain), start, target);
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

/// Crossing a thin fence costs two moves, and going round it nothing, so a corridor that is too
/// narrow has a real path that isn't shortest. A divider along the line keeps one first move
/// behind the fence, where only `next` shows whether the way round was found.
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
        assert_eq!(dash::distance(&board, journey), Some(moves));
    }
}

/// Whether a square is within `STRAY` rows and columns of some point of the segment.
fn is_near_segment(start: Square, target: Square, at: Square) -> bool {
    let from_start = |to: Square| (to.row() - start.row(), to.col() - start.col());
    let ((down, right), (row, col)) = (from_start(target), from_start(at));
    let is_within =
        |at: i64, end: i64| (end.min(0) - open::STRAY..=end.max(0) + open::STRAY).contains(&at);
    is_within(row, down)
        && is_within(col, right)
        && (row * right - col * down).abs() <= open::STRAY * (down.abs() + right.abs())
}

fn check_straight_path(extent: Extent, start: Square, target: Square) {
    let mut here = start;
    for left in (0..open::distance(extent, start, target).unwrap_or(0)).rev() {
        here = open::straight_step(extent, start, target, here, left).unwrap();
        assert!(
            is_near_segment(start, target, here),
            "{here:?}, {start:?} to {target:?}, {extent:?}"
        );
    }
}

/// The corridor's argument rests on this.
#[test]
fn a_straight_path_keeps_near_its_segment() {
    for (rows, cols) in
        [(2, 40), (3, 3), (3, 40), (4, 4), (4, 40), (5, 5), (5, 40), (6, 30), (7, 7), (20, 20)]
    {
        let plain = Plain::open(rows, cols);
        for (start, target) in
            plain.cells().flat_map(|start| plain.cells().map(move |to| (start, to)))
        {
            check_straight_path(Extent::Finite { rows, cols }, square(start), square(target));
        }
    }
    for (row, col) in Plain::open(201, 201).cells() {
        check_straight_path(Extent::Infinite, Square::new(100, 100), Square::new(row, col));
    }
    let mut rng = Rng::with_seed(5);
    for _ in 0..2_000 {
        let (rows, cols) = (rng.i64(2..3000), rng.i64(2..3000));
        let mut along = |side| [0, 1, side - 2, side - 1, rng.i64(0..side)][rng.usize(..5)];
        let [start, target] = [(); 2].map(|()| Square::new(along(rows), along(cols)));
        check_straight_path(Extent::Finite { rows, cols }, start, target);
    }
}

//! Other pieces on boards with no obstacles.

use fastrand::Rng;

use super::{CORNER, ONE_STEP, ZEBRA, longest_of, piece_within, small_pieces, with_leaps};
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, check_journey, square};
use crate::engine::tests::HUGE;
use crate::engine::tests::costs::steps_within;
use crate::engine::{Board, Square};

/// Some shortest path keeps within this many leaps of the line between its ends. That follows from
/// the Steinitz lemma.
const MARGIN_IN_LEAPS: i64 = 4;
/// The promise for finite boards covers leaps of this length, and sides of this many leaps.
const LONGEST_PROMISED_LEAP: i64 = 10;
const LEAPS_IN_A_SIDE: i64 = 4;

/// Checks the distance of each offset on the infinite board. No offset may be negative.
fn check_offsets(leaps: &[Cell], offsets: &[Cell]) {
    let margin = MARGIN_IN_LEAPS * longest_of(leaps);
    let side = |of: fn(&Cell) -> i64| offsets.iter().map(of).max().unwrap() + 2 * margin + 1;
    let plain = Plain { leaps: leaps.to_vec(), ..Plain::open(side(|at| at.0), side(|at| at.1)) };
    let distance = plain.distances((margin, margin));
    let board = with_leaps(Board::infinite(), leaps);
    for (nth, &(down, right)) in offsets.iter().enumerate() {
        let images = [(down, right), (-right, down), (-down, -right), (down, -right)];
        assert_eq!(
            board.distance(CORNER, square(images[nth % images.len()])).unwrap(),
            distance((margin + down, margin + right)),
            "{leaps:?} to {down}, {right}"
        );
    }
}

/// A number along a side, which is often at one of its ends or near it.
fn along(rng: &mut Rng, side: i64) -> i64 {
    let near_the_edge = rng.i64(0..side.min(12));
    let anywhere = rng.i64(0..side);
    rng.choice([0, side - 1, near_the_edge, side - 1 - near_the_edge, anywhere]).unwrap()
}

#[test]
fn every_small_piece_to_every_near_square() {
    let offsets: Vec<_> = Plain::open(30, 30).cells().collect();
    for leaps in small_pieces(5) {
        check_offsets(&leaps, &offsets);
    }
}

#[test]
fn seeded_pieces_anywhere_and_almost_along_each_move() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..240 {
        let longest = if round % 40 == 0 { 100 } else { [6, 12, 25][round % 3] };
        let leaps = piece_within(rng, longest);
        let far = 150 + longest;
        let mut offsets: Vec<_> = (0..15).map(|_| (rng.i64(0..far), rng.i64(0..far))).collect();
        for _ in 0..15 {
            let (down, right) = *rng.choice(&leaps).unwrap();
            let times = rng.i64(0..=far / down.max(right));
            let mut near = |at: i64| (at * times + rng.i64(-2..=2)).abs();
            offsets.push((near(down), near(right)));
        }
        check_offsets(&leaps, &offsets);
    }
}

#[test]
fn ends_in_corners_and_along_edges_of_narrow_boards() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..1_000 {
        let leaps = piece_within(rng, LONGEST_PROMISED_LEAP);
        let rows = rng.i64(1..=LEAPS_IN_A_SIDE + 1) * longest_of(&leaps) + rng.i64(0..2);
        let plain = Plain { leaps, ..Plain::open(rows, rng.i64(rows..400)) };
        let [start, target] = [(); 2].map(|()| (along(rng, plain.rows), along(rng, plain.cols)));
        check_journey(&plain, &board_of(&plain), start, target);
    }
}

/// This looks for the worst case of the promise. The steps are about 10 ms.
#[test]
fn a_finite_board_four_leaps_wide_is_crossed_in_steps_that_ignore_the_distance() {
    const MOST_STEPS: usize = 1_000_000;
    let rng = &mut Rng::with_seed(3);
    for _ in 0..3_000 {
        let leaps = piece_within(rng, LONGEST_PROMISED_LEAP);
        let narrowest = LEAPS_IN_A_SIDE * longest_of(&leaps);
        let mut side = || rng.choice([narrowest, narrowest + 1, 1000, 10_000_000, HUGE]).unwrap();
        let (rows, cols) = (side(), side());
        let board = with_leaps(Board::new(rows, cols).unwrap(), &leaps);
        for _ in 0..10 {
            let start = (along(rng, rows), along(rng, cols));
            let mut target = (along(rng, rows), along(rng, cols));
            if rng.bool() {
                // This target lies almost along one move from the start, as far as the board allows.
                let moves = &board.piece.moves().all;
                let (down, right) = *rng.choice(moves).unwrap();
                let room = |at: i64, step: i64, side: i64| match step {
                    0 => HUGE,
                    1.. => (side - 1 - at) / step,
                    _ => at / -step,
                };
                let times = room(start.0, down, rows).min(room(start.1, right, cols));
                let mut near = |at: i64, side: i64| (at + rng.i64(-3..=3)).clamp(0, side - 1);
                target = (near(start.0 + times * down, rows), near(start.1 + times * right, cols));
            }
            let steps = steps_within(MOST_STEPS, |solver| {
                solver.distance(&board, square(start), square(target)).ok().map(drop)
            });
            assert!(steps.is_some(), "{leaps:?}, {start:?} to {target:?} on {rows} x {cols}");
        }
    }
}

/// The steps of a distance on the infinite board, which must be at most `most`.
fn check_steps(leaps: &[Cell], target: Cell, most: usize) {
    let board = with_leaps(Board::infinite(), leaps);
    let steps =
        steps_within(most, |solver| solver.distance(&board, CORNER, square(target)).ok().map(drop));
    assert!(steps.is_some(), "{leaps:?} to {target:?}");
}

/// This looks for the worst case of the promise. Long leaps that are nearly alike are the hardest,
/// since many sums of them make nearly the same progress.
#[test]
fn leaps_of_up_to_100_cross_the_infinite_board_in_steps_that_ignore_the_distance() {
    const MOST_STEPS: usize = 300_000_000;
    let rng = &mut Rng::with_seed(4);
    for round in 0..90 {
        let mut long_leap = |_| {
            let short_sides = [rng.i64(0..=100), rng.i64(95..=100), rng.i64(0..3)];
            (rng.i64(97..=100), rng.choice(short_sides).unwrap())
        };
        let leaps: Vec<_> = (0..[1, 2, 8][round % 3]).map(&mut long_leap).collect();
        let (down, right) = leaps[0];
        let times = rng.choice([0, 3, 1000, HUGE / 200]).unwrap();
        let spread = rng.choice([2, 200, HUGE / 2]).unwrap();
        let target = [down, right].map(|step| step * times + rng.i64(-spread..=spread));
        check_steps(&leaps, target.into(), MOST_STEPS);
    }
    // The exact search alone is far too slow for these. The first needs the relaxed search, and the
    // second needs the band.
    check_steps(&[(199, 200), (200, 197)], (HUGE / 17, HUGE / 3), MOST_STEPS / 20);
    check_steps(&[(98, 100), (99, 100)], (4388, 1869), MOST_STEPS);
}

#[test]
fn published_values_far_from_the_origin_are_reproduced() {
    const BILLION: i64 = 1_000_000_000;
    for (leap, target, moves) in [
        // The formulas of OEIS A018840 and A018841: a zebra's moves to (n, 0) and to (n, n).
        (ZEBRA, (100_001, 0), 33_335),
        (ZEBRA, (HUGE, 0), 333_333_333_333_334),
        (ZEBRA, (100_001, 100_001), 40_002),
        (ZEBRA, (HUGE, HUGE), 400_000_000_000_000),
        // These are the taxicab distance, in steps of one and of three.
        (ONE_STEP, (BILLION, BILLION + 7), 2_000_000_007),
        ((0, 3), (3 * BILLION, 6 * BILLION), 3_000_000_000),
        ((99, 100), (1, 0), 199),
    ] {
        let board = with_leaps(Board::infinite(), &[leap]);
        assert_eq!(board.distance(CORNER, square(target)).unwrap(), Some(moves), "{leap:?}");
    }
    let board = with_leaps(Board::new(1_000_000, 1_000_000).unwrap(), &[ONE_STEP]);
    assert_eq!(board.distance(CORNER, Square::new(999_999, 999_999)).unwrap(), Some(1_999_998));
}

//! Each test needs one mechanism of the engine: without it, its work takes too many steps. The
//! table in `docs/how-it-works.md` says how many. Delete a mechanism if its test passes without it.

use fastrand::Rng;

use super::HUGE;
use super::blocked::with_blocked;
use super::costs::{anywhere, steps_within};
use super::leapers::{KING, ONE_STEP, ZEBRA, with_leaps};
use crate::engine::oracle::plain::Cell;
use crate::engine::oracle::square;
use crate::engine::{Board, Square};

const KNIGHT: Cell = (1, 2);

type Ends = [Square; 2];

/// A square board with this many obstacles at random, and journeys between random squares of it.
fn noise(side: i64, obstacles: usize, leaps: &[Cell], journeys: usize) -> (Board, Vec<Ends>) {
    let rng = &mut Rng::with_seed(1);
    let mut board = with_leaps(Board::new(side, side).unwrap(), leaps);
    for _ in 0..obstacles {
        board.block(anywhere(rng, &board)).unwrap();
    }
    let ends = (0..journeys).map(|_| [anywhere(rng, &board), anywhere(rng, &board)]).collect();
    (board, ends)
}

/// One journey on the infinite board.
fn journey(leaps: &[Cell], blocked: &[Cell], target: Cell) -> (Board, Vec<Ends>) {
    let board = with_blocked(with_leaps(Board::infinite(), leaps), blocked.iter().copied());
    (board, vec![[(0, 0), target].map(square)])
}

/// Asks for the distances one by one.
#[track_caller]
fn check_distances((board, journeys): (Board, Vec<Ends>), most_steps: usize) {
    let steps = steps_within(most_steps, |solver| {
        let mut answer = |[start, target]: Ends| solver.distance(&board, start, target).ok();
        journeys.into_iter().try_for_each(|ends| answer(ends).map(drop))
    });
    assert!(steps.is_some(), "refused, or over {most_steps} steps");
}

/// Asks for the matrix of all starts and all targets.
#[track_caller]
fn check_matrix((board, journeys): (Board, Vec<Ends>), most_steps: usize) {
    let (starts, targets): (Vec<_>, Vec<_>) = journeys.into_iter().map(<(_, _)>::from).unzip();
    let steps =
        steps_within(most_steps, |solver| solver.matrix(&board, &starts, &targets).ok().map(drop));
    assert!(steps.is_some(), "refused, or over {most_steps} steps");
}

#[test]
fn the_chessboard() {
    check_distances(noise(8, 16, &[KNIGHT], 1000), 4_000);
}

#[test]
fn the_line_of_sight() {
    check_distances(noise(4096, 2, &KING, 1000), 60_000);
}

#[test]
fn the_k_d_tree() {
    check_matrix(noise(1_000_000, 1000, &[KNIGHT], 100), 2_500_000);
}

#[test]
fn the_dash() {
    check_distances(noise(1024, 50_000, &[KNIGHT], 100), 90_000);
}

#[test]
fn the_corridor() {
    check_distances(journey(&[KNIGHT], &[(1, 2)], (HUGE / 2, HUGE)), 4_000);
}

#[test]
fn the_plan_and_its_walk() {
    check_distances(noise(100_000, 0, &[(37, 100)], 100), 7_000_000);
}

#[test]
fn the_relaxed_search_for_a_plan() {
    check_distances(journey(&[(300, 301), (250, 310)], &[], (HUGE / 3, HUGE)), 5_000_000);
}

#[test]
fn the_tables() {
    check_distances(noise(HUGE, 0, &[(9, 10)], 1000), 20_000);
}

#[test]
fn the_depth_first_search() {
    check_distances(noise(1024, 50_000, &[ZEBRA], 100), 80_000);
}

#[test]
fn the_perimeter() {
    check_distances(journey(&[ONE_STEP], &[(999, 3000), (1000, 2999)], (1000, 3000)), 70_000);
}

#[test]
fn the_bound_of_the_bfs() {
    check_distances(noise(1024, 400_000, &KING, 100), 800_000);
}

#[test]
fn the_band_of_the_bfs() {
    check_distances(journey(&[(99, 100), (100, 100)], &[], (19_024, 19_525)), 110_000_000);
}

#[test]
fn the_floods_of_the_planner() {
    check_matrix(noise(256, 30_000, &[KNIGHT], 100), 1_000_000);
}

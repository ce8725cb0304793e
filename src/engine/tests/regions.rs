//! Boards on which a path must leave the box around its obstacles and ends.

use fastrand::Rng;

use super::costs::steps_within;
use super::planner::{check_matrix, pairs_of, solver};
use super::planner_costs::winding;
use crate::engine::limits::Limits;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, check_journey, forced::Setting, square};
use crate::engine::{Board, Square};

/// A box that is nearly solid, so that most paths go around it. Each edge of the board is from 0 to 40
/// squares away, so the box lies in every way on the tiles. The ends are at the box's rim.
fn solid_box(rng: &mut Rng) -> (Plain, Vec<Cell>) {
    let [above, left, below, right] =
        [(); 4].map(|()| [rng.i64(0..8), rng.i64(8..40)][rng.usize(..2)]);
    let (height, width) = (rng.i64(1..30), rng.i64(1..30));
    let mut plain = Plain::open(above + height + below, left + width + right);
    let holes = rng.choice([0.0, 0.1, 0.3]).unwrap();
    let mut rim = Vec::new();
    for (row, col) in Plain::open(height, width).cells() {
        let cell = (above + row, left + col);
        if rng.f64() >= holes {
            if rng.bool() { &mut plain.blocked } else { &mut plain.occupied }.push(cell);
        }
        if row.min(col).min(height - 1 - row).min(width - 1 - col) < 2 {
            rim.push(cell);
        }
    }
    (plain, (0..16).map(|_| *rng.choice(&rim).unwrap()).collect())
}

#[test]
fn journeys_round_a_solid_box_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1_500 {
        let (plain, ends) = solid_box(rng);
        let board = board_of(&plain);
        check_journey(&plain, &board, ends[0], ends[1]);
        Setting::new(&board, false).check_methods(&plain, ends[2], ends[3]);
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &ends[..4], &ends);
    }
}

/// A journey's own region ends near its cut, and the request's goes on along the strip.
#[test]
fn components_on_a_cut_strip_hold_for_ends_far_from_the_journey_that_found_them() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let mut plain = Plain::open(rng.i64(2..40), 1500);
        let cut = rng.i64(600..900);
        plain.blocked = plain.cells().filter(|&(_, col)| (cut..cut + 2).contains(&col)).collect();
        let mut end = |reach: i64| (rng.i64(0..plain.rows), cut + rng.i64(-reach..reach));
        let pairs = (0..40).map(|nth| (end(15 * nth + 15), end(15 * nth + 15)));
        let cases: Vec<_> =
            pairs.map(|(start, target)| (start, target, plain.distances(start)(target))).collect();
        let mut found = vec![Some(u64::MAX); cases.len()];
        let answer = &mut |index, moves| found[index] = moves;
        solver(&Limits::DEFAULT)
            .batch(&board_of(&plain), pairs_of(&cases), usize::MAX >> 8, answer)
            .unwrap();
        assert!(found.into_iter().eq(cases.iter().map(|case| case.2)), "{cases:?}");
    }
}

/// The maze has a door, so a flood would spill over the whole plane.
#[test]
fn a_maze_on_the_infinite_board_costs_what_it_does_on_a_small_one_and_needs_no_larger_limit() {
    const SIDE: i64 = 120;
    const AROUND: i64 = 16;
    let rng = &mut Rng::with_seed(3);
    let shifted = |(row, col): Cell, by: i64| square((row + by, col + by));
    let frame = Plain::open(SIDE + 4, SIDE + 4).cells().map(|(row, col)| (row - 2, col - 2));
    let is_outside = |&(row, col): &Cell| !(0..SIDE).contains(&row) || !(0..SIDE).contains(&col);
    let is_the_door = |&(row, col): &Cell| row < 0 && (3..7).contains(&col);
    let walls: Vec<_> = frame
        .filter(is_outside)
        .filter(|at| !is_the_door(at))
        .chain(winding(SIDE, 3).blocked)
        .collect();
    let ends: Vec<_> = (0..40).map(|_| (rng.i64(0..SIDE), rng.i64(0..SIDE))).collect();

    let small = Board::new(SIDE + 2 * AROUND, SIDE + 2 * AROUND).unwrap();
    let [small, infinite] =
        [(small, AROUND), (Board::infinite(), -1_000_000)].map(|(mut board, by)| {
            for &cell in &walls {
                board.block(shifted(cell, by)).unwrap();
            }
            let ends: Vec<Square> = ends.iter().map(|&cell| shifted(cell, by)).collect();
            let mut distances = Vec::new();
            let steps = steps_within(usize::MAX, |solver| {
                solver.limits.search_squares = (SIDE + 4).pow(2).try_into().unwrap();
                distances = solver.matrix(&board, &ends, &ends).unwrap();
                Some(())
            });
            (distances, steps.unwrap())
        });
    assert_eq!(infinite.0, small.0);
    assert!(infinite.1 < 2 * small.1, "{} steps against {}", infinite.1, small.1);
}

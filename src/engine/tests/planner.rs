//! Matrices and batches, with their floods and their components.

use std::ops::Range;

use fastrand::Rng;

use super::costs::steps_within;
use super::planner_costs::winding;
use super::questions::{crowded, ends, squares};
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{Expected, board_of, square};
use crate::engine::{Board, Failure, Pair, PairFailure, Path, Solver, Square};

pub fn solver(limits: &Limits) -> Solver<'static> {
    Solver::new(limits, Meter::default())
}

pub fn check_matrix(
    solver: &mut Solver,
    plain: &Plain,
    board: &Board,
    starts: &[Cell],
    targets: &[Cell],
) {
    let rows = starts.iter().map(|&start| plain.distances(start));
    let expected: Vec<_> = rows.flat_map(|row| targets.iter().copied().map(row)).collect();
    let found = solver.matrix(board, &squares(starts), &squares(targets)).unwrap();
    assert_eq!(found, expected, "{starts:?} to {targets:?} on {plain:?}");
}

#[test]
fn matrices_agree_with_the_plain_bfs_whichever_list_is_longer() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..2_000 {
        let (plain, board) = crowded(rng, [8, 60][round % 2]);
        let [starts, targets] = [(); 2].map(|()| {
            let count = rng.choice([0, 1, 3, 8, 9, 40]).unwrap();
            ends(rng, &plain, count)
        });
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &starts, &targets);
    }
}

#[test]
fn what_a_flood_does_not_reach_within_its_allowance_is_searched_pair_by_pair() {
    let rng = &mut Rng::with_seed(3);
    let mut plain = Plain::open(400, 400);
    plain.blocked = plain.cells().filter(|_| rng.f64() < 0.4).collect();
    // Each pair fits the limit, but a flood to all its goals would cover the whole board.
    let mut within = |count, range: Range<i64>| -> Vec<_> {
        (0..count).map(|_| (rng.i64(range.clone()), rng.i64(range.clone()))).collect()
    };
    let (few, many) = (within(3, 190..210), within(500, 0..400));
    let search_squares = 75 * 75;
    for (starts, targets) in [(&few, &many), (&many, &few)] {
        let solver = &mut solver(&Limits { search_squares, ..Limits::DEFAULT });
        check_matrix(solver, &plain, &board_of(&plain), starts, targets);
        assert!(solver.floods.contains(&false), "no flood met the limit");
    }
}

/// The walls make pairs costly, so each source floods. One end is walled in, and no flood finds it.
#[test]
fn the_default_limits_admit_the_promised_matrices() {
    let rng = &mut Rng::with_seed(4);
    for (side, starts, targets) in
        [(512, 1000, 1000), (1024, 200, 200), (4096, 1, 100_000), (4096, 100_000, 1)]
    {
        let mut plain = winding(side, side / 4);
        plain.blocked.extend([(1, 2), (2, 1)]);
        let [starts, targets] = [starts, targets].map(|count| {
            let mut list = vec![Square::new(0, 0); count];
            let others = usize::from(count > 1);
            list[others..].fill_with(|| Square::new(rng.i64(3..side), rng.i64(3..side)));
            list
        });
        let solver = &mut solver(&Limits::DEFAULT);
        let found = solver.matrix(&board_of(&plain), &starts, &targets).unwrap();
        assert!(found.contains(&None) && found.iter().any(Option::is_some));
        let sources = starts.len().min(targets.len());
        assert!(solver.floods.len() > sources * 9 / 10 && !solver.floods.contains(&false));
    }
}

/// Pairs are costly here, so floods answer most of them.
#[test]
fn matrices_on_mazes_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..20 {
        let mut plain = Plain::open(90, 90);
        plain.blocked = plain.cells().filter(|_| rng.f64() < 0.55).collect();
        plain.occupied = plain.cells().filter(|_| rng.f64() < 0.05).collect();
        let (starts, targets) = (ends(rng, &plain, 60), ends(rng, &plain, 150));
        let board = board_of(&plain);
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &starts, &targets);
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &targets, &starts);
    }
}

/// Rooms behind walls that are too thick to leap, except from a square in the wall. So an end in
/// a wall leads into several components. Some rooms have a hole in their wall.
fn rooms(rng: &mut Rng) -> Plain {
    let mut plain = Plain::open(rng.i64(60..130), rng.i64(60..130));
    let [height, width] = [(); 2].map(|()| rng.i64(25..70));
    let holes = rng.choice([0.0, 0.0, 0.004]).unwrap();
    for cell @ (row, col) in plain.cells() {
        let is_in_a_wall = row % height < 2 || col % width < 2;
        if is_in_a_wall && rng.f64() >= holes || rng.f64() < 0.1 {
            if rng.bool() { &mut plain.blocked } else { &mut plain.occupied }.push(cell);
        }
    }
    plain
}

/// The pairs of a batch, as many of whose ends are common as are not.
fn pairs_between(rng: &mut Rng, plain: &Plain) -> Vec<(Cell, Cell, Option<u64>)> {
    let hub_count = rng.choice([1, 3, 40]).unwrap();
    let (hubs, others) = (ends(rng, plain, hub_count), ends(rng, plain, 60));
    let from_hubs = hubs.iter().map(|&start| (start, &others));
    let to_hubs = others.iter().map(|&start| (start, &hubs));
    let mut pairs = Vec::new();
    for (start, targets) in from_hubs.chain(to_hubs) {
        let distance = plain.distances(start);
        let near = (start.0 + 1, start.1 + 2);
        let near = (near.0 < plain.rows && near.1 < plain.cols).then_some(near);
        let targets = targets.iter().copied().chain([start]).chain(near);
        pairs.extend(targets.map(|target| (start, target, distance(target))));
    }
    rng.shuffle(&mut pairs);
    pairs.truncate(rng.choice([30, 300, 3000]).unwrap());
    pairs
}

pub fn pairs_of(cases: &[(Cell, Cell, Option<u64>)]) -> impl Iterator<Item = Pair> + Clone {
    let cases = cases.iter().enumerate();
    cases.map(|(index, &(start, target, _))| Pair {
        start: square(start),
        target: square(target),
        index,
    })
}

#[test]
fn batches_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(8);
    for round in 0..300 {
        let plain = if round % 3 == 0 { crowded(rng, 60).0 } else { rooms(rng) };
        let cases = pairs_between(rng, &plain);
        let mut answers = vec![Vec::new(); cases.len()];
        let answer = &mut |index: usize, distance| answers[index].push(distance);
        let (solver, board) = (&mut solver(&Limits::DEFAULT), &board_of(&plain));
        solver.batch(board, pairs_of(&cases), cases.len(), answer).unwrap();
        for ((start, target, expected), found) in cases.into_iter().zip(answers) {
            assert_eq!(found, [expected], "{start:?} to {target:?} in round {round}");
        }
    }
}

#[test]
fn the_paths_of_a_batch_are_shortest_and_have_every_first_move() {
    let rng = &mut Rng::with_seed(9);
    let mut floods = 0;
    for round in 0..120 {
        let mut plain = if round % 3 == 0 { crowded(rng, 50).0 } else { rooms(rng) };
        let pieces: [&[Cell]; 4] = [&[(1, 2)], &[(1, 2)], &[(0, 1), (1, 1)], &[(2, 3)]];
        plain.leaps = pieces[round % pieces.len()].to_vec();
        let (solver, board) = (&mut solver(&Limits::DEFAULT), &board_of(&plain));
        let mut cases = pairs_between(rng, &plain);
        cases.truncate(150);
        let mut answered = 0;
        let check = &mut |index: usize, path: Option<Path>, _: &mut Meter| {
            let (start, target, _) = cases[index];
            Expected::new(&plain, start, target).check_path(path);
            assert_eq!(index, answered);
            answered += 1;
            Ok(())
        };
        solver.paths(board, pairs_of(&cases), cases.len(), check).unwrap();
        assert_eq!(answered, cases.len());
        floods += solver.floods.len();
    }
    assert!(floods > 100, "{floods}");
}

/// The pairs of a crowd in a maze that gathers on `targets` squares.
fn gathering(leaps: &[Cell], targets: usize) -> (Board, Vec<(Cell, Cell, Option<u64>)>) {
    let rng = &mut Rng::with_seed(10);
    let is_a_wall = |&(row, col): &Cell| row % 60 >= 58 && (col + row / 60 * 150) % 300 > 5;
    let blocked = Plain::open(300, 300).cells().filter(is_a_wall).collect();
    let plain = Plain { blocked, leaps: leaps.to_vec(), ..Plain::open(300, 300) };
    let pair = |nth: usize| {
        let (start, target) =
            ((rng.i64(0..300), rng.i64(0..300)), [(0, 9), (1, 20)][nth % targets]);
        (start, target, plain.distances(start)(target))
    };
    (board_of(&plain), (0..100).map(pair).collect())
}

#[test]
fn paths_to_one_target_cost_a_few_maps() {
    for leaps in [&[(1, 2)][..], &[(0, 1), (1, 1)]] {
        let (board, cases) = gathering(leaps, 1);
        let map = steps_within(usize::MAX, |solver| {
            solver.map(&board, &[square(cases[0].1)]).ok().map(drop)
        });
        let paths = steps_within(5 * map.unwrap(), |solver| {
            solver.paths(&board, pairs_of(&cases), cases.len(), &mut |_, _, _| Ok(())).ok()
        });
        assert!(paths.is_some(), "{leaps:?}");
    }
}

#[test]
fn shared_paths_meet_their_limit_at_the_same_query_as_single_ones() {
    let (board, cases) = gathering(&[(1, 2)], 2);
    for fitting in [3, 40, 99] {
        let moves: u64 = cases[..fitting].iter().filter_map(|case| case.2).sum();
        let limits = Limits { path_moves: moves.try_into().unwrap(), ..Limits::DEFAULT };
        let outcome = solver(&limits).paths(&board, pairs_of(&cases), 100, &mut |_, _, _| Ok(()));
        let PairFailure { index, error } = outcome.unwrap_err();
        assert_eq!((index, error), (fitting, Failure::PathTooLong(limits.path_moves)));
    }
}

#[test]
fn a_refusal_of_too_many_moves_costs_no_more_than_the_answer() {
    for leaps in [&[(1, 2)][..], &[(0, 1), (1, 1)]] {
        let (board, cases) = gathering(leaps, 1);
        let cases = cases.repeat(5);
        let all_moves: u64 = cases.iter().filter_map(|case| case.2).sum();
        let steps_with = |path_moves: u64| {
            let solver = &mut solver(&Limits {
                path_moves: path_moves.try_into().unwrap(),
                ..Limits::DEFAULT
            });
            let outcome =
                solver.paths(&board, pairs_of(&cases), cases.len(), &mut |_, _, _| Ok(()));
            assert_eq!(outcome.is_ok(), path_moves == all_moves);
            solver.meter.steps()
        };
        // An answer must also be written, which takes more than a step for each move.
        let answer = steps_with(all_moves) + usize::try_from(all_moves).unwrap();
        for limit in [all_moves / 10, all_moves / 2, all_moves - 1] {
            assert!(steps_with(limit) <= answer, "{leaps:?} with {limit} of {all_moves} moves");
        }
    }
}

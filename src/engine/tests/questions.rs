//! Captures, matrices and reaches.

use fastrand::Rng;

use crate::engine::referee::plain::{Cell, Plain};
use crate::engine::referee::{board_of, check_journey, check_map, square};
use crate::engine::{Board, Solver, Square};
use crate::limits::Limits;
use crate::meter::Meter;

/// A board with blocked and occupied squares, some of them both.
fn crowded(rng: &mut Rng, longest: i64) -> (Plain, Board) {
    let mut plain = Plain::open(rng.i64(1..=longest), rng.i64(1..=longest));
    let [walls, pieces] = [(); 2].map(|()| rng.choice([0.0, 0.002, 0.1, 0.35]).unwrap());
    plain.blocked = plain.cells().filter(|_| rng.f64() < walls).collect();
    plain.occupied = plain.cells().filter(|_| rng.f64() < pieces).collect();
    let board = board_of(&plain);
    (plain, board)
}

/// Obstacles come up often, however few they are.
fn ends(rng: &mut Rng, plain: &Plain, count: usize) -> Vec<Cell> {
    let end = |_| {
        let anywhere = (rng.i64(0..plain.rows), rng.i64(0..plain.cols));
        let obstacles = [&plain.blocked, &plain.occupied, &Vec::new()][rng.usize(..3)].clone();
        rng.choice(obstacles).unwrap_or(anywhere)
    };
    (0..count).map(end).collect()
}

fn squares(cells: &[Cell]) -> Vec<Square> {
    cells.iter().copied().map(square).collect()
}

fn solver(limits: &Limits) -> Solver<'static> {
    Solver::new(limits, Meter::default())
}

#[test]
fn captures_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..6_000 {
        let (plain, board) = crowded(rng, [8, 20, 8, 70][round % 4]);
        let [start, target] = ends(rng, &plain, 2)[..] else { unreachable!() };
        check_journey(&plain, &board, start, target);
        check_map(&plain, &board, start);
        crate::engine::referee::forced::check_methods(&plain, &board, start, target);
    }
}

fn check_matrix(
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
    plain.blocked = plain.cells().filter(|_| rng.u16(..500) == 0).collect();
    let (few, many) = (ends(rng, &plain, 3), ends(rng, &plain, 12));
    let search_squares = Limits::DEFAULT.search_squares.at(250 * 250);
    let limits = Limits { search_squares, ..Limits::DEFAULT };
    check_matrix(&mut solver(&limits), &plain, &board_of(&plain), &few, &many);
    check_matrix(&mut solver(&limits), &plain, &board_of(&plain), &many, &few);
}

/// One end is walled in, so that every flood covers the whole board.
#[test]
fn the_default_limits_admit_the_promised_matrices() {
    let rng = &mut Rng::with_seed(4);
    for (side, starts, targets) in
        [(512, 1000, 1000), (1024, 200, 200), (4096, 1, 100_000), (4096, 100_000, 1)]
    {
        let plain = Plain { blocked: vec![(1, 2), (2, 1)], ..Plain::open(side, side) };
        let [starts, targets] = [starts, targets].map(|count| {
            let mut list = vec![Square::new(0, 0); count];
            let others = usize::from(count > 1);
            list[others..].fill_with(|| Square::new(rng.i64(3..side), rng.i64(3..side)));
            list
        });
        let found = solver(&Limits::DEFAULT).matrix(&board_of(&plain), &starts, &targets).unwrap();
        assert!(found.contains(&None) && found[found.len() - 1].is_some());
    }
}

#[test]
fn reaches_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..3_000 {
        let (plain, board) = crowded(rng, [8, 50][round % 2]);
        let (start, most) = (ends(rng, &plain, 1)[0], rng.choice([0, 1, 2, 5, u64::MAX]).unwrap());
        let distances = plain.distances(start);
        let layer = |moves| {
            plain.cells().filter(|&cell| distances(cell) == Some(moves)).map(square).collect()
        };
        let expected: Vec<Vec<_>> =
            (0..=most).map(layer).take_while(|layer: &Vec<_>| !layer.is_empty()).collect();
        let found = board.reach(square(start), most).unwrap();
        assert_eq!(found, expected, "{most} from {start:?} on {plain:?}");
    }
}

#[test]
fn a_board_that_is_edited_in_any_order_agrees_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..600 {
        let side = [5, 8, 20, 200][round % 4];
        let mut plain = Plain::open(side, side);
        let mut board = board_of(&plain);
        let near_corner = |rng: &mut Rng| (rng.i64(0..5), rng.i64(0..5));
        for _ in 0..rng.usize(..60) {
            let cell = near_corner(rng);
            match rng.u8(..3) {
                0 => {
                    plain.blocked.push(cell);
                    board.block(square(cell)).unwrap();
                }
                1 => {
                    plain.occupied.push(cell);
                    board.occupy(square(cell)).unwrap();
                }
                _ => {
                    plain.blocked.retain(|&other| other != cell);
                    plain.occupied.retain(|&other| other != cell);
                    board.clear(square(cell)).unwrap();
                }
            }
        }
        let (start, target) = (near_corner(rng), near_corner(rng));
        check_journey(&plain, &board, start, target);
        check_map(&plain, &board, start);
    }
}

/// Each source gets as many floods as its pairs pay for, so most of these are filled by floods.
#[test]
fn matrices_on_mazes_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..40 {
        let mut plain = Plain::open(90, 90);
        plain.blocked = plain.cells().filter(|_| rng.f64() < 0.55).collect();
        plain.occupied = plain.cells().filter(|_| rng.f64() < 0.05).collect();
        let (starts, targets) = (ends(rng, &plain, 60), ends(rng, &plain, 150));
        let board = board_of(&plain);
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &starts, &targets);
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, &board, &targets, &starts);
    }
}

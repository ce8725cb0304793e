//! Journeys that are too long for the plain BFS, around obstacles.

use crate::Board;
use fastrand::Rng;

use super::HUGE;
use super::hostile::Course;
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;
use crate::engine::oracle::plain::{Cell, KNIGHT_MOVES, Plain};
use crate::engine::oracle::{board_of, square};
use crate::engine::{Error, Failure, Solver};

fn distance(board: &Board, start: Cell, target: Cell) -> Option<u64> {
    board.distance(square(start), square(target)).unwrap()
}

fn free_neighbours(plain: &Plain, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let cells = KNIGHT_MOVES.into_iter().map(move |(down, right)| (row + down, col + right));
    let is_on_board =
        |(row, col): &Cell| (0..plain.rows).contains(row) && (0..plain.cols).contains(col);
    cells.filter(is_on_board).filter(|cell| !plain.blocked.contains(cell))
}

#[test]
fn one_square_in_the_knights_own_direction_costs_two_moves() {
    let mut board = Board::infinite();
    board.block(square((1, 2))).unwrap();
    assert_eq!(distance(&board, (0, 0), (HUGE / 10, HUGE / 5)), Some(100_000_000_000_002));
    assert_eq!(distance(&board, (1, 2), (HUGE / 10, HUGE / 5)), Some(99_999_999_999_999));
    assert_eq!(distance(&board, (0, 0), (10_000, 10_000)), Some(6668));
    assert_eq!(distance(&board, (-HUGE, -HUGE), (HUGE, HUGE)), Some(1_333_333_333_333_334));
}

#[test]
fn distances_are_symmetric_and_one_more_than_the_nearest_free_neighbours() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..400 {
        let rows = [rng.i64(2..=6), rng.i64(7..100), rng.i64(1..=HUGE), HUGE][round % 4];
        let course = Course::hostile(rng, rows, HUGE);
        let Course { plain, start, target } = &course;
        let (board, case) = (board_of(plain), format!("{start:?} to {target:?} on {plain:?}"));
        let moves = distance(&board, *start, *target);

        let turned = course.turned(rng.usize(1..8));
        assert_eq!(
            distance(&board_of(&turned.plain), turned.start, turned.target),
            moves,
            "{case}"
        );
        if start != target && !plain.blocked.contains(target) {
            let nearest =
                free_neighbours(plain, *start).filter_map(|cell| distance(&board, cell, *target));
            assert_eq!(nearest.min().map(|moves| moves + 1), moves, "{case}");
            if !plain.blocked.contains(start) {
                assert_eq!(distance(&board, *target, *start), moves, "{case}");
            }
        }
    }
}

#[test]
fn long_paths_are_legal_and_have_all_their_first_moves() {
    let rng = &mut Rng::with_seed(7);
    for round in 0..40 {
        let rows = [rng.i64(2..=6), 50_000][round % 2];
        let Course { plain, start, target } =
            Course::hostile(rng, rows, 50_000).turned(round / 2 % 8);
        let board = board_of(&plain);
        let moves = distance(&board, start, target);
        let path = board.path(square(start), square(target)).unwrap();
        assert_eq!(path.as_ref().map(|path| path.squares().len() as u64 - 1), moves);
        let Some(path) = path else { continue };
        let cells: Vec<Cell> = path.squares().iter().map(|at| (at.row(), at.col())).collect();
        assert_eq!((cells[0], cells[cells.len() - 1]), (start, target));
        for step in cells.windows(2) {
            assert!(free_neighbours(&plain, step[0]).any(|cell| cell == step[1]), "{step:?}");
        }
        let is_nearer = |&cell: &Cell| distance(&board, cell, target).map(|left| left + 1) == moves;
        let first_moves: Vec<_> =
            free_neighbours(&plain, start).filter(is_nearer).map(square).collect();
        assert_eq!(path.first_moves(), first_moves);
    }
}

/// A wall two squares thick, across the middle of a journey along row 0.
fn walled(half_height: i64) -> Board {
    let mut board = Board::infinite();
    for (row, col) in Plain::open(2 * half_height, 2).cells() {
        board.block(square((row - half_height, col))).unwrap();
    }
    board
}

#[test]
fn a_wall_far_from_both_ends_costs_nothing() {
    assert_eq!(distance(&walled(5_000), (0, -HUGE), (0, HUGE)), Some(HUGE.cast_unsigned()));
}

#[test]
fn a_hopeless_search_is_an_error_and_not_unreachable() {
    let mut board = walled(20_000);
    for col in 1..3000 {
        board.block(square((0, col * 1000))).unwrap();
    }
    // The default limit is met too, but only after some seconds.
    let search_squares = 1 << 20;
    let mut solver = Solver::new(&Limits { search_squares, ..Limits::DEFAULT }, Meter::default());
    let error = solver.distance(&board, square((0, -HUGE)), square((0, HUGE))).unwrap_err();
    assert!(matches!(error, Failure::SearchTooLarge(_)) && Error(error).is_limit_exceeded());
}

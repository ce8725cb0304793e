//! Pieces other than the knight. Here, every question is asked of the plain BFS too.

mod costs;
mod far;
mod methods;
mod open;

use fastrand::Rng;

use super::HUGE;
use super::blocked::check_every_pair;
use super::planner::{check_matrix, pairs_of, solver};
use super::questions::{crowded, ends, squares};
use crate::engine::limits::Limits;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, check_journey, check_map, check_reach, square};
use crate::engine::{Board, Piece, Square};

pub const ZEBRA: Cell = (2, 3);
pub const ONE_STEP: Cell = (0, 1);
pub const KING: [Cell; 2] = [ONE_STEP, (1, 1)];
const CORNER: Square = Square::new(0, 0);

pub fn with_leaps(mut board: Board, leaps: &[Cell]) -> Board {
    board.set_leaps(leaps).unwrap();
    board
}

/// The squares just outside a board of this size, `thickness` deep.
fn frame_around(rows: i64, cols: i64, thickness: i64) -> impl Iterator<Item = Cell> {
    let with_the_frame = Plain::open(rows + 2 * thickness, cols + 2 * thickness).cells();
    let cells = with_the_frame.map(move |(row, col)| (row - thickness, col - thickness));
    cells.filter(move |(row, col)| !(0..rows).contains(row) || !(0..cols).contains(col))
}

/// Each leap up to a length, and each two of them.
fn small_pieces(longest: i64) -> Vec<Vec<Cell>> {
    let leaps: Vec<_> =
        (1..=longest).flat_map(|long| (0..=long).map(move |short| (short, long))).collect();
    let with_earlier_ones =
        |(nth, &leap)| leaps[..=nth].iter().map(move |&other| vec![leap, other]);
    leaps.iter().enumerate().flat_map(with_earlier_ones).collect()
}

/// Up to eight leaps, none longer than `longest`.
fn piece_within(rng: &mut Rng, longest: i64) -> Vec<Cell> {
    let count = rng.choice([1, 1, 1, 2, 2, 3, 8]).unwrap();
    (0..count).map(|_| (rng.i64(1..=longest), rng.i64(0..=longest))).collect()
}

fn longest_of(leaps: &[Cell]) -> i64 {
    leaps.iter().map(|&(one, other)| one.max(other)).max().unwrap()
}

fn any_piece(rng: &mut Rng) -> Vec<Cell> {
    let count = rng.choice([1, 1, 2, 3, 8]).unwrap();
    let mut number = |least| {
        let most = rng.choice([2, 4, 4, 20, 70]).unwrap();
        rng.i64(least..=most)
    };
    (0..count).map(|_| (number(1), number(0))).collect()
}

#[test]
fn every_small_piece_agrees_with_the_plain_bfs_on_every_small_open_board() {
    for leaps in small_pieces(3) {
        for (rows, cols) in Plain::open(5, 5).cells() {
            let plain = Plain { leaps: leaps.clone(), ..Plain::open(rows + 1, cols + 1) };
            check_every_pair(&plain);
        }
    }
}

#[test]
fn every_way_to_block_or_occupy_2_by_3_agrees_with_the_plain_bfs() {
    for leaps in small_pieces(2) {
        for pattern in 0..3_u32.pow(6) {
            let mut plain = Plain { leaps: leaps.clone(), ..Plain::open(2, 3) };
            for (cell, nth) in plain.cells().zip(0..) {
                [&mut Vec::new(), &mut plain.blocked, &mut plain.occupied]
                    [(pattern / 3_u32.pow(nth) % 3) as usize]
                    .push(cell);
            }
            check_every_pair(&plain);
        }
    }
}

#[test]
fn every_question_agrees_with_the_plain_bfs_on_boards_of_many_tiles() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..600 {
        let mut plain = crowded(rng, [12, 150, 40][round % 3]).0;
        if round % 3 == 2 {
            *rng.choice([&mut plain.rows, &mut plain.cols]).unwrap() += 600;
        }
        plain.leaps = any_piece(rng);
        let board = &board_of(&plain);
        let (starts, targets) = (ends(rng, &plain, 3), ends(rng, &plain, 25));
        check_journey(&plain, board, starts[0], targets[0]);
        check_map(&plain, board, starts[0]);
        check_reach(&plain, board, starts[1], rng.choice([0, 1, 4]).unwrap());
        check_matrix(&mut solver(&Limits::DEFAULT), &plain, board, &starts, &targets);

        let from_starts: Vec<_> = starts.iter().map(|&start| plain.distances(start)).collect();
        let nearest = |cell| from_starts.iter().filter_map(|distance| distance(cell)).min();
        let map = board.map_from(&squares(&starts)).unwrap();
        assert!(
            map.iter().eq(plain.cells().map(|cell| (square(cell), nearest(cell)))),
            "{plain:?}"
        );

        let from_the_last = plain.distances(starts[2]);
        let back = |start| plain.distances(start)(starts[2]);
        let mut cases: Vec<_> =
            targets.iter().map(|&target| (starts[2], target, from_the_last(target))).collect();
        cases.extend(targets[..3].iter().map(|&start| (start, starts[2], back(start))));
        let mut found = vec![Some(u64::MAX); cases.len()];
        let answer = &mut |index, moves| found[index] = moves;
        solver(&Limits::DEFAULT).batch(board, pairs_of(&cases), 0, answer).unwrap();
        assert!(found.into_iter().eq(cases.iter().map(|case| case.2)), "{plain:?}");
    }
}

/// The frame is too thick to leap, so the plain BFS on what is inside it is the truth.
#[test]
fn a_framed_board_is_the_same_anywhere_on_the_infinite_one() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..60 {
        let plain = Plain { leaps: rng.choice(small_pieces(3)).unwrap(), ..crowded(rng, 90).0 };
        let (down, right) =
            (rng.choice([-40, -HUGE + 5]).unwrap(), rng.choice([-30, HUGE - 99]).unwrap());
        let moved = |(row, col): Cell| square((row + down, col + right));
        let mut board = with_leaps(Board::infinite(), &plain.leaps);
        let frame = frame_around(plain.rows, plain.cols, 3);
        frame.chain(plain.blocked.clone()).for_each(|cell| board.block(moved(cell)).unwrap());
        for &cell in &plain.occupied {
            board.occupy(moved(cell)).unwrap();
        }
        let ends = ends(rng, &plain, 10);
        let distance = plain.distances(ends[0]);
        for &target in &ends {
            assert_eq!(
                board.distance(moved(ends[0]), moved(target)).unwrap(),
                distance(target),
                "{plain:?}"
            );
        }
    }
}

#[test]
fn a_way_is_ruled_out_exactly_if_a_search_in_the_open_never_finds_it() {
    const MIDDLE: i64 = 30;
    for leaps in small_pieces(6) {
        let piece = Piece::new(&leaps).unwrap();
        let plain = Plain { leaps, ..Plain::open(2 * MIDDLE + 1, 2 * MIDDLE + 1) };
        let distance = plain.distances((MIDDLE, MIDDLE));
        for cell in plain.cells() {
            assert_eq!(
                piece.moves().can_span((cell.0 - MIDDLE, cell.1 - MIDDLE)),
                distance(cell).is_some(),
                "{cell:?}, {plain:?}"
            );
        }
    }
}

#[test]
fn published_values_are_reproduced() {
    // HackerRank, "KnightL on a Chessboard": from corner to corner.
    for (side, leap, moves) in [
        (5, (1, 1), Some(4)),
        (5, (1, 4), Some(8)),
        (5, (4, 2), Some(4)),
        (5, (3, 3), None),
        (13, (1, 10), Some(20)),
        (13, (4, 9), Some(36)),
        (13, (4, 11), None),
    ] {
        let board = with_leaps(Board::new(side, side).unwrap(), &[leap]);
        assert_eq!(board.distance(CORNER, Square::new(side - 1, side - 1)).unwrap(), moves);
    }
    // OEIS A018840: a zebra's moves to (n, 0).
    let board = with_leaps(Board::infinite(), &[ZEBRA]);
    for (row, moves) in [(1, 5), (2, 4), (12, 4), (17, 7)] {
        assert_eq!(board.distance(CORNER, Square::new(row, 0)).unwrap(), Some(moves));
    }
}

#[test]
fn leaps_that_come_to_the_knights_get_its_methods_and_bad_ones_change_nothing() {
    let mut board = with_leaps(with_leaps(Board::infinite(), &[ZEBRA]), &[(2, 1), (1, 2)]);
    for bad in [&[][..], &[(0, 0)], &[(-1, 2)], &[(1, 10_001)], &[(1, 3); 9]] {
        assert!(!board.set_leaps(bad).unwrap_err().is_limit_exceeded());
    }
    // Only the knight's corridor gets past an obstacle on so long a line.
    board.block(Square::new(0, 1000)).unwrap();
    assert_eq!(board.distance(CORNER, Square::new(0, HUGE)).unwrap(), Some(HUGE as u64 / 2));
}

//! Boards with nothing blocked.

use crate::{Board, Square};
use fastrand::Rng;

use super::HUGE;
use crate::engine::oracle::plain::{KNIGHT_MOVES, Plain};
use crate::engine::oracle::{board_of, check_journey, check_map, square};

fn check_every_pair(rows: i64, cols: i64) {
    let plain = Plain::open(rows, cols);
    let board = board_of(&plain);
    for start in plain.cells() {
        let expected = plain.distances(start);
        for target in plain.cells() {
            let found = board.distance(square(start), square(target)).unwrap();
            assert_eq!(found, expected(target), "{start:?} to {target:?} on {rows} x {cols}");
        }
    }
}

#[test]
fn every_pair_on_every_board_up_to_14_by_14() {
    for (rows, cols) in Plain::open(14, 14).cells() {
        check_every_pair(rows + 1, cols + 1);
    }
}

/// The method changes past 4 wide, and a strip is searched in at most 128 squares.
#[test]
fn every_pair_on_strips_and_on_both_sides_of_each_change_of_method() {
    for width in 1..=11 {
        let longest_small = 128 / width;
        let long = if width <= 6 { 64..68 } else { 30..31 };
        for length in long.chain(longest_small..=longest_small + 4) {
            check_every_pair(width, length);
            check_every_pair(length, width);
        }
    }
}

#[test]
fn long_strips_keep_their_period() {
    for width in 2..=6 {
        let plain = Plain::open(width, 5_003);
        let board = board_of(&plain);
        for start in Plain::open(width, 4).cells() {
            let expected = plain.distances(start);
            for target in plain.cells() {
                let found = board.distance(square(start), square(target)).unwrap();
                assert_eq!(found, expected(target), "{start:?} to {target:?}, {width} wide");
            }
        }
    }
}

#[test]
fn the_infinite_board_matches_the_middle_of_a_large_one() {
    let expected = Plain::open(301, 301).distances((150, 150));
    for (row, col) in Plain::open(281, 281).cells() {
        let found = Board::infinite().distance(square((0, 0)), square((row - 140, col - 140)));
        assert_eq!(found.unwrap(), expected((row + 10, col + 10)));
    }
}

#[test]
fn paths_and_maps_match() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1_500 {
        let plain = Plain::open(rng.i64(1..=12), rng.i64(1..=70));
        let board = board_of(&plain);
        let [start, target] = [(); 2].map(|()| (rng.i64(0..plain.rows), rng.i64(0..plain.cols)));
        check_journey(&plain, &board, start, target);
        check_map(&plain, &board, start);
    }
}

/// The last property pins distances down: only the true ones fall by one toward a single 0.
#[test]
fn huge_boards_keep_symmetry_parity_and_the_nearest_neighbour_rule() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100_000 {
        let mut side = || [rng.i64(1..=6), rng.i64(1..=HUGE), HUGE][rng.usize(..3)];
        let (rows, cols) = (side(), side());
        let mut along = |side: i64| {
            let near_edge = rng.i64(0..side.min(20));
            [near_edge, side - 1 - near_edge, rng.i64(0..side)][rng.usize(..3)]
        };
        let (start, target) = ((along(rows), along(cols)), (along(rows), along(cols)));
        let case = format!("{start:?} to {target:?} on {rows} x {cols}");
        let board = Board::new(rows, cols).unwrap();
        let between = |from, to| board.distance(square(from), square(to)).unwrap();
        let distance = between(start, target);

        let mirrored = |(row, col)| (rows - 1 - row, col);
        assert_eq!(between(target, start), distance, "{case}");
        assert_eq!(between(mirrored(start), mirrored(target)), distance, "{case}");
        let colours = (start.0 + start.1 + target.0 + target.1).cast_unsigned();
        assert!(distance.is_none_or(|moves| moves % 2 == colours % 2), "{case}");
        let neighbours = KNIGHT_MOVES.iter().map(|(down, right)| (start.0 + down, start.1 + right));
        let neighbours =
            neighbours.filter(|&(row, col)| (0..rows).contains(&row) && (0..cols).contains(&col));
        let nearest = neighbours.filter_map(|cell| between(cell, target)).min();
        let expected = if start == target { Some(0) } else { nearest.map(|moves| moves + 1) };
        assert_eq!(distance, expected, "{case}");
    }
}

/// Along a strip, 4 more columns take 2 more moves. The plain BFS gives the first few thousand.
#[test]
fn huge_boards_have_these_very_distances() {
    let between = |board: Board, from, to| board.distance(square(from), square(to)).unwrap();
    let corner = (HUGE - 1, HUGE - 1);
    assert_eq!(between(Board::new(HUGE, HUGE).unwrap(), (0, 0), corner), Some(666_666_666_666_666));
    assert_eq!(between(Board::infinite(), (0, -HUGE), (0, HUGE)), Some(1_000_000_000_000_000));
    assert_eq!(
        between(Board::infinite(), (-HUGE, -HUGE), (HUGE, HUGE)),
        Some(1_333_333_333_333_334)
    );
    for width in 1..=6 {
        let near = Plain::open(width, 4000).distances((0, 0));
        for (row, back) in Plain::open(width, 4).cells() {
            let expected = near((row, 3999 - back)).map(|moves| moves + 499_999_999_998_000);
            let strip = Board::new(width, HUGE).unwrap();
            assert_eq!(between(strip, (0, 0), (row, HUGE - 1 - back)), expected, "{width} wide");
        }
    }
}

#[test]
fn the_longest_path_within_the_limit_is_listed() {
    let board = Board::new(HUGE, HUGE).unwrap();
    let path = board.path(square((0, 0)), square((0, 2_000_000))).unwrap().unwrap();
    assert_eq!(path.squares().len(), 1_000_001);
    assert!(board.path(square((0, 0)), square((1, 2_000_002))).unwrap_err().is_limit_exceeded());
}

#[test]
fn errors_name_the_bad_value() {
    let error = Board::new(8, 0).unwrap_err();
    assert_eq!(error.to_string(), "a side of a board is 1 to 10^15, not 0");
    assert!(!error.is_limit_exceeded());
    assert!(Board::new(HUGE + 1, 8).is_err());
    let error = Board::new(8, 8).unwrap().block(square((8, -1))).unwrap_err();
    assert_eq!(error.to_string(), "row 8, col -1 is off the board");
    let extreme = Square::new(i64::MIN, i64::MAX);
    assert!(!Board::infinite().distance(extreme, extreme).unwrap_err().is_limit_exceeded());
    assert!(Board::infinite().map(square((0, 0))).unwrap_err().is_limit_exceeded());
}

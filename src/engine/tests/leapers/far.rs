//! Journeys of other pieces that are too long for the plain BFS.

use fastrand::Rng;

use super::{CORNER, KING, ONE_STEP, ZEBRA, piece_within, with_leaps};
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::square;
use crate::engine::tests::blocked::with_blocked;
use crate::engine::{Board, Path, Square};

/// Each move is legal, and lands on a free square.
fn check_moves(board: &Board, leaps: &[Cell], path: &Path, ends: [Square; 2]) {
    let moves = Plain { leaps: leaps.to_vec(), ..Plain::open(1, 1) }.moves();
    assert_eq!([path.squares[0], path.squares[path.moves()]], ends);
    for pair in path.squares.windows(2) {
        let step = (pair[1].row() - pair[0].row(), pair[1].col() - pair[0].col());
        assert!(moves.contains(&step) && board.is_free(pair[1]), "{leaps:?} at {pair:?}");
    }
    assert!(path.first_moves.contains(&path.squares[1]));
}

#[test]
fn a_far_path_on_an_open_board_is_legal_and_as_long_as_its_distance() {
    const SIDE: i64 = 40_000;
    let rng = &mut Rng::with_seed(1);
    let mut paths = 0;
    for round in 0..150 {
        let leaps = piece_within(rng, 10);
        let rows = [SIDE, 40, SIDE][round % 3];
        let empty =
            if round % 3 == 2 { Board::infinite() } else { Board::new(rows, SIDE).unwrap() };
        let board = with_leaps(empty, &leaps);
        let target = Square::new(rng.i64(0..rows), SIDE - rng.i64(1..4));
        let path = board.path(CORNER, target).unwrap();
        let moves = path.as_ref().map(|path| path.moves() as u64);
        assert_eq!(board.distance(CORNER, target).unwrap(), moves, "{leaps:?} to {target:?}");
        if let Some(path) = path {
            check_moves(&board, &leaps, &path, [CORNER, target]);
            paths += 1;
        }
    }
    assert!(paths > 75, "only {paths} journeys have a path");
}

/// Away from the obstacles, each repeat of a direction adds the same moves. So the plain BFS on a
/// short copy of the journey gives the distance of the long one.
#[test]
fn a_journey_of_100_000_moves_passes_obstacles_at_both_ends() {
    const MARGIN: i64 = 25;
    const NEAR_MOVES: i64 = 60;
    const FAR_MOVES: i64 = 99_960;
    let directions: [(&[Cell], Cell, i64); 8] = [
        (&[ONE_STEP], (0, 1), 1),
        (&[ONE_STEP], (1, 1), 2),
        (&KING, (0, 1), 1),
        (&KING, (1, 1), 1),
        (&KING, (1, 2), 2),
        (&[ZEBRA], (2, 3), 1),
        (&[ZEBRA], (0, 6), 2),
        (&[ZEBRA], (5, 5), 2),
    ];
    let rng = &mut Rng::with_seed(2);
    for (leaps, (down, right), moves) in directions.into_iter().cycle().take(40) {
        let shapes = [(); 2].map(|()| {
            let around = Plain::open(7, 7).cells().map(|(row, col)| (row - 3, col - 3));
            around.filter(|&cell| cell != (0, 0) && rng.u8(..10) < 4).collect::<Vec<_>>()
        });
        let start = (MARGIN, MARGIN);
        let course = |length: i64| {
            let target = (MARGIN + down * length / moves, MARGIN + right * length / moves);
            let mut blocked = Vec::new();
            for (end, shape) in [start, target].into_iter().zip(&shapes) {
                blocked.extend(shape.iter().map(|&(row, col)| (end.0 + row, end.1 + col)));
            }
            (target, blocked)
        };
        let (target, blocked) = course(NEAR_MOVES);
        let open = Plain::open(target.0 + MARGIN, target.1 + MARGIN);
        let near = Plain { blocked, leaps: leaps.to_vec(), ..open }.distances(start)(target);
        let expected = near.map(|near| near + (FAR_MOVES - NEAR_MOVES) as u64);

        let (target, blocked) = course(FAR_MOVES);
        let board = with_blocked(with_leaps(Board::infinite(), leaps), blocked);
        let ends @ [start, target] = [start, target].map(square);
        assert_eq!(board.distance(start, target).unwrap(), expected, "{leaps:?}, {shapes:?}");
        let path = board.path(start, target).unwrap();
        assert_eq!(path.as_ref().map(|path| path.moves() as u64), expected);
        path.inspect(|path| check_moves(&board, leaps, path, ends));
    }
}

/// Where an offset is a multiple of a longest move, there is one shortest path. An obstacle
/// anywhere on it costs what it costs on a short journey.
#[test]
fn a_journey_of_100_000_moves_passes_obstacles_on_its_only_path() {
    for (leaps, (down, right)) in [(&[ONE_STEP][..], (0, 1)), (&KING, (1, 1)), (&[ZEBRA], (2, 3))] {
        let at = |moves: i64| (10 + down * moves, 10 + right * moves);
        let open = Plain::open(at(60).0 + 10, at(60).1 + 10);
        let plain = Plain { blocked: vec![at(20), at(30), at(40)], leaps: leaps.to_vec(), ..open };
        let detour = plain.distances(at(0))(at(60)).unwrap() - 60;

        let board =
            with_blocked(with_leaps(Board::infinite(), leaps), [20, 50_000, 99_980].map(at));
        let distance = board.distance(square(at(0)), square(at(100_000))).unwrap();
        assert_eq!(distance, Some(100_000 + detour), "{leaps:?}");
    }
}

/// No other path is that short, and none is one move longer, since each move changes colour.
#[test]
fn long_leaps_pass_an_obstacle_on_their_only_path_in_two_more_moves() {
    for leap @ (down, right) in [(9, 10), (17, 20), (37, 100), (99, 100)] {
        let at = |moves: i64| Square::new(down * moves, right * moves);
        for obstacle in [1, 50_000] {
            let mut board = with_leaps(Board::infinite(), &[leap]);
            board.block(at(obstacle)).unwrap();
            let path = board.path(CORNER, at(99_998)).unwrap().unwrap();
            assert_eq!(path.moves(), 100_000, "{leap:?}");
            check_moves(&board, &[leap], &path, [CORNER, at(99_998)]);
        }
    }
}

#[test]
fn journeys_that_are_hard_for_all_but_one_method_are_answered() {
    const NEAR_2048: [Cell; 4] = [(2047, 2048), (2040, 2049), (2041, 2050), (2045, 2052)];
    const NEAR_700: [Cell; 4] = [(700, 701), (699, 702), (698, 703), (697, 704)];
    let (large, infinite) = (|| Board::new(4096, 4096).unwrap(), Board::infinite);
    let pockets = [(0, 1), (1, 0), (1999, 6000), (2000, 5999), (0, 999), (-1, 1000)];
    let narrow = with_blocked(Board::new(10, 10_000_000).unwrap(), [(1, 5)]);
    let courses: [(Board, &[Cell], [Cell; 2], usize); _] = [
        (large(), &NEAR_2048, [(0, 0), (0, 1)], 683),
        (large(), &NEAR_700, [(2000, 2000), (2000, 2001)], 201),
        (infinite(), &[(100, 97), (98, 100)], [(0, 0), (-4513, 5037)], 65),
        (narrow, &[(10, 10), (9, 1), (9, 2)], [(0, 1_000_000), (0, 1_890_000)], 98_890),
        (with_blocked(infinite(), pockets), &[ONE_STEP], [(0, 0), (2000, 6000)], 8004),
    ];
    for (board, leaps, ends, moves) in courses {
        let (board, ends) = (with_leaps(board, leaps), ends.map(square));
        let path = board.path(ends[0], ends[1]).unwrap().unwrap();
        assert_eq!(path.moves(), moves, "{leaps:?}");
        check_moves(&board, leaps, &path, ends);
    }
}

//! The public types, as a program outside the crate uses them.

use knight_distance::{Board, ErrorKind, Limits, Square};

const CORNER: Square = Square::new(0, 0);

#[test]
fn a_board_from_a_function_is_the_board_with_those_squares_blocked() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (rows, cols) = (rng.i64(1..40), rng.i64(1..40));
        let mut expected = Board::new(rows, cols).unwrap();
        let is_blocked = |square| rng.u8(..4) == 0 && expected.block(square).is_ok();
        let board = Board::from_fn(rows, cols, is_blocked).unwrap();
        let map = board.map(CORNER).unwrap();
        assert_eq!(map, expected.map(CORNER).unwrap());
        assert_eq!((board.size(), map.size()), (Some((rows, cols)), (rows, cols)));
        for (square, _) in &map {
            assert_eq!(board.is_blocked(square), expected.is_blocked(square), "{square}");
        }
    }
}

#[test]
fn a_square_is_blocked_or_occupied_but_never_both() {
    let [blocked, occupied, free, outside] = [(0, 0), (0, 1), (0, 2), (-9, 99)].map(Square::from);
    let mut board = Board::new(1, 3).unwrap();
    board.block(blocked).unwrap();
    board.occupy(blocked).unwrap();
    board.occupy(occupied).unwrap();
    let squares = [blocked, occupied, free, outside];
    assert_eq!(squares.map(|square| board.is_blocked(square)), [true, false, false, false]);
    assert_eq!(squares.map(|square| board.is_occupied(square)), [false, true, false, false]);
    assert_eq!(outside.to_string(), "(-9, 99)");
}

#[test]
fn each_error_has_its_kind() {
    let mut limits = Limits::default();
    (limits.path_moves, limits.map_squares) = (2, 2);
    (limits.matrix_pairs, limits.search_squares) = (2, 2);
    let mut board = Board::infinite();
    board.set_limits(limits);
    let far = Square::new(0, 100);
    let mut blocked = board.clone();
    blocked.block(Square::new(0, 50)).unwrap();
    for (error, kind) in [
        (Board::new(0, 1).unwrap_err(), ErrorKind::BadSide),
        (board.clone().set_leaps(&[]).unwrap_err(), ErrorKind::BadLeaps),
        (board.distance(CORNER, Square::new(i64::MAX, 0)).unwrap_err(), ErrorKind::OffBoard),
        (Board::from_fn(1 << 20, 1 << 20, |_| true).unwrap_err(), ErrorKind::BoardTooLarge),
        (blocked.distance(CORNER, far).unwrap_err(), ErrorKind::SearchTooLarge),
        (board.path(CORNER, far).unwrap_err(), ErrorKind::PathTooLong),
        (board.reach(CORNER, 1).unwrap_err(), ErrorKind::MapTooLarge),
        (board.matrix(&[CORNER; 3], &[far]).unwrap_err(), ErrorKind::MatrixTooLarge),
    ] {
        assert_eq!(error.kind(), kind);
    }
}

#[test]
fn a_limit_can_be_raised_up_to_the_highest_value() {
    let mut board = Board::infinite();
    let far = Square::new(0, 4_000_000);
    assert!(board.path(CORNER, far).unwrap_err().is_limit_exceeded());
    let mut limits = board.limits();
    limits.path_moves = usize::MAX;
    board.set_limits(limits);
    assert_eq!(board.limits().path_moves, Limits::MAX);
    assert_eq!(board.path(CORNER, far).unwrap().unwrap().squares().len(), 2_000_001);
}

#[test]
fn a_batch_gives_what_each_of_its_journeys_gives_alone() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let board = Board::from_fn(90, 90, |_| rng.u8(..10) < 5).unwrap();
    let mut anywhere = || Square::new(rng.i64(0..90), rng.i64(0..90));
    let goals = [anywhere(), anywhere(), anywhere(), anywhere()];
    let journeys: Vec<_> = goals.iter().cycle().take(400).map(|&goal| (anywhere(), goal)).collect();
    let (distances, paths) = (board.distances(&journeys).unwrap(), board.paths(&journeys).unwrap());
    assert!(distances.contains(&None) && paths.iter().any(Option::is_some));
    for (index, &(start, target)) in journeys.iter().enumerate() {
        assert_eq!(distances[index], board.distance(start, target).unwrap());
        let [alone, together] = [&board.path(start, target).unwrap(), &paths[index]].map(|path| {
            path.as_ref().map(|path| (path.squares().len(), path.first_moves().to_vec()))
        });
        assert_eq!(alone, together);
    }
    let off_the_board = [(CORNER, Square::new(90, 0))];
    assert_eq!(board.paths(&off_the_board).unwrap_err().kind(), ErrorKind::OffBoard);
}

#[test]
fn every_question_can_be_stopped_on_its_way() {
    let mut board = Board::from_fn(1000, 1000, |at| at.col() == 500 && at.row() > 0).unwrap();
    board.set_leaps(&[(0, 1)]).unwrap();
    let (start, target) = (Square::new(999, 0), Square::new(999, 999));
    let looks = std::cell::Cell::new(0);
    // It says so only once, and that must be enough.
    let board = board.until(|| looks.replace(looks.get() + 1) == 30);
    let questions: [&dyn Fn() -> Option<knight_distance::Error>; _] = [
        &|| board.distance(start, target).err(),
        &|| board.distances(&[(start, target)]).err(),
        &|| board.path(start, target).err(),
        &|| board.paths(&[(start, target)]).err(),
        &|| board.count_paths(start, target, 2).err(),
        &|| board.map(start).err(),
        &|| board.matrix(&[start], &[target]).err(),
        &|| board.reach(start, 2000).err(),
    ];
    for question in questions {
        looks.set(0);
        let error = question().unwrap();
        assert_eq!((error.kind(), looks.get()), (ErrorKind::Stopped, 31));
        assert!(!error.is_limit_exceeded());
    }
}

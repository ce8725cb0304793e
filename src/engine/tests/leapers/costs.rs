//! The steps and the memory that other pieces need. Neither depends on the machine.

use fastrand::Rng;

use super::{CORNER, KING, ONE_STEP, ZEBRA, frame_around, piece_within, with_leaps};
use crate::engine::limits::Limits;
use crate::engine::meter::{Meter, Stop, Usage};
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, square};
use crate::engine::tests::HUGE;
use crate::engine::tests::blocked::with_blocked;
use crate::engine::tests::costs::{anywhere, check_journey, peak_bytes, steps_within};
use crate::engine::tests::hostile::Course;
use crate::engine::tests::planner::solver;
use crate::engine::tests::questions::crowded;
use crate::engine::{Board, Failure, Solver, Square};

#[test]
fn a_journey_costs_a_small_multiple_of_its_best_method() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..800 {
        let longest = rng.choice([1, 3, 3, 6, 20]).unwrap();
        let leaps = piece_within(rng, longest);
        let (board, start, target) = if round % 2 == 0 {
            let (rows, cols) = (rng.i64(2..400), rng.i64(2..1000));
            let Course { plain, start, target } = Course::hostile(rng, rows, cols);
            (board_of(&plain), square(start), square(target))
        } else {
            let (_, board) = crowded(rng, 300);
            let (start, target) = (anywhere(rng, &board), anywhere(rng, &board));
            (board, start, target)
        };
        let case = format!("round {round}, {leaps:?} from {start:?} to {target:?}");
        check_journey(&with_leaps(board, &leaps), start, target, &case);
    }
}

#[test]
fn a_small_component_at_either_end_is_found_at_once_even_beside_a_narrow_passage() {
    let mut board = with_leaps(Board::new(1, HUGE).unwrap(), &[(0, 1), (0, 2), (0, 3)]);
    for col in 20..23 {
        board.block(Square::new(0, col)).unwrap();
    }
    let far = Square::new(0, HUGE - 1);
    for (start, target) in [(CORNER, far), (far, CORNER)] {
        let finds_no_way = |solver: &mut Solver| {
            solver.distance(&board, start, target).unwrap().is_none().then_some(())
        };
        assert!(steps_within(1000, finds_no_way).is_some());
    }
}

/// Every move covers 9 columns, so there is no path. The depth-first search can't see that.
#[test]
fn a_long_strip_is_searched_once_and_mostly_by_the_bfs() {
    let board = with_leaps(Board::new(3, 500_000).unwrap(), &[(1, 9), (2, 9)]);
    assert!(steps_of_a_distance(&board, (0, 20_000), (2, 470_001)) < 5_000_000);
}

/// No move changes the row, so there is no path. If the BFS lacks memory, it has to wait until the
/// other methods give up.
#[test]
fn a_bfs_that_is_sure_to_answer_does_not_wait_long_for_memory() {
    const SQUARES: i64 = 1 << 21;
    let board = with_leaps(Board::new(2, SQUARES / 2).unwrap(), &[(0, 13), (0, 14)]);
    let limits = Limits { search_squares: board.extent.area(), ..Limits::DEFAULT };
    let is_answered = [32 << 20, 36 << 20, 40 << 20].map(|limit: usize| {
        let too_much = Stop::OutOfMemory { limit, least_limit: 2 * limit };
        let mut supervisor =
            |usage: Usage| if usage.bytes > limit { Err(too_much) } else { Ok(()) };
        let solver = &mut Solver::new(&limits, Meter::supervised_by(&mut supervisor));
        let outcome = solver.path(&board, CORNER, Square::new(1, SQUARES / 12));
        let steps = solver.meter.steps();
        assert!(steps < 10 * limits.search_squares, "{steps} steps with {limit} bytes");
        outcome == Ok(None)
    });
    assert_eq!(is_answered, [false, true, true]);
}

#[test]
fn a_matrix_into_a_sealed_room_finds_that_out_once() {
    const ROOM: i64 = 60;
    let rng = &mut Rng::with_seed(2);
    let mut squares_from = |first: i64, count| {
        let mut number = || rng.i64(first..first + ROOM);
        (0..count).map(|_| Square::new(number(), number())).collect::<Vec<_>>()
    };
    let (starts, targets) = (squares_from(0, 30), squares_from(100, 100));
    for empty in [Board::new(1000, 1000).unwrap(), Board::infinite()] {
        let walls = frame_around(ROOM, ROOM, 2).map(|(row, col)| (100 + row, 100 + col));
        let board = with_blocked(with_leaps(empty, &KING), walls);
        let one_pair = steps_within(usize::MAX, |solver| {
            solver.distance(&board, starts[0], targets[0]).ok().map(drop)
        });
        let all_pairs = steps_within(10 * one_pair.unwrap(), |solver| {
            let distances = solver.matrix(&board, &starts, &targets).ok()?;
            distances.iter().all(Option::is_none).then_some(())
        });
        assert!(all_pairs.is_some(), "{one_pair:?} on {:?}", board.extent);
    }
}

#[test]
fn a_board_within_the_limit_is_searched_whole() {
    const LIMIT: i64 = 40_000;
    let solver = &mut solver(&Limits { search_squares: 40_000, ..Limits::DEFAULT });
    for (rows, cols) in [(3, LIMIT / 3), (LIMIT / 9, 9), (200, 200)] {
        // Every other row is a wall with a door at one end, so the path visits every free square.
        let is_a_wall = |&(row, col): &Cell| row % 2 == 1 && col != (cols - 1) * (row / 2 % 2);
        let blocked = Plain::open(rows, cols).cells().filter(is_a_wall).collect();
        let plain = Plain { blocked, leaps: vec![ONE_STEP], ..Plain::open(rows, cols) };
        let (start, target) = ((0, cols - 1), ((rows - 1) / 2 * 2, cols - 1));
        let path = solver.path(&board_of(&plain), square(start), square(target)).unwrap();
        assert_eq!(path.map(|path| path.moves() as u64), plain.distances(start)(target));
    }
}

#[test]
fn a_journey_past_the_limit_is_refused() {
    let limits = Limits { search_squares: 40_000, ..Limits::DEFAULT };
    let wall = (-2000..2000).map(|row| (row, 250));
    let walled = with_blocked(with_leaps(Board::infinite(), &[ONE_STEP]), wall);
    let longest_leap = with_leaps(Board::infinite(), &[(9_999, 10_000)]);
    for board in [walled, longest_leap] {
        let outcome = solver(&limits).distance(&board, CORNER, Square::new(0, 501));
        assert!(matches!(outcome, Err(Failure::SearchTooLarge(40_000))), "{outcome:?}");
    }
}

#[test]
fn a_search_of_a_whole_board_takes_at_most_six_bytes_a_square() {
    const SIDE: i64 = 1024;
    for leap in [ZEBRA, ONE_STEP] {
        let blocked =
            Plain::open(SIDE, 3).cells().map(|(row, col)| (row, SIDE / 2 + col)).collect();
        let board = board_of(&Plain { blocked, leaps: vec![leap], ..Plain::open(SIDE, SIDE) });
        let peak = peak_bytes(|solver| {
            assert_eq!(solver.distance(&board, CORNER, Square::new(SIDE - 1, SIDE - 1)), Ok(None));
        });
        assert!(peak <= 6 * board.extent.area(), "{peak}");
    }
}

#[test]
fn the_memory_of_long_leaps_follows_the_squares_that_they_visit() {
    const MOVES: usize = 150;
    const SQUARES: usize = 2 * MOVES * (MOVES + 1) + 1;
    const MOST_BYTES_FOR_A_SQUARE: usize = 350;
    for leap in [(0, 100), (0, 10_000)] {
        let board = with_leaps(Board::infinite(), &[leap]);
        let peak = peak_bytes(|solver| _ = solver.reach(&board, &[CORNER], MOVES as u64).unwrap());
        assert!(peak <= MOST_BYTES_FOR_A_SQUARE * SQUARES, "{} for a square", peak / SQUARES);
    }
}

fn steps_of_a_distance(board: &Board, start: Cell, target: Cell) -> usize {
    let distance =
        |solver: &mut Solver| solver.distance(board, square(start), square(target)).ok().map(drop);
    steps_within(usize::MAX, distance).unwrap()
}

#[test]
fn obstacles_away_from_the_line_cost_one_look() {
    for leaps in [&KING[..], &[ZEBRA], &[(37, 100)], &[(100, 97), (98, 100)]] {
        for (empty, start) in
            [(Board::infinite(), (0, 0)), (Board::new(HUGE, HUGE).unwrap(), (0, 0))]
        {
            let [open, blocked] = [None, Some((5000, 9))].map(|obstacle| {
                let board = with_blocked(with_leaps(empty.clone(), leaps), obstacle);
                steps_of_a_distance(&board, start, (HUGE / 7, HUGE - 1))
            });
            assert!(blocked < open + open / 10 + 10, "{leaps:?}: {blocked} steps against {open}");
        }
    }
}

#[test]
fn a_request_builds_the_tables_of_a_piece_once_and_only_when_they_pay() {
    const JOURNEYS: i64 = 2000;
    let steps_with_own_boards = |leap: Cell, journeys: i64| {
        let steps = steps_within(usize::MAX, |solver| {
            for nth in 1..=journeys {
                let board = with_leaps(Board::infinite(), &[leap, (1, 1)]);
                solver.distance(&board, CORNER, Square::new(nth * 1001, nth * 303)).unwrap();
            }
            Some(())
        });
        steps.unwrap()
    };
    let (short, long) =
        (steps_with_own_boards((0, 7), JOURNEYS), steps_with_own_boards((0, 17), JOURNEYS));
    assert!(short < 30_000 && long < 2 * short, "{long} steps against {short}");

    let board = with_leaps(Board::infinite(), &[(37, 100)]);
    assert!(steps_of_a_distance(&board, (0, 0), (370, 1000)) < 1000);
}

#[test]
fn the_path_of_long_leaps_costs_little_more_than_its_distance() {
    let board = with_leaps(Board::new(1024, 1024).unwrap(), &[(120, 121), (119, 122)]);
    let (start, target) = ((500, 500), (500, 501));
    let path =
        |solver: &mut Solver| solver.path(&board, square(start), square(target)).ok().map(drop);
    assert!(steps_within(3 * steps_of_a_distance(&board, start, target), path).is_some());
}

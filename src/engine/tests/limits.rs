//! Every search asks for its memory, and each journey has an allowance of its own.

use super::costs::peak_bytes;
use crate::engine::allowance::SEARCH_FACTOR;
use crate::engine::limits::Limits;
use crate::engine::meter::{Meter, Stop, Usage};
use crate::engine::oracle::plain::Plain;
use crate::engine::oracle::{board_of, forced::Setting};
use crate::engine::{Board, Failure, Pair, Solver, Square};

const CORNER: Square = Square::new(0, 0);

/// A board whose top `height` rows are walled off at the middle column.
fn walled(side: i64, height: i64) -> Board {
    let blocked = Plain::open(height, 2).cells().map(|(row, col)| (row, side / 2 + col)).collect();
    board_of(&Plain { blocked, ..Plain::open(side, side) })
}

type Search<'a> = &'a dyn Fn(&mut Solver) -> Option<Failure>;

#[test]
fn each_large_search_stops_when_it_is_refused_memory() {
    let (near, far) = (walled(2048, 2048), walled(1 << 40, 8000));
    let targets: Vec<_> = (0..8).map(|row| Square::new(row, 2047)).collect();
    let searches: [Search; _] = [
        &|solver| solver.distance(&near, CORNER, targets[0]).err(),
        &|solver| solver.distance(&far, CORNER, Square::new(0, (1 << 40) - 1)).err(),
        &|solver| solver.path(&Board::infinite(), CORNER, Square::new(0, 200_000)).err(),
        &|solver| solver.map(&near, &[CORNER]).err(),
        &|solver| solver.matrix(&near, &[CORNER], &targets).err(),
        &|solver| solver.reach(&near, &[CORNER], 200).err(),
    ];
    for (nth, search) in searches.into_iter().enumerate() {
        let mut supervisor =
            |usage: Usage| if usage.bytes > 1 << 20 { Err(Stop::Interrupted) } else { Ok(()) };
        let stop =
            search(&mut Solver::new(&Limits::DEFAULT, Meter::supervised_by(&mut supervisor)));
        assert!(matches!(stop, Some(Failure::Stopped(Stop::Interrupted))), "{nth}: {stop:?}");
    }
}

fn solver_with_search_squares(maximum: usize) -> Solver<'static> {
    let search_squares = maximum;
    Solver::new(&Limits { search_squares, ..Limits::DEFAULT }, Meter::default())
}

#[test]
fn pairs_that_are_answered_alone_are_answered_together() {
    const PAIRS: usize = 200;
    for (side, height) in [(1 << 40, 1), (1000, 300)] {
        let board = walled(side, height);
        let pairs = (0..).zip(0..PAIRS).map(|(nth, index)| {
            let [row, col] = [nth % 10, nth / 10];
            Pair { start: Square::new(row, col), target: Square::new(row, side - 1 - col), index }
        });
        let new_solver = || solver_with_search_squares(60_000);
        let alone = |pair: Pair| new_solver().distance(&board, pair.start, pair.target).unwrap();
        let expected: Vec<_> = pairs.clone().map(alone).collect();

        let mut found = vec![None; PAIRS];
        let answer = &mut |index, distance| found[index] = distance;
        let pairs: Vec<_> = pairs.collect();
        new_solver().batch(&board, pairs.into_iter(), PAIRS, answer).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_journey_is_refused_soon_after_each_method_has_used_its_allowance() {
    const MAXIMUM: usize = 1000;
    const METHODS: usize = 3;
    let board = walled(1 << 40, 5000);
    for (start_col, target_col) in [((1 << 39) - 5, (1 << 39) + 5), (0, (1 << 40) - 1)] {
        let mut solver = solver_with_search_squares(MAXIMUM);
        let outcome =
            solver.distance(&board, Square::new(0, start_col), Square::new(0, target_col));
        assert!(matches!(outcome, Err(Failure::SearchTooLarge(_))), "{outcome:?}");
        assert!(solver.meter.steps() < METHODS * SEARCH_FACTOR * MAXIMUM);
    }
}

#[test]
fn a_long_dash_can_be_stopped_on_its_way() {
    let board = walled(1 << 40, 1);
    let setting = Setting::new(&board, false);
    let journey = setting.journey(CORNER, Square::new(1_000_000, 1_000_000)).unwrap();
    let mut supervisor =
        |usage: Usage| if usage.steps > 5000 { Err(Stop::Interrupted) } else { Ok(()) };
    let meter = &mut Meter::supervised_by(&mut supervisor);
    assert!(setting.run("dash", journey, meter).is_err());
    assert!(meter.steps() < 10_000);
}

#[test]
fn the_largest_reach_along_a_strip_takes_little_more_than_its_squares() {
    let most_squares = Limits::DEFAULT.map_squares;
    let strip = Board::new(2, 1 << 40).unwrap();
    let peak = peak_bytes(|solver| {
        let reaches = solver.reach(&strip, &[CORNER], most_squares as u64 - 1).unwrap();
        assert_eq!(reaches.layers(0).count(), most_squares);
    });
    assert!(peak < 320 << 20, "{peak}");
}

/// Each room has 40,000 tiles, and a journey that would leave it.
#[test]
fn remembered_components_take_a_fixed_amount_of_memory() {
    const SIDE: i64 = 3200;
    let peak_with = |rooms: i64| {
        let mut board = Board::infinite();
        for room in 0..rooms {
            for (along, depth) in Plain::open(SIDE, 2).cells() {
                let far = SIDE - 1 - depth;
                for (row, col) in [(along, depth), (along, far), (depth, along), (far, along)] {
                    board.block(Square::new(row, 2 * room * SIDE + col)).unwrap();
                }
            }
        }
        let pairs = (0..rooms).map(|room| {
            let [start, target] = [5, -5].map(|row| Square::new(row, 2 * room * SIDE + 5));
            Pair { start, target, index: 0 }
        });
        peak_bytes(|solver| {
            solver.batch(&board, pairs, 0, &mut |_, moves| assert_eq!(moves, None)).unwrap();
        })
    };
    let [some, more] = [10, 20].map(peak_with);
    assert!(more < some + some / 10, "{more} bytes against {some}");
}

#[test]
fn an_allocation_that_fails_is_an_error() {
    /// No system has this much memory, and yet a list may be so long.
    const TOO_MANY: usize = usize::MAX / 64;
    let meter = &mut Meter::default();
    assert_eq!(meter.vec(0_u32, TOO_MANY), Err(Stop::AllocationFailed));
    assert_eq!(meter.reserve(&mut vec![0_u32], TOO_MANY), Err(Stop::AllocationFailed));
    let table = &mut hashbrown::HashMap::<u32, u32>::new();
    assert_eq!(meter.reserve_in_table(table, TOO_MANY), Err(Stop::AllocationFailed));
    assert_eq!(crate::Error(Stop::AllocationFailed.into()).kind(), crate::ErrorKind::OutOfMemory);
}

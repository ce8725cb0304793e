//! No journey costs more than a small multiple of the best way that the engine has to answer it.
//! Costs are counted in steps, so these tests don't depend on the machine.

use fastrand::Rng;

use super::HUGE;
use super::hostile::Course;
use crate::engine::limits::Limits;
use crate::engine::meter::{Meter, Stop, Usage};
use crate::engine::oracle::plain::Plain;
use crate::engine::oracle::{board_of, forced::Setting, square};
use crate::engine::search::journey::Journey;
use crate::engine::{Board, Extent, Solver, Square};

const MULTIPLE: usize = 20;
/// About 20 µs, which no caller of the service could notice.
pub const SPARE_STEPS: usize = 2_000;

/// The steps of some work, if it succeeds within `most`.
pub fn steps_within(most: usize, work: impl FnOnce(&mut Solver) -> Option<()>) -> Option<usize> {
    let mut supervisor =
        |usage: Usage| if usage.steps > most { Err(Stop::Interrupted) } else { Ok(()) };
    let mut solver = Solver::new(&Limits::DEFAULT, Meter::supervised_by(&mut supervisor));
    work(&mut solver)?;
    Some(solver.meter.steps()).filter(|&steps| steps <= most)
}

/// The most bytes that some work holds at once.
pub fn peak_bytes(work: impl FnOnce(&mut Solver)) -> usize {
    let mut peak = 0;
    let mut supervisor = |usage: Usage| {
        peak = peak.max(usage.bytes);
        Ok(())
    };
    work(&mut Solver::new(&Limits::DEFAULT, Meter::supervised_by(&mut supervisor)));
    peak
}

/// No method answers a journey in a small fraction of the solver's steps.
pub fn check_journey(board: &Board, start: Square, target: Square, case: &str) {
    let setting = Setting::new(board, false).with_tables();
    let Some(journey) = setting.journey(start, target) else { return };
    for list_up_to in [None, Some(100_000)] {
        if list_up_to.is_some_and(|most| journey.at_least > most / 2) {
            continue;
        }
        let chosen = steps_within(usize::MAX, |solver| match list_up_to {
            None => solver.distance(board, start, target).ok().map(drop),
            Some(_) => solver.path(board, start, target).ok().map(drop),
        });
        let chosen = chosen.unwrap_or_else(|| panic!("{case} was refused"));
        let spare_steps = SPARE_STEPS + 2 * setting.steps_for_tables();
        let far_cheaper = chosen.saturating_sub(spare_steps) / MULTIPLE;
        for name in setting.names().into_iter().filter(|_| far_cheaper > 0) {
            let journey = Journey { list_up_to, ..journey };
            let steps = steps_within(far_cheaper, |solver| {
                setting.run(name, journey, &mut solver.meter).ok()?.map(drop)
            });
            assert_eq!(
                steps, None,
                "{name} beats the solver's {chosen} steps: {case}, {list_up_to:?}"
            );
        }
    }
}

fn side(rng: &mut Rng) -> i64 {
    let longest = rng.choice([4, 12, 100, 1000, 30_000, 10_000_000, HUGE]).unwrap();
    rng.i64(2..=longest)
}

pub fn anywhere(rng: &mut Rng, board: &Board) -> Square {
    let Extent::Finite { rows, cols } = board.extent else { unreachable!() };
    Square::new(rng.i64(0..rows), rng.i64(0..cols))
}

/// From a few scattered obstacles on any board to a maze on a small one.
pub fn scattered(rng: &mut Rng) -> Board {
    let mut board = Board::new(side(rng), side(rng)).unwrap();
    let share = rng.choice([1000, 100, 10, 3, 2, 1]).unwrap();
    let area = board.extent.area();
    let count = if area <= 300_000 { area / share } else { rng.choice([1, 30, 1000]).unwrap() };
    for _ in 0..count {
        board.block(anywhere(rng, &board)).unwrap();
    }
    board
}

#[test]
fn journeys_past_hostile_shapes() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..3_000 {
        let (rows, cols) = (side(rng), side(rng));
        let Course { plain, start, target } = Course::hostile(rng, rows, cols).turned(round % 8);
        let case =
            format!("round {round}, {start:?} to {target:?} on {} x {}", plain.rows, plain.cols);
        check_journey(&board_of(&plain), square(start), square(target), &case);
    }
}

#[test]
fn journeys_among_scattered_obstacles() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..600 {
        let board = scattered(rng);
        for _ in 0..5 {
            let (start, target) = (anywhere(rng, &board), anywhere(rng, &board));
            let case = format!("round {round}, {start:?} to {target:?} on {:?}", board.extent);
            check_journey(&board, start, target, &case);
        }
    }
}

#[test]
fn near_ends_on_a_long_strip_that_is_cut_between_them() {
    for (rows, cols) in [(2, 8_000_000), (3, 5_000_000), (8, HUGE), (100, HUGE)] {
        let middle = cols / 2;
        let blocked = Plain::open(rows, 2).cells().map(|(row, col)| (row, middle + col)).collect();
        let board = board_of(&Plain { blocked, ..Plain::open(rows, cols) });
        check_journey(&board, square((0, middle - 4)), square((0, middle + 4)), "a cut strip");
    }
}

/// The BFS in the passage always has the smaller frontier, and still it must not get all the turns.
#[test]
fn a_closed_room_costs_the_same_however_long_the_passage_beside_it() {
    const ROOM: i64 = 64;
    let steps = |passage: i64| {
        let floor = Plain::open(2, passage).cells().map(|(row, col)| (4 + row, col));
        let wall = Plain::open(ROOM, 2).cells().map(|(row, col)| (6 + row, ROOM + col));
        let blocked = floor.chain(wall).collect();
        let board = board_of(&Plain { blocked, ..Plain::open(6 + ROOM, passage) });
        let setting = Setting::new(&board, false);
        let journey = setting.journey(square((0, 0)), square((40, 30))).unwrap();
        let meter = &mut Meter::default();
        let verdict = setting.run("bfs", journey, meter).unwrap().unwrap();
        assert_eq!(verdict.moves(), None);
        meter.steps()
    };
    assert_eq!(steps(10_000), steps(50_000));
}

/// Near the knight's own slope, the squares of all shortest paths make a narrow band.
#[test]
fn the_bfs_keeps_to_the_squares_that_a_shortest_path_could_use() {
    let board = board_of(&Plain { blocked: vec![(0, 0), (999, 999)], ..Plain::open(1000, 1000) });
    let setting = Setting::new(&board, false);
    let steps = |journey| {
        let meter = &mut Meter::default();
        assert_eq!(setting.run("bfs", journey, meter).unwrap().unwrap().moves(), Some(300));
        meter.steps()
    };
    let journey = setting.journey(square((200, 360)), square((800, 640))).unwrap();
    // With a lower bound this weak, the search gives up its bound at once.
    let unbounded = steps(Journey { at_least: 2, ..journey });
    assert!(4 * steps(journey) < unbounded, "{} steps against {unbounded}", steps(journey));
}

#[test]
fn a_list_a_grid_and_a_board_that_was_edited_cost_the_same_steps() {
    const SIDE: i64 = 700;
    let rng = &mut Rng::with_seed(3);
    for count in [0, 4, 100, 30_000] {
        let mut listed = Board::new(SIDE, SIDE).unwrap();
        for _ in 0..count {
            listed.block(Square::new(rng.i64(100..600), rng.i64(100..600))).unwrap();
        }
        let grid = Board::from_fn(SIDE, SIDE, |at| listed.is_blocked(at)).unwrap();
        let mut edited = Board::from_fn(SIDE, SIDE, |_| true).unwrap();
        for square in Plain::open(SIDE, SIDE).cells().map(square) {
            if !listed.is_blocked(square) {
                edited.clear(square).unwrap();
            }
        }
        for leaps in [&[(1, 2)][..], &[(0, 1)], &[(0, 1), (1, 1)], &[(3, 17)]] {
            let ends: Vec<_> = (0..20).map(|_| anywhere(rng, &listed)).collect();
            let steps = [&listed, &grid, &edited].map(|board| {
                let mut board = board.clone();
                board.set_leaps(leaps).unwrap();
                steps_within(usize::MAX, |solver| {
                    solver.path(&board, ends[0], ends[1]).unwrap();
                    solver.matrix(&board, &ends[..3], &ends).ok().map(drop)
                })
            });
            assert_eq!(steps, [steps[0]; 3], "{leaps:?} among {count}");
        }
    }
}

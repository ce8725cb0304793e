//! Every search asks for its memory, and the searches of one request share their allowance.

use crate::engine::referee::board_of;
use crate::engine::referee::plain::Plain;
use crate::engine::{Board, ErrorKind, Solver, Square, Survey};
use crate::limits::Limits;
use crate::meter::{Meter, Stop, Usage};

const CORNER: Square = Square::new(0, 0);

/// A board whose top `height` rows are walled off at the middle column.
fn walled(side: i64, height: i64) -> Board {
    let blocked = Plain::open(height, 2).cells().map(|(row, col)| (row, side / 2 + col)).collect();
    board_of(&Plain { blocked, ..Plain::open(side, side) })
}

type Search<'a> = &'a dyn Fn(&mut Solver) -> Option<ErrorKind>;

#[test]
fn each_large_search_stops_when_it_is_refused_memory() {
    let (near, far) = (walled(2048, 2048), walled(1 << 40, 8000));
    let targets: Vec<_> = (0..8).map(|row| Square::new(row, 2047)).collect();
    let searches: [Search; _] = [
        &|solver| solver.distance(&mut Survey::new(&near), CORNER, targets[0]).err(),
        &|solver| {
            solver.distance(&mut Survey::new(&far), CORNER, Square::new(0, (1 << 40) - 1)).err()
        },
        &|solver| solver.path(&Board::infinite(), CORNER, Square::new(0, 200_000)).err(),
        &|solver| solver.map(&near, CORNER).err(),
        &|solver| solver.matrix(&near, &[CORNER], &targets).err(),
        &|solver| solver.reach(&near, &[CORNER], 200).err(),
    ];
    for (nth, search) in searches.into_iter().enumerate() {
        let mut supervisor =
            |usage: Usage| if usage.bytes > 1 << 20 { Err(Stop::Interrupted) } else { Ok(()) };
        let stop =
            search(&mut Solver::new(&Limits::DEFAULT, Meter::supervised_by(&mut supervisor)));
        assert!(matches!(stop, Some(ErrorKind::Stopped(Stop::Interrupted))), "{nth}: {stop:?}");
    }
}

#[test]
fn far_journeys_use_up_their_allowance() {
    let (board, target) = (walled(1 << 40, 1), Square::new(0, (1 << 40) - 1));
    let search_squares = Limits::DEFAULT.search_squares.at(4096);
    let mut solver = Solver::new(&Limits { search_squares, ..Limits::DEFAULT }, Meter::default());
    let survey = &mut Survey::new(&board);
    let answered =
        (0..1000).take_while(|_| solver.distance(survey, CORNER, target).is_ok()).count();
    assert!((20..200).contains(&answered), "{answered}");
}

#[test]
fn the_largest_reach_along_a_strip_takes_little_more_than_its_squares() {
    let most_squares = Limits::DEFAULT.map_squares.maximum;
    let mut peak = 0;
    let mut supervisor = |usage: Usage| {
        peak = peak.max(usage.bytes);
        Ok(())
    };
    let mut solver = Solver::new(&Limits::DEFAULT, Meter::supervised_by(&mut supervisor));
    let strip = Board::new(2, 1 << 40).unwrap();
    let reaches = solver.reach(&strip, &[CORNER], most_squares as u64 - 1).unwrap();
    assert_eq!(reaches.layers(0).count(), most_squares);
    assert!(peak < 320 << 20, "{peak}");
}

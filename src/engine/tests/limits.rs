//! Every search asks for its memory, and the searches of one request share their allowance.

use crate::engine::referee::board_of;
use crate::engine::referee::plain::Plain;
use crate::engine::{Board, ErrorKind, Limits, Solver, Square};
use crate::meter::{Meter, Stop};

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
        &|solver| solver.distance(&near, CORNER, targets[0]).err(),
        &|solver| solver.distance(&far, CORNER, Square::new(0, (1 << 40) - 1)).err(),
        &|solver| solver.path(&Board::infinite(), CORNER, Square::new(0, 200_000)).err(),
        &|solver| solver.map(&near, CORNER).err(),
        &|solver| solver.matrix(&near, &[CORNER], &targets).err(),
        &|solver| solver.reach(&near, CORNER, 200).err(),
    ];
    for (nth, search) in searches.into_iter().enumerate() {
        let mut supervisor = |bytes| if bytes > 1 << 20 { Err(Stop::MemoryFull) } else { Ok(()) };
        let stop = search(&mut Solver::new(Limits::DEFAULT, Meter::new(0, &mut supervisor)));
        assert!(matches!(stop, Some(ErrorKind::Stopped(Stop::MemoryFull))), "{nth}: {stop:?}");
    }
}

#[test]
fn far_journeys_use_up_their_allowance() {
    let (board, target) = (walled(1 << 40, 1), Square::new(0, (1 << 40) - 1));
    let mut solver =
        Solver::new(Limits { search_squares: 4096, ..Limits::DEFAULT }, Meter::default());
    let answered =
        (0..1000).take_while(|_| solver.distance(&board, CORNER, target).is_ok()).count();
    assert!((20..100).contains(&answered), "{answered}");
}

//! Plays each method against the plain BFS, whether or not the solver would pick it.

use crate::engine::Board;
use crate::engine::limits::Allowance;
use crate::engine::methods::journey::{Found, Journey};
use crate::engine::methods::wave::{loaded::LoadedTiles, search};
use crate::engine::methods::{corridor, dash, open};
use crate::engine::referee::plain::{Cell, Plain};
use crate::engine::referee::{Expected, square};
use crate::meter::Meter;

pub fn check_methods(plain: &Plain, board: &Board, start: Cell, target: Cell) {
    let expected = Expected::new(plain, start, target);
    let is_right = |moves: Option<i64>| moves.map(i64::cast_unsigned) == expected.distance;
    let (start, target) = (square(start), square(target));
    // The solver settles these before it picks a method.
    let at_least = open::distance(board.extent, start, target).filter(|&moves| moves > 1);
    let Some(at_least) = at_least.filter(|_| !plain.blocked.contains(&expected.target)) else {
        return;
    };
    let journey = Journey { start, target, at_least, list_up_to: None };

    if let Some(chessboard) = board.chessboard {
        assert!(is_right(chessboard.distance(start, target)), "chessboard: {expected}");
    }
    if let Some(moves) = dash::distance(board, journey) {
        assert!(is_right(Some(moves)), "dash: {expected}");
    }
    for (name, method) in [("corridor", by_corridor as fn(&_, _) -> _), ("wave", by_wave)] {
        assert!(is_right(method(board, journey).map(|found| found.moves)), "{name}: {expected}");
        let found = method(board, Journey { list_up_to: Some(i64::MAX), ..journey });
        expected.check_path(found.map(|found| found.path.unwrap()));
    }
}

fn by_corridor(board: &Board, journey: Journey) -> Option<Found> {
    corridor::find(board, journey, &mut Allowance(usize::MAX), &mut Meter::default()).unwrap()
}

fn by_wave(board: &Board, journey: Journey) -> Option<Found> {
    let (scratch, meter) = (&mut Vec::new(), &mut Meter::default());
    search::find(
        &mut LoadedTiles::new(board, None, scratch, usize::MAX, meter).unwrap(),
        journey,
        meter,
    )
    .unwrap()
}

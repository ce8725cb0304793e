//! Each method of the engine on its own.

use fastrand::Rng;

use super::hostile::Course;
use crate::engine::board::band::Band;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::knight::open::STRAY;
use crate::engine::meter::Meter;
use crate::engine::oracle::forced::Setting;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, check_journey, square};
use crate::engine::search::line_of_sight;
use crate::engine::{Board, Square};

/// Each method must answer once in this many rounds, at least. The courses are hard on purpose.
const ROUNDS_FOR_AN_ANSWER: usize = 100;

fn check_hostile(seed: u64, rounds: usize, mut size: impl FnMut(&mut Rng) -> Cell) {
    let rng = &mut Rng::with_seed(seed);
    let mut checked = Vec::new();
    for round in 0..rounds {
        let (rows, cols) = size(rng);
        let Course { plain, start, target } = Course::hostile(rng, rows, cols).turned(round % 8);
        let board = board_of(&plain);
        checked.extend(Setting::new(&board, rng.bool()).check_methods(&plain, start, target));
        // The solver adds the chessboard and the line of sight.
        check_journey(&plain, &board, start, target);
    }
    // A method that always gave up would pass every check above.
    for name in Setting::new(&Board::infinite(), false).names() {
        let count = checked.iter().filter(|&&checked| checked == name).count();
        assert!(count >= rounds / ROUNDS_FOR_AN_ANSWER, "{name} answered {count} times");
    }
}

#[test]
fn chessboards() {
    check_hostile(1, 20_000, |rng| (rng.i64(1..=8), rng.i64(1..=8)));
}

#[test]
fn strips_1_to_6_wide() {
    check_hostile(2, 12_000, |rng| (rng.i64(1..=6), rng.i64(10..200)));
}

#[test]
fn boards_a_little_wider_than_the_corridor() {
    check_hostile(3, 3_000, |rng| (rng.i64(5..70), rng.i64(20..150)));
}

#[test]
fn boards_on_which_the_corridor_must_widen() {
    check_hostile(4, 600, |rng| (rng.i64(120..260), rng.i64(150..320)));
}

/// Crossing a thin fence costs two moves, and going around it nothing, so a corridor that is too
/// narrow has a real path that isn't shortest. A divider along the line keeps one first move
/// behind the fence, where only `next` shows whether the way around was found.
#[test]
fn fences_that_reach_past_the_corridor() {
    for (height, has_divider) in
        (10..60).step_by(3).flat_map(|height| [(height, false), (height, true)])
    {
        let mut plain = Plain::open(141, 201);
        let below = if has_divider { 0 } else { height };
        plain.blocked.extend((70 - height..=70 + below).map(|row| (row, 100)));
        plain.blocked.extend((1..200).filter(|_| has_divider).map(|col| (70, col)));
        Setting::new(&board_of(&plain), false).check_methods(&plain, (70, 0), (70, 200));
    }
}

#[test]
fn the_dash_arrives_past_an_obstacle_and_with_a_detour() {
    let board = board_of(&Plain { blocked: vec![(1, 2)], ..Plain::open(100, 100) });
    let setting = Setting::new(&board, false);
    for (target, moves) in [((90, 90), 60), ((40, 80), 42)] {
        let journey = setting.journey(Square::new(0, 0), square(target)).unwrap();
        let verdict = setting.run("dash", journey, &mut Meter::default()).unwrap();
        assert_eq!(verdict.unwrap().moves(), Some(moves));
    }
}

#[test]
fn the_line_of_sight_sees_exactly_the_obstacles_in_its_band_with_a_tree_or_without() {
    let rng = &mut Rng::with_seed(5);
    let mut clear_bands = 0;
    for round in 0..3_000 {
        let mut any_cell = || (rng.i64(0..300), rng.i64(0..300));
        let ends = [any_cell(), any_cell()];
        let blocked = (0..round % 60).map(|_| any_cell()).chain(ends).collect();
        let plain = Plain { blocked, ..Plain::open(300, 300) };
        let ends @ [start, target] = ends.map(square);
        let band = Band::new(start, target, STRAY);
        let obstacles = plain.blocked.iter().copied().map(square);
        let expected = !obstacles.filter(|at| !ends.contains(at)).any(|at| band.contains(at));

        let (board, meter) = (board_of(&plain), &mut Meter::default());
        let index = &mut ObstacleIndex::new(&board);
        if round % 2 == 0 {
            index.build_tree(meter).unwrap();
        }
        assert_eq!(line_of_sight::is_clear(index, &band, ends, usize::MAX, meter), Ok(expected));
        clear_bands += usize::from(expected);
    }
    assert!((500..2_500).contains(&clear_bands), "{clear_bands}");
}

#[test]
fn a_band_has_the_squares_within_its_margin_of_the_line() {
    let band = Band::new(square((50, 0)), square((50, 100)), STRAY);
    let rows: Vec<_> = (0..100).filter(|&row| band.contains(square((row, 50)))).collect();
    assert_eq!(rows, [47, 48, 49, 50, 51, 52, 53]);
}

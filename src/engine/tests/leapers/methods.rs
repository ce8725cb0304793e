//! Each method of the other pieces on its own.

use fastrand::Rng;

use super::{ZEBRA, any_piece, longest_of, piece_within, small_pieces, with_leaps};
use crate::engine::meter::Meter;
use crate::engine::oracle::plain::Plain;
use crate::engine::oracle::{board_of, forced};
use crate::engine::tests::hostile::Course;
use crate::engine::tests::questions::{crowded, ends};
use crate::engine::{Board, Piece};

/// Each method must answer once in this many rounds, at least.
const ROUNDS_FOR_AN_ANSWER: usize = 10;

/// The piece as the solver has it once a journey has been costly.
fn with_late_tables(piece: Piece) -> Piece {
    match piece {
        Piece::Leaper(leaper) if leaper.steps_for_late_tables().is_some() => {
            Piece::Leaper(leaper.with_tables(&mut Meter::default()).unwrap().into())
        }
        other => other,
    }
}

fn check_courses(seed: u64, rounds: usize, mut course: impl FnMut(&mut Rng) -> Course) {
    let rng = &mut Rng::with_seed(seed);
    let mut checked = Vec::new();
    for round in 0..rounds {
        let Course { plain, start, target } = course(rng);
        let mut board = board_of(&plain);
        if round % 2 == 0 {
            board.piece = with_late_tables(board.piece);
        }
        checked.extend(forced::check_methods(&plain, &board, start, target));
    }
    // A method that always gave up would pass every check above.
    for &(name, _) in forced::methods_of(&with_leaps(Board::infinite(), &[ZEBRA])) {
        let count = checked.iter().filter(|&&checked| checked == name).count();
        assert!(count >= rounds / ROUNDS_FOR_AN_ANSWER, "{name} answered {count} times");
    }
}

#[test]
fn every_small_piece_on_every_pair_of_a_small_board() {
    for leaps in small_pieces(3) {
        for blocked in [vec![], vec![(1, 1), (2, 3)]] {
            let plain = Plain { leaps: leaps.clone(), blocked, ..Plain::open(4, 6) };
            let board = board_of(&plain);
            for start in plain.cells() {
                for target in plain.cells() {
                    forced::check_methods(&plain, &board, start, target);
                }
            }
        }
    }
}

#[test]
fn past_hostile_shapes() {
    check_courses(1, 1_500, |rng| {
        let (rows, cols) = (rng.i64(1..70), rng.i64(10..150));
        let mut course = Course::hostile(rng, rows, cols).turned(rng.usize(..8));
        let longest = rng.choice([1, 3, 3, 7, 18]).unwrap();
        course.plain.leaps = piece_within(rng, longest);
        course
    });
}

#[test]
fn among_blocked_and_occupied_squares() {
    check_courses(2, 2_000, |rng| {
        let plain = Plain { leaps: any_piece(rng), ..crowded(rng, 60).0 };
        let ends = ends(rng, &plain, 2);
        Course { plain, start: ends[0], target: ends[1] }
    });
}

#[test]
fn within_the_band_of_an_open_board() {
    check_courses(4, 400, |rng| {
        let leaps = piece_within(rng, 12);
        let margin = 5 * longest_of(&leaps);
        let (down, right) = (rng.i64(0..20), rng.i64(0..60));
        let open = Plain::open(down + 2 * margin, right + 2 * margin);
        let (start, target) = ((margin, margin), (margin + down, margin + right));
        Course { plain: Plain { leaps, ..open }, start, target }
    });
}

/// A\* is only exact with such a bound. Since it is 0 at the goal, it is never too high either.
#[test]
fn the_lower_bound_changes_by_one_at_most_in_a_move() {
    const REACH: i64 = 24;
    let rng = &mut Rng::with_seed(3);
    let seeded = (0..150).map(|round| piece_within(rng, [6, 16, 30, 30, 100][round % 5]));
    for (round, leaps) in small_pieces(4).into_iter().chain(seeded).enumerate() {
        let piece = Piece::new(&leaps).unwrap();
        let piece = if round % 2 == 0 { with_late_tables(piece) } else { piece };
        let Piece::Leaper(leaper) = piece else { continue };
        assert_eq!(leaper.lower_bound((0, 0)), 0);
        let around = Plain::open(2 * REACH, 2 * REACH).cells();
        let offsets = around.map(|(row, col)| (row - REACH, col - REACH));
        for offset in offsets.filter(|&offset| leaper.can_span(offset)) {
            let bound = leaper.lower_bound(offset);
            assert!(leaper.may_arrive(offset, bound) && !leaper.may_arrive(offset, bound - 1));
            for (nth, (down, right)) in leaper.moves_toward(offset).iter().enumerate() {
                let moves = 1 + leaper.lower_bound((offset.0 - down, offset.1 - right));
                let is_promising = leaper.promising_moves(offset, moves) & 1 << nth != 0;
                let is_a_whole_detour = (moves - bound) % leaper.least_detour == 0;
                assert!(
                    moves >= bound && is_promising && is_a_whole_detour,
                    "{leaps:?}, {offset:?}"
                );
            }
        }
    }
}

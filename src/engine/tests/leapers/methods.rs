//! Each method of the other pieces on its own.

use fastrand::Rng;

use super::{ZEBRA, any_piece, longest_of, piece_within, small_pieces, with_leaps};
use crate::engine::Board;
use crate::engine::oracle::plain::Plain;
use crate::engine::oracle::{board_of, forced::Setting};
use crate::engine::tests::hostile::Course;
use crate::engine::tests::questions::{crowded, ends};

/// Each method must answer once in this many rounds, at least.
const ROUNDS_FOR_AN_ANSWER: usize = 10;

fn check_courses(seed: u64, rounds: usize, mut course: impl FnMut(&mut Rng) -> Course) {
    let rng = &mut Rng::with_seed(seed);
    let mut checked = Vec::new();
    for round in 0..rounds {
        let Course { plain, start, target } = course(rng);
        let board = board_of(&plain);
        checked.extend(Setting::new(&board, round % 3 > 0).check_methods(&plain, start, target));
    }
    // A method that always gave up would pass every check above.
    for name in Setting::new(&with_leaps(Board::infinite(), &[ZEBRA]), true).names() {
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
            let setting = Setting::new(&board, true);
            for start in plain.cells() {
                for target in plain.cells() {
                    setting.check_methods(&plain, start, target);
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

/// A leap of 8 or more takes another way through the kernel, and one of 16 passes a whole tile.
#[test]
fn leaps_around_a_stride_and_a_side_with_ends_on_the_seams_of_both_tilings() {
    const LENGTHS: [i64; 9] = [0, 1, 2, 7, 8, 9, 15, 16, 17];
    const SEAMS: [i64; 10] = [0, 7, 8, 15, 16, 23, 24, 31, 32, 40];
    check_courses(5, 3_000, |rng| {
        let count = rng.choice([1, 1, 2, 3, 8]).unwrap();
        let leap = |_| (*rng.choice(&LENGTHS[1..]).unwrap(), rng.choice(LENGTHS).unwrap());
        let leaps = (0..count).map(leap).collect();
        let mut plain = Plain { leaps, ..Plain::open(rng.i64(41..50), rng.i64(41..70)) };
        let share = rng.choice([0.0, 0.2, 0.5]).unwrap();
        plain.blocked = plain.cells().filter(|_| rng.f64() < share).collect();
        let [start, target] =
            [(); 2].map(|()| (rng.choice(SEAMS).unwrap(), rng.choice(SEAMS).unwrap()));
        plain.blocked.retain(|&cell| cell != target);
        plain.occupied.extend(rng.bool().then_some(target));
        Course { plain, start, target }
    });
}

/// The bounded attempts of the BFS only drop tiles on a long journey.
#[test]
fn long_journeys_among_scattered_obstacles() {
    check_courses(6, 150, |rng| {
        let mut plain = Plain { leaps: piece_within(rng, 3), ..Plain::open(rng.i64(60..200), 300) };
        let share = rng.choice([0.01, 0.1, 0.25]).unwrap();
        plain.blocked = plain.cells().filter(|_| rng.f64() < share).collect();
        let [start, target] = [0, 270].map(|col| (rng.i64(0..plain.rows), col + rng.i64(0..30)));
        Course { plain, start, target }
    });
}

/// The depth-first search is only exact with such a bound. Since it is 0 at the goal, it is never too high either.
#[test]
fn the_lower_bound_changes_by_one_at_most_in_a_move() {
    const REACH: i64 = 24;
    let rng = &mut Rng::with_seed(3);
    let seeded = (0..150).map(|round| piece_within(rng, [6, 16, 30, 30, 100][round % 5]));
    for (round, leaps) in small_pieces(4).into_iter().chain(seeded).enumerate() {
        let board = with_leaps(Board::infinite(), &leaps);
        let setting = Setting::new(&board, round % 3 > 0);
        let Some(leaper) = setting.leaper() else { continue };
        assert_eq!(leaper.lower_bound((0, 0)), 0);
        let around = Plain::open(2 * REACH, 2 * REACH).cells();
        let offsets = around.map(|(row, col)| (row - REACH, col - REACH));
        for offset in offsets.filter(|&offset| leaper.moves.can_span(offset)) {
            let bound = leaper.lower_bound(offset);
            assert!(leaper.may_arrive(offset, bound) && !leaper.may_arrive(offset, bound - 1));
            for (nth, (down, right)) in leaper.moves.toward(offset).iter().enumerate() {
                let moves = 1 + leaper.lower_bound((offset.0 - down, offset.1 - right));
                let is_promising = leaper.promising_moves(offset, moves) & 1 << nth != 0;
                let is_a_whole_detour = (moves - bound) % leaper.least_detour() == 0;
                assert!(
                    moves >= bound && is_promising && is_a_whole_detour,
                    "{leaps:?}, {offset:?}"
                );
            }
        }
    }
}

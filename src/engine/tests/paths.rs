//! How paths look, and how many there are.

use std::collections::HashMap;

use fastrand::Rng;

use super::blocked::with_blocked;
use super::questions::{crowded, ends};
use crate::engine::meter::Meter;
use crate::engine::oracle::forced::Setting;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, square};
use crate::engine::search::journey::Journey;
use crate::engine::{Board, Path, Square};

const KING: [Cell; 2] = [(0, 1), (1, 1)];
const CORNER: Square = Square::new(0, 0);

/// How many shortest paths there are, and the least length of a line that is drawn along one.
fn over_shortest_paths(plain: &Plain, start: Cell, target: Cell) -> Option<(u64, f64)> {
    let (distance, moves) = (plain.distances(start), plain.moves());
    let mut reached: Vec<_> = plain.cells().filter(|&cell| distance(cell) > Some(0)).collect();
    reached.retain(|cell| *cell == target || !plain.occupied.contains(cell));
    reached.sort_by_key(|&cell| distance(cell));
    let mut known = HashMap::from([(start, (1_u64, 0.0))]);
    for cell in reached {
        let (mut count, mut length) = (0_u64, f64::INFINITY);
        for &(down, right) in &moves {
            let before = (cell.0 - down, cell.1 - right);
            if let Some(&(ways, so_far)) =
                known.get(&before).filter(|_| distance(before) < distance(cell))
            {
                count = count.saturating_add(ways);
                length = length.min(so_far + length_of((down, right)));
            }
        }
        known.insert(cell, (count, length));
    }
    known.get(&target).copied()
}

fn length_of((down, right): Cell) -> f64 {
    f64::from(i32::try_from(down * down + right * right).unwrap()).sqrt()
}

fn drawn_length(path: &Path) -> f64 {
    path.squares.windows(2).map(|pair| length_of(pair[0].offset_to(pair[1]))).sum()
}

#[test]
fn a_kings_line_is_about_as_short_as_it_can_be_from_every_method_and_in_a_batch() {
    let rng = &mut Rng::with_seed(1);
    for (share, most) in [(0.0, 1.000_001), (0.05, 1.03), (0.25, 1.03)] {
        // The drawn and the least length, for each of three methods and for the batch.
        let mut lengths = [[0.0; 2]; 4];
        for _ in 0..60 {
            let mut plain = Plain { leaps: KING.into(), ..Plain::open(rng.i64(1..80), 80) };
            plain.blocked = plain.cells().filter(|_| rng.f64() < share).collect();
            let [start, target] = [(); 2].map(|()| (rng.i64(0..plain.rows), rng.i64(0..80)));
            let board = board_of(&plain);
            let setting = Setting::new(&board, true);
            let Some(journey) = setting.journey(square(start), square(target)) else { continue };
            let Some((_, least)) = over_shortest_paths(&plain, start, target) else { continue };

            let journey = Journey { list_up_to: Some(i64::MAX), ..journey };
            let by_a_method =
                |name| setting.run(name, journey, &mut Meter::default()).unwrap()?.path();
            let in_a_batch = board.paths(&[(journey.start, journey.target); 50]).unwrap().pop();
            let paths = setting.names().map(by_a_method).into_iter().chain(in_a_batch);
            for (sums, path) in lengths.iter_mut().zip(paths) {
                if let Some(path) = path {
                    *sums = [sums[0] + drawn_length(&path), sums[1] + least];
                }
            }
        }
        // The straight way, which is first, is never run on a board as crowded as the last one.
        for [drawn, least] in &lengths[usize::from(share > 0.1)..] {
            assert!(*least > 0.0 && *drawn <= most * least, "{lengths:?} with {share} blocked");
        }
    }
}

#[test]
fn counts_agree_with_a_plain_count() {
    let rng = &mut Rng::with_seed(2);
    let pieces: [&[Cell]; _] =
        [&[(1, 2)], &[(1, 2)], &KING, &[(0, 1)], &[(1, 3), (0, 17)], &[(8, 9)]];
    for round in 0..3_000 {
        let leaps = rng.choice(pieces).unwrap().to_vec();
        let plain = Plain { leaps, ..crowded(rng, if round % 20 == 0 { 120 } else { 25 }).0 };
        let [start, target] = ends(rng, &plain, 2)[..] else { unreachable!() };
        let up_to = rng.choice([0, 1, 2, 1000, u64::MAX]).unwrap();
        let expected = over_shortest_paths(&plain, start, target).map_or(0, |(count, _)| count);
        let count = board_of(&plain).count_paths(square(start), square(target), up_to);
        assert_eq!(count, Ok(expected.min(up_to)), "{start:?} to {target:?} on {plain:?}");
    }
}

#[test]
fn published_counts_are_reproduced_by_the_formula_and_by_the_bfs() {
    // OEIS A120399: from corner to corner.
    for (side, count) in
        [(2, 0), (4, 2), (5, 8), (8, 108), (11, 858), (38, 2_418_585_240), (39, 213_955_200)]
    {
        let far_corner = Square::new(side - 1, side - 1);
        assert_eq!(
            Board::new(side, side).unwrap().count_paths(CORNER, far_corner, u64::MAX),
            Ok(count)
        );
    }
    // OEIS A242511, A242512 and A242591: on the infinite board. The obstacle is out of the way.
    for board in [Board::infinite(), with_blocked(Board::infinite(), [(-500, -500)])] {
        for (target, count) in [
            ((0, 0), 1),
            ((1, 1), 2),
            ((2, 2), 54),
            ((3, 2), 9),
            ((17, 1), 23_220),
            ((47, 0), 10_519_464_000),
            ((28, 28), 28_553_200),
            ((58, 58), 94_821_703_158_000),
        ] {
            assert_eq!(board.count_paths(CORNER, square(target), u64::MAX), Ok(count));
        }
    }
}

#[test]
fn the_widest_promised_count_is_answered_and_a_hopeless_one_is_refused() {
    let mut board = with_blocked(Board::infinite(), [(10, 10)]);
    board.set_leaps(&(3..=10).map(|short| (short, 10)).collect::<Vec<_>>()).unwrap();
    assert_eq!(board.count_paths(CORNER, Square::new(0, 995), 1 << 50), Ok(1 << 50));
    let refusal = Board::infinite().count_paths(CORNER, Square::new(1 << 40, 1 << 41), 2);
    assert!(refusal.unwrap_err().is_limit_exceeded());
}

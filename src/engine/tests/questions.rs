//! Captures, maps and reaches.

use fastrand::Rng;

use crate::engine::oracle::forced::Setting;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, check_journey, check_map, check_reach, square};
use crate::engine::{Board, Square};

/// A board with blocked and occupied squares, some of them both.
pub fn crowded(rng: &mut Rng, longest: i64) -> (Plain, Board) {
    let mut plain = Plain::open(rng.i64(1..=longest), rng.i64(1..=longest));
    let [walls, pieces] = [(); 2].map(|()| rng.choice([0.0, 0.002, 0.1, 0.35]).unwrap());
    plain.blocked = plain.cells().filter(|_| rng.f64() < walls).collect();
    plain.occupied = plain.cells().filter(|_| rng.f64() < pieces).collect();
    let board = board_of(&plain);
    (plain, board)
}

/// Obstacles come up often, however few they are.
pub fn ends(rng: &mut Rng, plain: &Plain, count: usize) -> Vec<Cell> {
    let end = |_| {
        let anywhere = (rng.i64(0..plain.rows), rng.i64(0..plain.cols));
        let obstacles = [&plain.blocked, &plain.occupied, &Vec::new()][rng.usize(..3)].clone();
        rng.choice(obstacles).unwrap_or(anywhere)
    };
    (0..count).map(end).collect()
}

pub fn squares(cells: &[Cell]) -> Vec<Square> {
    cells.iter().copied().map(square).collect()
}

#[test]
fn captures_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..6_000 {
        let (plain, board) = crowded(rng, [8, 20, 8, 70][round % 4]);
        let [start, target] = ends(rng, &plain, 2)[..] else { unreachable!() };
        check_journey(&plain, &board, start, target);
        check_map(&plain, &board, start);
        Setting::new(&board, round % 3 == 0).check_methods(&plain, start, target);
    }
}

#[test]
fn a_map_from_several_starts_is_the_least_of_their_own_maps() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..2_000 {
        let (plain, board) = crowded(rng, [8, 50][round % 2]);
        let count = rng.choice([0, 1, 2, 3, 40]).unwrap();
        let starts = ends(rng, &plain, count);
        let own_maps: Vec<_> = starts.iter().map(|&start| plain.distances(start)).collect();
        let least = |cell| own_maps.iter().filter_map(|distance| distance(cell)).min();
        let expected = plain.cells().map(|cell| (square(cell), least(cell)));
        let map = board.map_from(&squares(&starts)).unwrap();
        assert!(map.iter().eq(expected), "{starts:?} on {plain:?}");
    }
}

#[test]
fn reaches_agree_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..3_000 {
        let (plain, board) = crowded(rng, [8, 50][round % 2]);
        let (start, most) = (ends(rng, &plain, 1)[0], rng.choice([0, 1, 2, 5, u64::MAX]).unwrap());
        check_reach(&plain, &board, start, most);
    }
}

#[test]
fn a_board_that_is_edited_in_any_order_agrees_with_the_plain_bfs() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..600 {
        let side = [5, 8, 20, 200][round % 4];
        let mut plain = Plain::open(side, side);
        let mut board = board_of(&plain);
        let near_corner = |rng: &mut Rng| (rng.i64(0..5), rng.i64(0..5));
        for _ in 0..rng.usize(..60) {
            let cell = near_corner(rng);
            match rng.u8(..3) {
                0 => {
                    plain.blocked.push(cell);
                    board.block(square(cell)).unwrap();
                }
                1 => {
                    plain.occupied.push(cell);
                    board.occupy(square(cell)).unwrap();
                }
                _ => {
                    plain.blocked.retain(|&other| other != cell);
                    plain.occupied.retain(|&other| other != cell);
                    board.clear(square(cell)).unwrap();
                }
            }
        }
        let (start, target) = (near_corner(rng), near_corner(rng));
        check_journey(&plain, &board, start, target);
        check_map(&plain, &board, start);
    }
}

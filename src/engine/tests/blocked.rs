//! Boards with blocked squares.

use crate::Board;
use fastrand::Rng;

use super::HUGE;
use crate::engine::oracle::plain::{Cell, KNIGHT_MOVES, Plain};
use crate::engine::oracle::{board_of, check_journey, check_map, square};

fn scattered(rng: &mut Rng, rows: i64, cols: i64) -> Plain {
    let density = rng.choice([0.002, 0.05, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]).unwrap();
    let blocked = Plain::open(rows, cols).cells().filter(|_| rng.f64() < density).collect();
    Plain { blocked, ..Plain::open(rows, cols) }
}

/// Walls two squares thick, which a knight can't leap, each with one gap.
fn walled(rng: &mut Rng, rows: i64, cols: i64) -> Plain {
    let mut plain = Plain::open(rows, cols);
    for _ in 0..rng.usize(1..6) {
        let (top, gap) = (rng.i64(0..rows - 1), rng.i64(0..cols));
        let wall = (0..cols).filter(|&col| col != gap);
        plain.blocked.extend(wall.flat_map(|col| [(top, col), (top + 1, col)]));
    }
    plain
}

/// Ends are drawn from all squares, so blocked starts and targets come up too.
fn check_random_journeys(rng: &mut Rng, plain: &Plain, journeys: usize) {
    let board = board_of(plain);
    let mut any_cell = || (rng.i64(0..plain.rows), rng.i64(0..plain.cols));
    check_map(plain, &board, any_cell());
    for _ in 0..journeys {
        check_journey(plain, &board, any_cell(), any_cell());
    }
}

pub fn with_blocked(mut board: Board, cells: impl IntoIterator<Item = Cell>) -> Board {
    for cell in cells {
        board.block(square(cell)).unwrap();
    }
    board
}

/// Checks the map from each square, and the journey between each two.
pub fn check_every_pair(plain: &Plain) {
    let board = board_of(plain);
    for start in plain.cells() {
        check_map(plain, &board, start);
        plain.cells().for_each(|target| check_journey(plain, &board, start, target));
    }
}

#[test]
fn every_pair_under_every_set_of_walls_on_3_by_4() {
    for walls in 0..1 << 12 {
        let mut plain = Plain::open(3, 4);
        plain.blocked =
            plain.cells().filter(|(row, col)| walls >> (4 * row + col) & 1 == 1).collect();
        check_every_pair(&plain);
    }
}

#[test]
fn random_boards_around_tile_edges() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..2_000 {
        let mut sides = [rng.choice([1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17]).unwrap(), rng.i64(1..90)];
        rng.shuffle(&mut sides);
        let plain = scattered(&mut rng, sides[0], sides[1]);
        check_random_journeys(&mut rng, &plain, 8);
    }
}

#[test]
fn long_journeys_with_detours_of_every_size() {
    let mut rng = Rng::with_seed(4);
    for round in 0..120 {
        let (rows, cols) = (rng.i64(60..300), rng.i64(60..300));
        let plain = [scattered, scattered, walled][round % 3](&mut rng, rows, cols);
        check_random_journeys(&mut rng, &plain, 10);
    }
}

/// The plain board has a free margin, wider than any path needs to stray from the walls.
#[test]
fn walls_far_out_on_the_infinite_board() {
    let mut rng = Rng::with_seed(5);
    for round in 0..600 {
        let inner = scattered(&mut rng, 30, 30).blocked.into_iter();
        let blocked = inner.map(|(row, col)| (row + 15, col + 15)).collect();
        let plain = Plain { blocked, ..Plain::open(60, 60) };
        let offset = [-HUGE, -30, HUGE - 60][round % 3];
        let moved = |(row, col): Cell| (row + offset, col + offset);
        let board = with_blocked(Board::infinite(), plain.blocked.iter().copied().map(moved));
        let [start, target] = [(); 2].map(|()| (rng.i64(15..45), rng.i64(15..45)));
        let found = board.distance(square(moved(start)), square(moved(target))).unwrap();
        assert_eq!(found, plain.distances(start)(target), "{start:?} to {target:?} on {plain:?}");
    }
}

#[test]
fn a_walled_in_end_is_unreachable_however_far_the_other() {
    let far = HUGE / 2;
    let ring = KNIGHT_MOVES.map(|(down, right)| (far + down, far + right));
    let room = Plain::open(300, 300).cells().filter(|&(r, c)| r.min(c) < 2 || r.max(c) > 297);
    let room = room.map(|(row, col)| (far - 150 + row, far - 150 + col));
    let dams = Plain::open(4, 2).cells().flat_map(|(r, c)| [(r, far - 90 + c), (r, far + 90 + c)]);
    for (board, inside) in [
        (with_blocked(Board::new(HUGE, HUGE).unwrap(), ring), (far, far)),
        (with_blocked(Board::infinite(), room), (far, far)),
        (with_blocked(Board::new(4, HUGE).unwrap(), dams), (1, far)),
    ] {
        assert_eq!(board.distance(square((0, 0)), square(inside)).unwrap(), None);
        assert_eq!(board.distance(square(inside), square((0, 0))).unwrap(), None);
    }
}

#[test]
fn a_strip_within_the_limit_is_searched_from_end_to_end() {
    let length = 4096 * 4096 / 2;
    // These are never in the way, but they leave the corridor no gap to skip.
    let dots = (1..length).step_by(8).map(|col| (0, col));
    let board = with_blocked(Board::new(2, length).unwrap(), dots);
    let distance = board.distance(square((0, 0)), square((0, length - 4))).unwrap();
    assert_eq!(distance, Some((length / 2 - 2).cast_unsigned()));
}

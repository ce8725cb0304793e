//! Plays the engine against the plain BFS.

use knight_distance::{Board, Square};

use crate::plain::{Cell, LEAPS, Plain};

pub fn square((row, col): Cell) -> Square {
    Square::new(row, col)
}

pub fn board_of(plain: &Plain) -> Board {
    let mut board = Board::new(plain.rows, plain.cols).unwrap();
    for &cell in &plain.blocked {
        board.block(square(cell)).unwrap();
    }
    board
}

/// The distance is right, the path is legal and shortest, and its first moves are complete.
pub fn check_journey(plain: &Plain, board: &Board, start: Cell, target: Cell) {
    let case = || format!("{start:?} to {target:?} on {plain:?}");
    let from_start = plain.distances(start);
    let distance = from_start(target);
    assert_eq!(board.distance(square(start), square(target)).unwrap(), distance, "{}", case());

    let path = board.path(square(start), square(target)).unwrap();
    assert_eq!(path.is_some(), distance.is_some(), "{}", case());
    let (Some(path), Some(distance)) = (path, distance) else { return };
    let cells: Vec<Cell> = path.squares().iter().map(|at| (at.row(), at.col())).collect();
    assert_eq!(cells.last(), Some(&target), "{}", case());
    assert!(cells.iter().map(|&cell| from_start(cell)).eq((0..=distance).map(Some)), "{}", case());
    for step in cells.windows(2) {
        assert!(LEAPS.contains(&(step[1].0 - step[0].0, step[1].1 - step[0].1)), "{}", case());
    }

    let from_target = plain.distances(target);
    let first_moves = LEAPS.iter().map(|(down, right)| (start.0 + down, start.1 + right));
    let best = first_moves.filter(|&cell| from_target(cell).map(|d| d + 1) == Some(distance));
    assert_eq!(path.first_moves(), best.map(square).collect::<Vec<_>>(), "{}", case());
}

pub fn check_map(plain: &Plain, board: &Board, start: Cell) {
    let (map, expected) = (board.map(square(start)).unwrap(), plain.distances(start));
    for cell in plain.cells().chain([(-1, 0), (0, -1), (plain.rows, 0), (0, plain.cols)]) {
        assert_eq!(map.get(square(cell)), expected(cell), "{start:?} to {cell:?} on {plain:?}");
    }
}

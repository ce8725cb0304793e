//! The test oracle: it compares the engine with a plain BFS.

pub mod forced;
pub mod plain;

use crate::{Board, Path, Square};

use plain::{Cell, Plain};

pub fn square((row, col): Cell) -> Square {
    Square::new(row, col)
}

pub fn board_of(plain: &Plain) -> Board {
    let mut board = Board::new(plain.rows, plain.cols).unwrap();
    board.set_leaps(&plain.leaps).unwrap();
    for &cell in &plain.blocked {
        board.block(square(cell)).unwrap();
    }
    for &cell in &plain.occupied {
        board.occupy(square(cell)).unwrap();
    }
    board
}

/// What the plain BFS says of a journey.
pub struct Expected<'a> {
    plain: &'a Plain,
    start: Cell,
    pub target: Cell,
    pub distance: Option<u64>,
    from_start: Box<dyn Fn(Cell) -> Option<u64>>,
    first_moves: Vec<Square>,
}

impl<'a> Expected<'a> {
    pub fn new(plain: &'a Plain, start: Cell, target: Cell) -> Self {
        let (from_start, from_target) = (Box::new(plain.distances(start)), plain.distances(target));
        let distance = from_start(target);
        let neighbours =
            plain.moves().into_iter().map(|(down, right)| (start.0 + down, start.1 + right));
        let may_pass = |cell: &Cell| *cell == target || !plain.occupied.contains(cell);
        let is_nearer = |&cell: &Cell| from_target(cell).map(|d| d + 1) == distance;
        let nearer = neighbours.filter(is_nearer).filter(may_pass);
        Self {
            plain,
            start,
            target,
            distance,
            from_start,
            first_moves: nearer.map(square).collect(),
        }
    }

    /// The path is legal and shortest, and its first moves are complete.
    pub fn check_path(&self, path: Option<Path>) {
        assert_eq!(path.is_some(), self.distance.is_some(), "{self}");
        let Some(path) = path else { return };
        self.check_squares(&path);
        assert_eq!(path.first_moves(), self.first_moves, "{self}");
    }

    /// The path is legal and shortest.
    fn check_squares(&self, path: &Path) {
        let distance = self.distance.expect("there is a path");
        let cells: Vec<Cell> = path.squares().iter().map(|at| (at.row(), at.col())).collect();
        assert_eq!(cells.last(), Some(&self.target), "{self}");
        assert!(
            cells.iter().map(|&cell| (self.from_start)(cell)).eq((0..=distance).map(Some)),
            "{self}"
        );
        let moves = self.plain.moves();
        for step in cells.windows(2) {
            assert!(step[1] == self.target || !self.plain.occupied.contains(&step[1]), "{self}");
            assert!(moves.contains(&(step[1].0 - step[0].0, step[1].1 - step[0].1)), "{self}");
        }
    }
}

impl std::fmt::Display for Expected<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} to {:?} on {:?}", self.start, self.target, self.plain)
    }
}

pub fn check_journey(plain: &Plain, board: &Board, start: Cell, target: Cell) {
    let expected = Expected::new(plain, start, target);
    let (start, target) = (square(start), square(target));
    assert_eq!(board.distance(start, target).unwrap(), expected.distance, "{expected}");
    expected.check_path(board.path(start, target).unwrap());
}

pub fn check_map(plain: &Plain, board: &Board, start: Cell) {
    let (map, expected) = (board.map(square(start)).unwrap(), plain.distances(start));
    for cell in plain.cells().chain([(-1, 0), (0, -1), (plain.rows, 0), (0, plain.cols)]) {
        assert_eq!(map.get(square(cell)), expected(cell), "{start:?} to {cell:?} on {plain:?}");
    }
    assert!(map.iter().eq(plain.cells().map(|cell| (square(cell), expected(cell)))), "{plain:?}");
}

pub fn check_reach(plain: &Plain, board: &Board, start: Cell, most: u64) {
    let distances = plain.distances(start);
    let layer =
        |moves| plain.cells().filter(|&cell| distances(cell) == Some(moves)).map(square).collect();
    let expected: Vec<Vec<_>> =
        (0..=most).map(layer).take_while(|layer: &Vec<_>| !layer.is_empty()).collect();
    assert_eq!(
        board.reach(square(start), most).unwrap(),
        expected,
        "{most} from {start:?} on {plain:?}"
    );
}

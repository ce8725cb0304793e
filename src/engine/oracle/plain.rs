//! The definition of right: a queue BFS over a flat array that shares no code with the engine.

use std::collections::{BTreeSet, VecDeque};

pub type Cell = (i64, i64);

pub const KNIGHT_MOVES: [Cell; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

#[derive(Debug)]
pub struct Plain {
    pub rows: i64,
    pub cols: i64,
    pub blocked: Vec<Cell>,
    pub occupied: Vec<Cell>,
    pub leaps: Vec<Cell>,
}

impl Plain {
    pub fn open(rows: i64, cols: i64) -> Self {
        // The last move has no signs, so it is the knight's leap.
        let [.., leap] = KNIGHT_MOVES;
        Self { rows, cols, blocked: Vec::new(), occupied: Vec::new(), leaps: vec![leap] }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// Every move of the piece, top row first, then leftmost.
    pub fn moves(&self) -> Vec<Cell> {
        let mut moves = BTreeSet::new();
        for &(mut leap) in &self.leaps {
            for _quarter_turn in 0..4 {
                leap = (leap.1, -leap.0);
                moves.extend([leap, (leap.0, -leap.1)]);
            }
        }
        moves.into_iter().collect()
    }

    /// Searches from `start`, and returns a look-up of the distance to any cell.
    pub fn distances(&self, start: Cell) -> impl Fn(Cell) -> Option<u64> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        let index = move |(row, col): Cell| {
            let on_board = (0..rows).contains(&row) && (0..cols).contains(&col);
            on_board.then(|| usize::try_from(row * cols + col).unwrap())
        };
        let mut free = vec![true; usize::try_from(rows * cols).unwrap()];
        for &cell in &self.blocked {
            free[index(cell).unwrap()] = false;
        }
        let mut is_occupied = vec![false; free.len()];
        for &cell in &self.occupied {
            is_occupied[index(cell).unwrap()] = true;
        }
        let mut distances = vec![None; free.len()];
        distances[index(start).unwrap()] = Some(0);
        let mut queue = VecDeque::from([(start, 0)]);
        let steps = self.moves();
        while let Some(((row, col), moves)) = queue.pop_front() {
            for there in steps.iter().map(|(down, right)| (row + down, col + right)) {
                if let Some(at) = index(there).filter(|&at| free[at] && distances[at].is_none()) {
                    distances[at] = Some(moves + 1);
                    queue.extend((!is_occupied[at]).then_some((there, moves + 1)));
                }
            }
        }
        move |cell| distances[index(cell)?]
    }
}

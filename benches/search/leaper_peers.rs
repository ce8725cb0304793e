//! The searches that a user would write for any piece: A* and a BFS, on one flat array.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid};

/// The longest leap that the blocked border stops.
const BORDER: i32 = 3;
const BLOCKED: i32 = -1;
const UNSEEN: i32 = i32::MAX;
/// A move raises the estimate of A* by 2 at most.
const BUCKETS: usize = 3;

pub struct Peers<'a> {
    moves: &'a [Cell],
    width: i32,
    /// The moves to each square.
    depths: Vec<i32>,
    seen: Vec<usize>,
}

impl<'a> Peers<'a> {
    pub fn new(grid: &Grid, moves: &'a [Cell]) -> Self {
        let width = grid.cols + 2 * BORDER;
        let depths = vec![BLOCKED; (width * (grid.rows + 2 * BORDER)) as usize];
        let mut peers = Self { moves, width, depths, seen: Vec::new() };
        for cell in grid.cells().filter(|&cell| grid.is_free(cell)) {
            let index = peers.index(cell);
            peers.depths[index] = UNSEEN;
        }
        peers
    }

    /// The moves to a square, as the latest `flood` found them.
    pub fn depth(&self, cell: Cell) -> i32 {
        self.depths[self.index(cell)]
    }

    /// A BFS to every square.
    pub fn flood(&mut self, start: Cell) {
        self.forget();
        self.visit(start, 0);
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            let depth = self.depth(here) + 1;
            queue.extend(neighbours(here, self.moves).filter(|&to| self.visit(to, depth)));
        }
    }

    /// A BFS from both ends. In place of a depth, a square holds the side that reached it.
    pub fn both_ends(&mut self, start: Cell, target: Cell) -> Option<u64> {
        const SIDES: [i32; 2] = [0, 1];
        self.forget();
        let mut layers = [vec![start], vec![target]];
        self.visit(start, SIDES[0]);
        self.visit(target, SIDES[1]);
        let (mut moves, mut next) = (0, Vec::new());
        let mut has_met = start == target;
        while !has_met {
            let side = usize::from(layers[1].len() < layers[0].len());
            for &here in &layers[side] {
                for there in neighbours(here, self.moves) {
                    has_met |= self.depth(there) == SIDES[1 - side];
                    if self.depth(there) == UNSEEN {
                        self.visit(there, SIDES[side]);
                        next.push(there);
                    }
                }
            }
            if next.is_empty() && !has_met {
                return None;
            }
            std::mem::swap(&mut layers[side], &mut next);
            next.clear();
            moves += 1;
        }
        Some(moves)
    }

    /// A* with a bucket queue, in which ties go depth first. `open` is the distance with no obstacles.
    pub fn astar(&mut self, start: Cell, target: Cell, open: impl Fn(Cell) -> i32) -> Option<u64> {
        self.forget();
        let moves_left = |(row, col): Cell| open((target.0 - row, target.1 - col));
        let mut buckets: [Vec<Cell>; BUCKETS] = Default::default();
        let mut estimate = moves_left(start);
        self.visit(start, 0);
        buckets[estimate as usize % BUCKETS].push(start);
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(here) = buckets[estimate as usize % BUCKETS].pop() {
                let depth = self.depth(here);
                if here == target {
                    return Some(depth as u64);
                }
                if depth + moves_left(here) < estimate {
                    continue;
                }
                for there in neighbours(here, self.moves).filter(|&to| self.visit(to, depth + 1)) {
                    buckets[(depth + 1 + moves_left(there)) as usize % BUCKETS].push(there);
                }
            }
            estimate += 1;
        }
        None
    }

    /// Gives a square this depth, and returns whether that is better than the one it had.
    #[inline]
    fn visit(&mut self, cell: Cell, depth: i32) -> bool {
        let index = self.index(cell);
        let is_better = depth < self.depths[index];
        if is_better {
            self.depths[index] = depth;
            self.seen.push(index);
        }
        is_better
    }

    fn forget(&mut self) {
        self.seen.drain(..).for_each(|index| self.depths[index] = UNSEEN);
    }

    #[inline]
    fn index(&self, (row, col): Cell) -> usize {
        ((row + BORDER) * self.width + col + BORDER) as usize
    }
}

fn neighbours((row, col): Cell, moves: &[Cell]) -> impl Iterator<Item = Cell> {
    moves.iter().map(move |(down, right)| (row + down, col + right))
}

//! The engine beside three other searches, on one thread, on the same seeded journeys.
//!
//! The peers take turns and must agree on every answer. Building a board is not timed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use fastrand::Rng;
use knight_distance::{Board, Square};
use pathfinding::prelude::{astar, bfs};

type Cell = (i32, i32);
type Search = fn(&Course, Cell, Cell) -> Option<u64>;

const LEAPS: [Cell; 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
const SEARCHES: [Search; 4] = [engine, queue_bfs, pathfinding_bfs, pathfinding_astar];
/// Each side, with its number of journeys.
const SIZES: [(i32, u32); 2] = [(512, 200), (2048, 30)];
const ROUNDS: usize = 5;

/// One board, in each search's own form.
struct Course {
    side: i32,
    board: Board,
    /// Row after row, inside a blocked border two squares wide that spares the peers edge checks.
    free: Vec<bool>,
}

impl Course {
    fn new(side: i32, mut is_blocked: impl FnMut(Cell) -> bool) -> Self {
        let board = Board::new(side.into(), side.into()).unwrap();
        let free = vec![false; (side + 4).pow(2).cast_unsigned() as usize];
        let mut course = Self { side, board, free };
        for cell in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            if is_blocked(cell) {
                course.board.block(square(cell)).unwrap();
            } else {
                let index = course.index(cell);
                course.free[index] = true;
            }
        }
        course
    }

    fn index(&self, (row, col): Cell) -> usize {
        ((row + 2) * (self.side + 4) + col + 2).cast_unsigned() as usize
    }

    fn neighbours(&self, (row, col): Cell) -> impl Iterator<Item = Cell> {
        let cells = LEAPS.into_iter().map(move |(down, right)| (row + down, col + right));
        cells.filter(|&cell| self.free[self.index(cell)])
    }

    fn any_free_cell(&self, rng: &mut Rng) -> Cell {
        let mut cells = std::iter::repeat_with(|| (rng.i32(0..self.side), rng.i32(0..self.side)));
        cells.find(|&cell| self.free[self.index(cell)]).unwrap()
    }
}

fn square((row, col): Cell) -> Square {
    Square::new(row.into(), col.into())
}

/// Sixteen corridors between walls too thick to leap, each with a door at alternate ends.
fn serpentine(side: i32, (row, col): Cell) -> bool {
    let pitch = side / 16 + 1;
    let in_door = if row / pitch % 2 == 0 { col >= side - 6 } else { col < 6 };
    row % pitch >= pitch - 2 && !in_door
}

fn engine(course: &Course, start: Cell, target: Cell) -> Option<u64> {
    course.board.distance(square(start), square(target)).unwrap()
}

fn queue_bfs(course: &Course, start: Cell, target: Cell) -> Option<u64> {
    let steps = LEAPS.map(|(down, right)| (down * (course.side + 4) + right) as isize);
    let (start, target) = (course.index(start), course.index(target));
    let mut unseen = course.free.clone();
    unseen[start] = false;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((here, moves)) = queue.pop_front() {
        if here == target {
            return Some(moves);
        }
        for there in steps.map(|step| here.wrapping_add_signed(step)) {
            if unseen[there] {
                unseen[there] = false;
                queue.push_back((there, moves + 1));
            }
        }
    }
    None
}

fn pathfinding_bfs(course: &Course, start: Cell, target: Cell) -> Option<u64> {
    let path = bfs(&start, |&cell| course.neighbours(cell), |&cell| cell == target)?;
    Some(path.len() as u64 - 1)
}

fn pathfinding_astar(course: &Course, start: Cell, target: Cell) -> Option<u64> {
    // Written out, so that A* pays for the arithmetic alone and not for the engine's checks.
    let open_distance = |&(row, col): &Cell| {
        let (down, right) = (row.abs_diff(target.0), col.abs_diff(target.1));
        match (down.max(right), down.min(right)) {
            (1, 0) => 3,
            (2, 2) => 4,
            (long, short) => {
                let at_least = long.div_ceil(2).max((long + short).div_ceil(3));
                at_least + (at_least + long + short) % 2
            }
        }
    };
    let successors = |&cell: &Cell| course.neighbours(cell).map(|cell| (cell, 1));
    Some(astar(&start, successors, open_distance, |&cell| cell == target)?.1.into())
}

/// Each search's mean time a journey, from its best round. A slow search sits out later rounds.
fn race(course: &Course, journeys: u32, rng: &mut Rng) -> [Duration; 4] {
    let ends: Vec<_> = (0..journeys).map(|_| [(); 2].map(|()| course.any_free_cell(rng))).collect();
    let mut best = [Duration::MAX; 4];
    let mut agreed = None;
    for round in 0..ROUNDS {
        for (search, best) in SEARCHES.iter().zip(&mut best) {
            if round == 0 || *best < Duration::from_secs(1) {
                let began = Instant::now();
                let answers = ends.iter().map(|&[from, to]| search(course, from, to));
                let answers: Vec<_> = answers.collect();
                *best = began.elapsed().min(*best);
                assert_eq!(agreed.get_or_insert_with(|| answers.clone()), &answers);
            }
        }
    }
    best.map(|total| total / journeys)
}

fn main() {
    let mut rng = Rng::with_seed(1);
    let mut ratios = Vec::new();
    println!("| Board | Engine | Queue BFS | `pathfinding::bfs` | `pathfinding::astar` |");
    println!("|---|--:|--:|--:|--:|");
    for (side, journeys) in SIZES {
        for percent in [Some(10), Some(30), Some(60), None] {
            let course = Course::new(side, |cell| match percent {
                Some(percent) => rng.u8(..100) < percent,
                None => serpentine(side, cell),
            });
            let [ours, peers @ ..] = race(&course, journeys, &mut rng);
            let [queue, bfs, astar] = peers.map(|peer| peer.div_duration_f64(ours));
            let name = percent.map_or("maze".into(), |percent| format!("{percent}% blocked"));
            let micros = ours.as_micros();
            println!("| {side}², {name} | {micros} µs | {queue:.1}× | {bfs:.1}× | {astar:.1}× |");
            ratios.push([queue, bfs, astar]);
        }
    }
    let boards = f64::from(u8::try_from(ratios.len()).unwrap());
    let mean = |peer: usize| ratios.iter().map(|row| row[peer].powf(1.0 / boards)).product::<f64>();
    println!("| Geometric mean | | {:.1}× | {:.1}× | {:.1}× |", mean(0), mean(1), mean(2));
}

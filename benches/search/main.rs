//! The engine beside the fastest other searches, on one thread, on the same seeded journeys.
//!
//! They take turns and must agree on every answer. Building a board is not timed. Each argument
//! is a further board, as a file in the Moving AI format.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "checked conversions would slow the other searches down"
)]

mod astar;
mod both_ends;
mod chessboard;
mod grid;
mod queue;
mod rows;

use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use grid::{Cell, Grid};
use knight_distance::{Board, Square};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Search<'a> = Box<dyn FnMut(Cell, Cell) -> Option<u64> + 'a>;

const ANYWHERE: i32 = i32::MAX;

struct Knight;

impl rows::Piece for Knight {
    const MOVES: &[(usize, u32)] = &[(1, 2), (2, 1)];
}

/// Each search's seconds, from its best round. A slow search sits out the later rounds.
fn time(searches: &mut [(&str, Search)], ends: &[(Cell, Cell)]) -> Vec<f64> {
    let (mut best, mut agreed) = (vec![f64::MAX; searches.len()], None);
    for round in 0..7 {
        for ((name, search), best) in searches.iter_mut().zip(&mut best) {
            if round == 0 || *best < 0.25 {
                let began = Instant::now();
                let answers: Vec<_> = ends.iter().map(|&(from, to)| search(from, to)).collect();
                *best = best.min(began.elapsed().as_secs_f64());
                assert!(
                    *agreed.get_or_insert_with(|| answers.clone()) == answers,
                    "{name} disagrees"
                );
            }
        }
    }
    best
}

/// How many times as long the fastest other search and the textbook BFS take, on ends within `reach`.
fn race(name: &str, grid: &Grid, journeys: usize, reach: i32, rng: &mut Rng) -> [f64; 2] {
    let square = |(row, col): Cell| Square::new(row.into(), col.into());
    let mut board = Board::new(grid.rows.into(), grid.cols.into()).unwrap();
    for cell in grid.cells().filter(|&cell| !grid.is_free(cell)) {
        board.block(square(cell)).unwrap();
    }
    let journey = |_| {
        let start = grid.free_near((0, 0), ANYWHERE, rng);
        (start, grid.free_near(start, reach, rng))
    };
    let ends: Vec<_> = (0..journeys).map(journey).collect();
    let (mut both_ends, mut astar, mut rows) =
        (both_ends::BothEnds::new(grid), astar::AStar::new(grid), rows::Rows::<Knight>::new(grid));
    let mut searches: Vec<(&str, Search)> = vec![
        ("engine", Box::new(|from, to| board.distance(square(from), square(to)).unwrap())),
        ("textbook BFS", Box::new(|from, to| queue::distance(grid, from, to))),
        ("two-ended BFS", Box::new(|from, to| both_ends.distance(from, to))),
        ("A*", Box::new(|from, to| astar.distance(from, to))),
        ("row bitsets", Box::new(|from, to| rows.distance(from, to))),
    ];
    if (grid.rows, grid.cols) == (8, 8) {
        let free = grid.cells().filter(|&cell| grid.is_free(cell)).map(chessboard::bit).sum();
        searches
            .push(("`u64` BFS", Box::new(move |from, to| chessboard::distance(free, from, to))));
    }
    let seconds = time(&mut searches, &ends);
    let best = (1..searches.len()).min_by(|&a, &b| seconds[a].total_cmp(&seconds[b])).unwrap();
    let (micros, rival) = (1e6 * seconds[0] / journeys as f64, searches[best].0);
    let [ratio, textbook] = [best, 1].map(|index| seconds[index] / seconds[0]);
    println!("| {name} | {micros:.2} | {rival} | {ratio:.2} | {textbook:.1} |");
    [ratio, textbook]
}

fn main() {
    let rng = &mut Rng::with_seed(1);
    let mut ratios = Vec::new();
    println!(
        "| Board | Engine, µs | Fastest other search | Times as fast as that \
         | Times as fast as the textbook BFS |\n|---|--:|---|--:|--:|"
    );
    let large = [1, 10, 30, 60, 75].map(|n| [(512, n, 300, ANYWHERE), (2048, n, 40, ANYWHERE)]);
    let short = [(1024, 10, 10_000, 10), (1024, 30, 10_000, 10), (1024, 10, 3_000, 40)];
    let small = [8, 20, 64].map(|side| (side, 20, 10_000, ANYWHERE));
    for (side, percent, journeys, reach) in large.into_iter().flatten().chain(short).chain(small) {
        let within =
            if reach == ANYWHERE { String::new() } else { format!(", ends within {reach}") };
        let grid = Grid::new(side, side, |_| rng.u8(..100) < percent);
        ratios.push(race(
            &format!("{side}², {percent}% blocked{within}"),
            &grid,
            journeys,
            reach,
            rng,
        ));
    }
    for height in [3, 7, 31] {
        let grid = Grid::serpentine(512, height);
        ratios.push(race(&format!("512², passages {height} high"), &grid, 40, ANYWHERE, rng));
    }
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let name = Path::new(&path).file_stem().unwrap().to_string_lossy();
        ratios.push(race(&name, &Grid::moving_ai(&path), 200, ANYWHERE, rng));
    }
    let [best, textbook] = [0, 1].map(|column| {
        (ratios.iter().map(|row| row[column].ln()).sum::<f64>() / ratios.len() as f64).exp()
    });
    println!("| Geometric mean | | | {best:.2} | {textbook:.1} |");
}

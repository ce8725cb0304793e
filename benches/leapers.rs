//! Other pieces beside a textbook BFS and the `pathfinding` crate, on the same seeded journeys.
//!
//! They take turns and must agree. Each argument is a further board, in the Moving AI format.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "checked conversions would slow the other searches down"
)]

#[expect(dead_code, reason = "the knight's race uses the rest")]
#[path = "search/grid.rs"]
mod grid;

use std::collections::VecDeque;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use grid::{Cell, Grid};
use knight_distance::{Board, Square};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const JOURNEYS: usize = 20;
const MAPS: usize = 5;
const ROUNDS: usize = 5;
const UNSEEN: u32 = u32::MAX;
const ZEBRA: [Cell; 8] = [(-3, -2), (-3, 2), (-2, -3), (-2, 3), (2, -3), (2, 3), (3, -2), (3, 2)];
const ONE_STEP: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// One queue over a dense array of distances. It stops at the target, if there is one.
fn textbook(grid: &Grid, moves: &[Cell], start: Cell, target: Option<Cell>) -> Vec<u32> {
    let index = |(row, col): Cell| (row * grid.cols + col) as usize;
    let mut distances = vec![UNSEEN; (grid.rows * grid.cols) as usize];
    distances[index(start)] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front().filter(|&here| Some(here) != target) {
        for (down, right) in moves {
            let there = (here.0 + down, here.1 + right);
            if grid.is_free(there) && distances[index(there)] == UNSEEN {
                distances[index(there)] = distances[index(here)] + 1;
                queue.push_back(there);
            }
        }
    }
    distances
}

/// The seconds of each search's best round. They take turns, since the machine's speed drifts.
fn best_seconds<const N: usize>(searches: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (best, search) in best.iter_mut().zip(searches) {
            let began = Instant::now();
            search();
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    best
}

/// How many times as long the others take: the textbook's journeys, the crate's, and the textbook's map.
fn race(grid: &Grid, moves: &[Cell], rng: &mut Rng) -> [f64; 3] {
    let square = |(row, col): Cell| Square::new(row.into(), col.into());
    let mut board = Board::new(grid.rows.into(), grid.cols.into()).unwrap();
    let (down, right) = moves[moves.len() - 1];
    board.set_leaps(&[(down.into(), right.into())]).unwrap();
    for cell in grid.cells().filter(|&cell| !grid.is_free(cell)) {
        board.block(square(cell)).unwrap();
    }
    let ends = [(); JOURNEYS].map(|()| [(); 2].map(|()| grid.free_near((0, 0), i32::MAX, rng)));

    let by_engine =
        |[start, target]: [Cell; 2]| board.distance(square(start), square(target)).unwrap();
    let by_textbook = |[start, target]: [Cell; 2]| {
        let distance =
            textbook(grid, moves, start, Some(target))[(target.0 * grid.cols + target.1) as usize];
        (distance != UNSEEN).then_some(u64::from(distance))
    };
    let by_crate = |[start, target]: [Cell; 2]| {
        let next = |&(row, col): &Cell| {
            moves
                .iter()
                .map(move |(down, right)| (row + down, col + right))
                .filter(|&to| grid.is_free(to))
        };
        let path = pathfinding::directed::bfs::bfs(&start, next, |&cell| cell == target);
        path.map(|path| path.len() as u64 - 1)
    };
    let expected = ends.map(by_textbook);
    let starts = ends[..MAPS].iter().map(|[start, _]| *start);
    let [ours, textbooks, crates, our_maps, textbook_maps] = best_seconds([
        &|| assert_eq!(ends.map(by_engine), expected),
        &|| assert_eq!(ends.map(by_textbook), expected),
        &|| assert_eq!(ends.map(by_crate), expected),
        &|| starts.clone().for_each(|start| _ = black_box(board.map(square(start)))),
        &|| starts.clone().for_each(|start| _ = black_box(textbook(grid, moves, start, None))),
    ]);
    [textbooks / ours, crates / ours, textbook_maps / our_maps]
}

fn main() {
    let rng = &mut Rng::with_seed(1);
    let mut grids = Vec::new();
    for percent in [0, 10, 30] {
        let grid = Grid::new(1024, 1024, |_| rng.u8(..100) < percent);
        grids.push((format!("1024², {percent}% blocked"), grid));
    }
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let name = Path::new(&path).file_stem().unwrap().display().to_string();
        grids.push((name, Grid::moving_ai(&path)));
    }
    println!("Times as fast.\n");
    println!(
        "| Piece | Board | Journeys: textbook | `pathfinding` | Maps: textbook |\n|---|---|--:|--:|--:|"
    );
    for (piece, moves) in [("Zebra", &ZEBRA[..]), ("One step", &ONE_STEP)] {
        let mut products = [1.0; 3];
        for (name, grid) in &grids {
            let ratios @ [textbook, of_the_crate, maps] = race(grid, moves, rng);
            println!("| {piece} | {name} | {textbook:.2} | {of_the_crate:.1} | {maps:.2} |");
            products = [0, 1, 2].map(|nth| products[nth] * ratios[nth]);
        }
        let [textbook, of_the_crate, maps] =
            products.map(|product| product.powf(1.0 / grids.len() as f64));
        println!("| {piece} | Geometric mean | {textbook:.2} | {of_the_crate:.1} | {maps:.2} |");
    }
}

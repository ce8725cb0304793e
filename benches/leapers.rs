//! Other pieces beside A*, two kinds of bidirectional BFS and the `pathfinding` crate, on the same journeys.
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
#[path = "search/leaper_peers.rs"]
mod leaper_peers;
#[path = "search/rows.rs"]
mod rows;

use std::collections::BTreeSet;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use grid::{Cell, Grid};
use knight_distance::{Board, Square};
use leaper_peers::Peers;
use rows::{Piece, Rows};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Race = fn(&Grid, &mut Rng) -> [f64; 3];

const JOURNEYS: usize = 40;
const MAPS: usize = 5;
const ROUNDS: usize = 3;
/// The table of open distances has this much room around it, so that its edges don't matter.
const MARGIN: i32 = 10;

struct OneStep;
struct King;
struct Zebra;

impl Piece for OneStep {
    const MOVES: &[(usize, u32)] = &[(0, 1), (1, 0)];
}

impl Piece for King {
    const MOVES: &[(usize, u32)] = &[(0, 1), (1, 0), (1, 1)];
}

impl Piece for Zebra {
    const MOVES: &[(usize, u32)] = &[(2, 3), (3, 2)];
}

fn all_moves<P: Piece>() -> Vec<Cell> {
    let images = |&(down, right): &(usize, u32)| {
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(a, b)| (a * down as i32, b * right as i32))
    };
    let moves: BTreeSet<Cell> = P::MOVES.iter().flat_map(images).collect();
    moves.into_iter().collect()
}

/// The seconds of each search's best round. They take turns, since the machine's speed drifts.
fn best_seconds<const N: usize>(mut searches: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (best, search) in best.iter_mut().zip(&mut searches) {
            let began = Instant::now();
            search();
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    best
}

fn square((row, col): Cell) -> Square {
    Square::new(row.into(), col.into())
}

fn board_of(grid: &Grid, moves: &[Cell]) -> Board {
    let mut board = Board::new(grid.rows.into(), grid.cols.into()).unwrap();
    let leaps = moves.iter().map(|&(down, right)| (down.abs().into(), right.abs().into()));
    board.set_leaps(&leaps.collect::<Vec<_>>()).unwrap();
    for cell in grid.cells().filter(|&cell| !grid.is_free(cell)) {
        board.block(square(cell)).unwrap();
    }
    board
}

/// How many times as long the others take: the best of our three, the crate's A*, and a map by BFS.
fn race<P: Piece>(grid: &Grid, rng: &mut Rng) -> [f64; 3] {
    let moves = &all_moves::<P>()[..];
    let board = board_of(grid, moves);
    let ends = [(); JOURNEYS].map(|()| [(); 2].map(|()| grid.free_near((0, 0), i32::MAX, rng)));
    let starts = ends[..MAPS].iter().map(|[start, _]| *start);

    // Both A* get the exact distances of the open board for nothing.
    let side = grid.rows.max(grid.cols) + 2 * MARGIN;
    let mut table = Peers::new(&Grid::new(side, side, |_| false), moves);
    table.flood((MARGIN, MARGIN));
    let open = |(down, right): Cell| table.depth((MARGIN + down.abs(), MARGIN + right.abs()));

    let by_engine = |[start, target]: [Cell; 2]| board.distance(square(start), square(target));
    let by_crate = |[start, target]: [Cell; 2]| {
        let next = |&(row, col): &Cell| {
            let neighbours = moves.iter().map(move |(down, right)| (row + down, col + right));
            neighbours.filter(|&to| grid.is_free(to)).map(|to| (to, 1))
        };
        let left = |&(row, col): &Cell| open((target.0 - row, target.1 - col));
        let path = pathfinding::directed::astar::astar(&start, next, left, |&at| at == target);
        path.map(|(_, moves)| moves as u64)
    };
    let [mut astar, mut bfs, mut flood] = [(); 3].map(|()| Peers::new(grid, moves));
    let mut rows = Rows::<P>::new(grid);
    let expected = ends.map(by_crate);
    let [ours, astars, bfss, by_rows, crates, our_maps, bfs_maps] = best_seconds([
        &mut || assert_eq!(ends.map(|ends| by_engine(ends).unwrap()), expected),
        &mut || assert_eq!(ends.map(|[from, to]| astar.astar(from, to, open)), expected),
        &mut || assert_eq!(ends.map(|[from, to]| bfs.both_ends(from, to)), expected),
        &mut || assert_eq!(ends.map(|[from, to]| rows.distance(from, to)), expected),
        &mut || assert_eq!(ends.map(by_crate), expected),
        &mut || starts.clone().for_each(|start| _ = black_box(board.map(square(start)))),
        &mut || starts.clone().for_each(|start| black_box(&mut flood).flood(start)),
    ]);
    [astars.min(bfss).min(by_rows) / ours, crates / ours, bfs_maps / our_maps]
}

fn main() {
    let rng = &mut Rng::with_seed(1);
    let mut grids = Vec::new();
    for percent in [0, 1, 10, 30] {
        let grid = Grid::new(1024, 1024, |_| rng.u8(..100) < percent);
        grids.push((format!("1024², {percent}% blocked"), grid));
    }
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let name = Path::new(&path).file_stem().unwrap().display().to_string();
        grids.push((name, Grid::moving_ai(&path)));
    }
    println!("Times as fast.\n");
    println!(
        "| Piece | Board | Journeys: the best of A* and both BFSs | `pathfinding` | Maps: flat BFS |"
    );
    println!("|---|---|--:|--:|--:|");
    let mut logarithms = [0.0; 3];
    let pieces: [(&str, Race); 3] =
        [("One step", race::<OneStep>), ("King", race::<King>), ("Zebra", race::<Zebra>)];
    for (piece, race) in pieces {
        for (name, grid) in &grids {
            let ratios @ [flat, of_the_crate, maps] = race(grid, rng);
            println!("| {piece} | {name} | {flat:.2} | {of_the_crate:.1} | {maps:.2} |");
            logarithms = [0, 1, 2].map(|nth| logarithms[nth] + ratios[nth].ln());
        }
    }
    let count = (pieces.len() * grids.len()) as f64;
    let [flat, of_the_crate, maps] = logarithms.map(|sum| (sum / count).exp());
    println!("| All | Geometric mean | {flat:.2} | {of_the_crate:.1} | {maps:.2} |");
}

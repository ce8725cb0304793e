//! The other tests use only this CPU's best vector instructions. These use the older ones too.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::frontier::{Bound, Frontier};
use super::loaded::LoadedTiles;
use crate::engine::meter::Meter;
use crate::engine::methods::journey::Side;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, square};

/// Every level that this CPU can run. The best one comes first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between: [Option<Level>; 0] = [];
    [best].into_iter().chain(between.into_iter().flatten()).chain([Level::baseline()]).collect()
}

#[derive(Debug, PartialEq)]
struct Layer {
    cells: Vec<Cell>,
    has_met: bool,
    was_confined: bool,
}

/// The layers of a frontier from `start`, while another frontier waits on `target`.
fn layers(level: Level, plain: &Plain, start: Cell, target: Cell, most: Option<i64>) -> Vec<Layer> {
    let board = board_of(plain);
    let meter = &mut Meter::default();
    let scratch = &mut Vec::new();
    let tiles = &mut LoadedTiles::of_the_whole(&board, scratch, meter);
    Frontier::default().start(tiles, Side::Target, square(target), None, meter).unwrap();
    let bound = most.map(|moves| Bound { goal: square(target), moves });
    let mut frontier = Frontier::default();
    frontier.start(tiles, Side::Start, square(start), bound, meter).unwrap();

    let mut layers = Vec::new();
    while !frontier.layer.is_empty() {
        let squares = frontier.layer.iter().flat_map(|&(id, bits)| tiles[id].pos.squares(bits));
        let mut cells: Vec<Cell> = squares.map(|at| (at.row(), at.col())).collect();
        cells.sort_unstable();
        layers.push(Layer {
            cells,
            has_met: frontier.has_met,
            was_confined: frontier.was_confined,
        });
        dispatch!(level, simd => frontier.advance_with(simd, tiles, meter)).unwrap();
    }
    layers
}

/// A board with scattered obstacles, and two different free squares on it.
fn scattered(rng: &mut Rng) -> (Plain, Cell, Cell) {
    let mut plain = Plain::open(rng.i64(2..70), rng.i64(2..70));
    let mut cells: Vec<Cell> = plain.cells().collect();
    rng.shuffle(&mut cells);
    let (start, target) = (cells.pop().unwrap(), cells.pop().unwrap());
    cells.truncate(rng.usize(..=cells.len() / 2));
    plain.blocked = cells;
    (plain, start, target)
}

#[test]
fn every_level_gives_the_layers_of_the_plain_bfs() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let (plain, start, target) = scattered(rng);
        let distance = plain.distances(start);
        let deepest = plain.cells().filter_map(&distance).max().unwrap();
        let layer_at = |depth| Layer {
            cells: plain.cells().filter(|&cell| distance(cell) == Some(depth)).collect(),
            has_met: distance(target).is_some_and(|moves| moves <= depth),
            was_confined: false,
        };
        let expected: Vec<Layer> = (0..=deepest).map(layer_at).collect();
        for level in levels() {
            assert_eq!(layers(level, &plain, start, target, None), expected, "{level:?}");
        }
    }
}

#[test]
fn every_level_confines_a_frontier_as_the_best_one_does() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let (plain, start, target) = scattered(rng);
        let most = Some(rng.i64(1..50));
        let expected = layers(Level::new(), &plain, start, target, most);
        for level in levels() {
            assert_eq!(layers(level, &plain, start, target, most), expected, "{level:?}");
        }
    }
}

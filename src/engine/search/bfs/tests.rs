//! The other tests use only this CPU's best vector instructions. These use the older ones too.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::frontier::Frontier;
use super::tiles::Tiles;
use crate::engine::allowance::Allowance;
use crate::engine::board::region::Region;
use crate::engine::meter::Meter;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::{board_of, square};
use crate::engine::search::journey::End;

/// The pieces with kernels of their own, and others on both sides of a stride and of a side.
const PIECES: [&[Cell]; 10] = [
    &[(1, 2)],
    &[(0, 1)],
    &[(0, 1), (1, 1)],
    &[(2, 3)],
    &[(1, 3)],
    &[(7, 7), (0, 7), (1, 2)],
    &[(1, 8)],
    &[(8, 9), (2, 2)],
    &[(15, 16), (0, 17)],
    &[(0, 16), (9, 17), (24, 23)],
];

/// Every level that this CPU can run. The best one comes first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between: [Option<Level>; 0] = [];
    [best].into_iter().chain(between.into_iter().flatten()).chain([Level::baseline()]).collect()
}

/// The layers of a frontier from `start`, and the first depth at which it shows that it has met
/// another frontier, which waits on `target`.
fn layers(level: Level, plain: &Plain, start: Cell, target: Cell) -> (Vec<Vec<Cell>>, Option<i64>) {
    let (board, meter) = (board_of(plain), &mut Meter::default());
    let tiles = &mut Tiles::new(&board, Region::whole(board.extent), Allowance::unlimited());
    tiles.begin(&mut Vec::new(), meter).unwrap();
    let [mut waiting, mut frontier] = [End::Target, End::Start].map(Frontier::new);
    for (frontier, source) in [(&mut waiting, target), (&mut frontier, start)] {
        dispatch!(level, simd => frontier.start(simd, tiles, &[square(source)], None, meter))
            .unwrap();
    }

    let (mut layers, mut meeting) = (Vec::new(), None);
    while !frontier.layer.ids().is_empty() {
        let squares = frontier.layer.iter().flat_map(|(id, bits)| tiles[id].pos.squares(bits));
        let mut cells: Vec<Cell> = squares.map(|at| (at.row(), at.col())).collect();
        cells.sort_unstable();
        layers.push(cells);
        dispatch!(level, simd => frontier.advance(simd, tiles, meter)).unwrap();
        if frontier.had_met || frontier.has_met {
            meeting.get_or_insert(frontier.depth - i64::from(frontier.had_met));
        }
    }
    (layers, meeting)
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
    for leaps in PIECES.into_iter().cycle().take(300) {
        let (mut plain, start, target) = scattered(rng);
        plain.leaps = leaps.to_vec();
        let distance = plain.distances(start);
        let deepest = plain.cells().filter_map(&distance).max().unwrap();
        let layer_at =
            |depth| plain.cells().filter(|&cell| distance(cell) == Some(depth)).collect();
        let expected =
            ((0..=deepest).map(layer_at).collect(), distance(target).map(u64::cast_signed));
        for level in levels() {
            assert_eq!(layers(level, &plain, start, target), expected, "{level:?}, {leaps:?}");
        }
    }
}

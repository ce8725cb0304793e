//! Seeded boards that are built to hurt shortcuts: shapes on the line of the journey.

use fastrand::Rng;

use crate::engine::oracle::plain::{Cell, KNIGHT_MOVES, Plain};

pub struct Course {
    pub plain: Plain,
    pub start: Cell,
    pub target: Cell,
}

impl Course {
    /// The board may be of any size: at most 1,000 squares are blocked.
    pub fn hostile(rng: &mut Rng, rows: i64, cols: i64) -> Self {
        let mut along = |side: i64| {
            let near_edge = rng.i64(0..side.min(4));
            [near_edge, side - 1 - near_edge, rng.i64(0..side), rng.i64(0..side)][rng.usize(..4)]
        };
        let start = (along(rows), along(cols));
        let mut target = (along(rows), along(cols));
        // In the knight's own direction there is only one shortest path, and on an axis few.
        let across = target.1 - start.1;
        let row = start.0 + [across / 2, -across / 2, 0, across, rows, rows][rng.usize(..6)];
        target.0 = if (0..rows).contains(&row) { row } else { target.0 };

        let mut blocked = Vec::new();
        for _ in 0..rng.usize(1..8) {
            let share = [0, 1 << 20, rng.i128(0..1 << 20), rng.i128(0..1 << 20)][rng.usize(..4)];
            let part = |from: i64, to: i64| {
                from + i64::try_from((i128::from(to - from) * share) >> 20).unwrap()
            };
            let (row, col) = (part(start.0, target.0), part(start.1, target.1));
            blocked.extend(shape(rng).into_iter().map(|(down, right)| (row + down, col + right)));
        }
        blocked.retain(|(row, col)| (0..rows).contains(row) && (0..cols).contains(col));
        blocked.retain(|&cell| cell != target || rng.u8(..20) == 0);
        blocked.truncate(1000);
        Self { plain: Plain { blocked, ..Plain::open(rows, cols) }, start, target }
    }

    /// One of the eight orientations.
    pub fn turned(&self, orientation: usize) -> Self {
        let Plain { rows, cols, .. } = self.plain;
        let transposed = |(row, col)| if orientation & 4 == 0 { (row, col) } else { (col, row) };
        let turn = |(row, col): Cell| {
            let flipped =
                |at, side: i64, bit| if orientation & bit == 0 { at } else { side - 1 - at };
            transposed((flipped(row, rows, 1), flipped(col, cols, 2)))
        };
        let (rows, cols) = transposed((rows, cols));
        let blocked = self.plain.blocked.iter().copied().map(turn).collect();
        let plain = Plain { blocked, ..Plain::open(rows, cols) };
        Self { plain, start: turn(self.start), target: turn(self.target) }
    }
}

/// Squares around (0, 0).
fn shape(rng: &mut Rng) -> Vec<Cell> {
    let size = rng.choice([2, 5, 12, 25, 70]).unwrap();
    let (before, after) = (rng.i64(0..=size), rng.i64(0..=size));
    let (down, right) =
        rng.choice([(1, 0), (1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, 0)]).unwrap();
    let fence = (-before..=after).map(|step| (step * down, step * right));
    match rng.u8(..6) {
        0 => vec![(0, 0)],
        1 => fence.collect(),
        2 => fence.flat_map(|(row, col)| [(row, col), (row, col + 1), (row + 1, col)]).collect(),
        3 => (0..4 * size).map(|_| (rng.i64(-size..=size), rng.i64(-size..=size))).collect(),
        4 => KNIGHT_MOVES.into_iter().filter(|_| rng.u8(..8) > 0).collect(),
        // A cup, or now and then a closed room.
        _ => {
            let (edge, mouth) = (after.min(35) + 1, rng.usize(..5));
            let turned = |nth, (along, out): Cell| {
                [(along, out), (along, -out), (out, along), (-out, along)][nth]
            };
            let wall = (-edge - 1..=edge + 1).flat_map(|along| [(along, edge), (along, edge + 1)]);
            wall.flat_map(|at| (0..4).filter(|&nth| nth != mouth).map(move |nth| turned(nth, at)))
                .collect()
        }
    }
}

//! Far journeys around obstacles, each shape at a scale of 10^6 and of 10^15.

use std::time::Instant;

use fastrand::Rng;
use knight_distance::{Board, Square};

#[path = "../tests/engine/worst.rs"]
mod worst;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Given the side: the start, the target and the blocked squares.
type Shape = fn(i64) -> worst::Course;

const SHAPES: [(&str, Shape); 5] = [
    ("One square on the line", |side| ((0, 0), (side / 4, side / 2), vec![(side / 8, side / 4)])),
    ("1,000 on or beside the line", |side| {
        let (step, mut rng) = (side / 4000, Rng::with_seed(1));
        let blocked = (1..=1000).map(|nth| (nth * step + rng.i64(-3..=3), 2 * nth * step));
        ((0, 0), (1001 * step, 2002 * step), blocked.collect())
    }),
    ("A million scattered, and a cup around the target", |side| {
        let ((row, col), mut rng) = ((side / 3, side / 2), Rng::with_seed(2));
        let cup = (-20..=20)
            .flat_map(|along| [19, 20].map(|out| [(along, -out), (out, along), (-out, along)]));
        let cup = cup.flatten().map(|(down, right)| (row + down, col + right));
        let scattered = (0..1_000_000).map(|_| (rng.i64(0..side), rng.i64(0..side)));
        ((0, 0), (row, col), cup.chain(scattered).collect())
    }),
    ("The worst fence of 1,000 known", worst::fence),
    ("The worst staircase of 1,000 known", |side| worst::staircase(side / 4)),
];

fn millis(side: i64, shape: Shape) -> f64 {
    let square = |(row, col)| Square::new(row, col);
    let ((start, target, blocked), mut board) = (shape(side), Board::new(side, side).unwrap());
    for cell in blocked {
        board.block(square(cell)).unwrap();
    }
    let (mut best, first) = (f64::MAX, Instant::now());
    while first.elapsed().as_secs() < 2 {
        let began = Instant::now();
        board.distance(square(start), square(target)).unwrap().unwrap();
        best = best.min(1e3 * began.elapsed().as_secs_f64());
    }
    best
}

fn main() {
    println!("| Blocked | Side 10^6, ms | Side 10^15, ms | Ratio |\n|---|--:|--:|--:|");
    for (name, shape) in SHAPES {
        let [near, far] = [6, 15].map(|digits| millis(10_i64.pow(digits), shape));
        println!("| {name} | {near:.3} | {far:.3} | {:.2} |", far / near);
    }
}

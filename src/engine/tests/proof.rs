//! The three finite checks that `docs/proof.md` rests on, and a test of its conclusion.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::engine::board::region::FURTHEST_OUTSIDE;
use crate::engine::knight::open;
use crate::engine::oracle::plain::{Cell, Plain};
use crate::engine::oracle::square;
use crate::engine::{Extent, Square};

/// Check A.
#[test]
fn the_formula_is_exact_on_5_by_5() {
    let plain = Plain::open(5, 5);
    for start in plain.cells() {
        let expected = plain.distances(start);
        for target in plain.cells() {
            assert_eq!(open_distance(&plain, start, target), expected(target));
        }
    }
}

/// Check B. The room is the columns behind the start and beyond the target.
#[test]
fn strips_are_exact_waste_little_and_keep_near_the_segment() {
    let mut pairs = 0;
    for width in 1..=4 {
        for (room_behind, room_beyond) in Plain::open(13, 13).cells() {
            for gap in 0..=120 {
                let plain = Plain::open(width, room_behind + gap + 1 + room_beyond);
                for start_row in 0..width {
                    let start = (start_row, room_behind);
                    let expected = plain.distances(start);
                    for target in (0..width).map(|row| (row, room_behind + gap)) {
                        check_strip(&plain, start, target, expected(target));
                        pairs += 1;
                    }
                }
            }
        }
    }
    assert_eq!(pairs, 613_470);
}

/// Check C.
#[test]
fn a_stretch_outside_the_box_can_stay_within_5_but_not_within_4() {
    assert!(every_stretch_can_stay_within(FURTHEST_OUTSIDE));
    assert!(!every_stretch_can_stay_within(FURTHEST_OUTSIDE - 1));
}

/// A state is the stretch's own height, and all the heights that other signs can have by then.
fn every_stretch_can_stay_within(margin: i64) -> bool {
    /// The last four heights also stand for all that are a multiple of 4 above them.
    const HIGHEST: i64 = 12;
    const PERIOD: i64 = 4;
    let mut open: Vec<_> = [1, 2].map(|height| (height, BTreeSet::from([height]))).into();
    let mut seen = BTreeSet::new();
    while let Some((height, others)) = open.pop() {
        if height <= 2 && !others.contains(&height) {
            return false;
        }
        if !seen.insert((height, others.clone())) {
            continue;
        }
        let higher = (height > HIGHEST - PERIOD).then_some(height + PERIOD);
        for from in [height].into_iter().chain(higher) {
            for step in [-2, -1, 1, 2].into_iter().filter(|step| from + step >= 1) {
                let to = from + step;
                let folded =
                    [to, to - PERIOD, to - 2 * PERIOD].into_iter().find(|&to| to <= HIGHEST);
                let either_way = others.iter().flat_map(|other| [other - step, other + step]);
                open.push((
                    folded.unwrap(),
                    either_way.filter(|to| (1..=margin).contains(to)).collect(),
                ));
            }
        }
    }
    true
}

fn check_strip(plain: &Plain, start: Cell, target: Cell, expected: Option<u64>) {
    let case = || format!("{start:?} to {target:?} on {plain:?}");
    let gap = target.1 - start.1;
    assert_eq!(open_distance(plain, start, target), expected, "{}", case());
    let Some(moves) = expected.map(u64::cast_signed) else {
        assert!(plain.rows <= 2 || gap < 12, "{}", case());
        return;
    };
    let waste = 2 * moves - gap;
    assert!(waste <= if gap >= 12 { 3 } else { 10 }, "{}", case());
    if gap <= 16 {
        let extent = Extent::Finite { rows: plain.rows, cols: plain.cols };
        check_every_straight_path(extent, square(start), square(target), moves);
    }
}

fn open_distance(plain: &Plain, start: Cell, target: Cell) -> Option<u64> {
    let extent = Extent::Finite { rows: plain.rows, cols: plain.cols };
    open::distance(extent, square(start), square(target)).map(i64::cast_unsigned)
}

/// Follows every best move that is nearest to the line, so it doesn't matter how ties are broken.
fn check_every_straight_path(extent: Extent, start: Square, target: Square, moves: i64) {
    let off_line = |at: &Square| {
        let along = (target.col() - start.col()) * (at.row() - start.row());
        (along - (target.row() - start.row()) * (at.col() - start.col())).abs()
    };
    let mut layer = vec![start];
    for moves_left in (0..moves).rev() {
        let mut next = Vec::new();
        for here in layer {
            let is_best = |&to: &Square| open::is_at(extent, to, moves_left, target);
            let best: Vec<_> = here.knight_moves().filter(is_best).collect();
            let least = best.iter().map(off_line).min().unwrap();
            next.extend(best.into_iter().filter(|to| off_line(to) == least));
        }
        next.sort_unstable();
        next.dedup();
        for &at in &next {
            assert!(
                is_near_segment(start, target, at),
                "{at:?}, {start:?} to {target:?}, {extent:?}"
            );
        }
        layer = next;
    }
}

/// Whether a square is within `STRAY` rows and columns of some point of the segment.
fn is_near_segment(start: Square, target: Square, at: Square) -> bool {
    let from_start = |to: Square| (to.row() - start.row(), to.col() - start.col());
    let ((down, right), (row, col)) = (from_start(target), from_start(at));
    let is_within =
        |at: i64, end: i64| (end.min(0) - open::STRAY..=end.max(0) + open::STRAY).contains(&at);
    is_within(row, down)
        && is_within(col, right)
        && (row * right - col * down).abs() <= open::STRAY * (down.abs() + right.abs())
}

fn check_straight_path(extent: Extent, start: Square, target: Square) {
    let mut here = start;
    for left in (0..open::distance(extent, start, target).unwrap_or(0)).rev() {
        here = open::straight_step(extent, start, target, here, left).unwrap();
        assert!(
            is_near_segment(start, target, here),
            "{here:?}, {start:?} to {target:?}, {extent:?}"
        );
    }
}

#[test]
fn a_straight_path_keeps_near_its_segment() {
    for (rows, cols) in
        [(2, 40), (3, 3), (3, 40), (4, 4), (4, 40), (5, 5), (5, 40), (6, 30), (7, 7), (20, 20)]
    {
        let plain = Plain::open(rows, cols);
        for (start, target) in
            plain.cells().flat_map(|start| plain.cells().map(move |to| (start, to)))
        {
            check_straight_path(Extent::Finite { rows, cols }, square(start), square(target));
        }
    }
    for (row, col) in Plain::open(201, 201).cells() {
        check_straight_path(Extent::Infinite, Square::new(100, 100), Square::new(row, col));
    }
    let mut rng = Rng::with_seed(5);
    for _ in 0..2_000 {
        let (rows, cols) = (rng.i64(2..3000), rng.i64(2..3000));
        let mut along = |side| [0, 1, side - 2, side - 1, rng.i64(0..side)][rng.usize(..5)];
        let [start, target] = [(); 2].map(|()| Square::new(along(rows), along(cols)));
        check_straight_path(Extent::Finite { rows, cols }, start, target);
    }
}

//! The textbook BFS: one queue, over a flat array.

use std::collections::VecDeque;

use crate::grid::{Cell, Grid};

pub fn distance(grid: &Grid, start: Cell, target: Cell) -> Option<u64> {
    let (start, target, steps) = (grid.index(start), grid.index(target), grid.steps());
    let mut unseen = grid.free.clone();
    unseen[start] = false;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((here, moves)) = queue.pop_front() {
        if here == target {
            return Some(moves);
        }
        for there in steps.map(|step| here.wrapping_add_signed(step as isize)) {
            if unseen[there] {
                unseen[there] = false;
                queue.push_back((there, moves + 1));
            }
        }
    }
    None
}

//! Carries distances across a stretch with no obstacles, however long.

use crate::engine::board::geometry::{Extent, Square};
use crate::engine::methods::open;

/// A square, and the fewest moves to it.
pub type Reached = (Square, i64);

/// The squares of `entries` that some exit leads to. Each list is a column, top first, and the
/// exits are at least 3 columns from the entries.
pub fn carry(extent: Extent, exits: &[Vec<Reached>; 2], entries: &[Square]) -> Vec<Reached> {
    let by_way_of =
        |&(exit, moves): &Reached, entry| Some(moves + open::distance(extent, exit, entry)?);
    if open::is_strip(extent) {
        let best = |entry| exits.iter().flatten().filter_map(|exit| by_way_of(exit, entry)).min();
        return entries.iter().filter_map(|&entry| Some((entry, best(entry)?))).collect();
    }
    let mut best = vec![(i64::MAX, None); entries.len()];
    for column in exits.iter().filter(|column| !column.is_empty()) {
        choose_exits(column, entries, &mut best);
    }
    let reached =
        |(&entry, (_, exit)): (_, (_, Option<_>))| Some((entry, by_way_of(exit?, entry)?));
    entries.iter().zip(best).filter_map(reached).collect()
}

/// Notes each entry's cheapest exit, and its cost. Before it is rounded, distance is convex in the
/// rows between two squares. So the best exit moves down as the entry does, and halving finds all.
fn choose_exits<'a>(
    mut exits: &'a [Reached],
    mut entries: &[Square],
    mut best: &mut [(i64, Option<&'a Reached>)],
) {
    while !entries.is_empty() {
        let middle = entries.len() / 2;
        let (row, across) = (entries[middle].row(), entries[middle].col() - exits[0].0.col());
        let cost = |&(exit, moves): &Reached| {
            6 * moves + open::sixths_of_a_move((exit.row() - row).abs(), across)
        };
        let cheapest = exits.iter().map(cost).enumerate().min_by_key(|&(_, cost)| cost);
        let (index, cost) = cheapest.expect("there is an exit");
        if cost < best[middle].0 {
            best[middle] = (cost, Some(&exits[index]));
        }
        if middle + 1 < entries.len() {
            choose_exits(&exits[index..], &entries[middle + 1..], &mut best[middle + 1..]);
        }
        (exits, entries, best) = (&exits[..=index], &entries[..middle], &mut best[..middle]);
    }
}

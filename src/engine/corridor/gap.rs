//! Carries distances across a stretch with no obstacles, however long.

use crate::engine::geometry::{Extent, Square};
use crate::engine::open;

/// A square, and the fewest moves to it that are known.
pub type Reached = (Square, i64);

pub const UNREACHED: i64 = i64::MAX;

/// Lowers each entry's moves to those by way of the best exit. Each list is a column, top first,
/// and the two are at least 3 columns apart.
pub fn carry(extent: Extent, exits: &[Reached], entries: &mut [Reached]) {
    let middle = entries.len() / 2;
    let Some(&(entry, known)) = entries.get(middle) else { return };
    let by_way_of = |&(exit, moves): &Reached| Some(moves + open::distance(extent, exit, entry)?);
    // Before rounding, distance is convex in the rows between two squares. So the best exit moves
    // down as the entry does, and halving finds them all. A strip's edges spoil that.
    let (tried, above, below) = if open::is_strip(extent) {
        (exits, exits, exits)
    } else {
        let cost =
            |&index: &usize| 6 * exits[index].1 + open::sixths_of_a_move(exits[index].0, entry);
        let Some(best) = (0..exits.len()).min_by_key(cost) else { return };
        (&exits[best..=best], &exits[..=best], &exits[best..])
    };
    entries[middle].1 = tried.iter().filter_map(by_way_of).fold(known, i64::min);
    carry(extent, above, &mut entries[..middle]);
    carry(extent, below, &mut entries[middle + 1..]);
}

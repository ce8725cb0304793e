//! The number of shortest paths.

use hashbrown::HashMap;

use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::piece::Moves;

const MOVES_IN_A_STEP: usize = 2;
const STEPS_FOR_A_WAY: usize = 2;
/// A table is kept for the next layer if it has at most this many places for each square.
const SPARE_PLACES: usize = 64;

/// Counts the paths of `distance` moves from `start`, or returns `up_to` if there are more.
///
/// `is_at` tells whether a square is so many moves from the target, as it does for a path. The count
/// goes a layer at a time, and adds up the ways to each square that is one move nearer.
pub fn count_paths(
    start: Square,
    distance: i64,
    up_to: u64,
    moves: &Moves,
    meter: &mut Meter,
    is_at: impl Fn(Square, i64) -> bool,
) -> Result<u64, Stop> {
    let mut layer = meter.vec((start, 1_u64), 1)?;
    let mut ways_to: HashMap<Square, u64> = HashMap::new();
    let mut count = 1;
    for moves_left in (0..distance).rev() {
        // Every square of a layer leads on to the target, so the count never falls.
        if count >= up_to {
            break;
        }
        count = 0;
        for (here, ways) in layer.drain(..) {
            meter.spend(moves.all.len() / MOVES_IN_A_STEP)?;
            for there in here.moved_by(&moves.all).filter(|&there| is_at(there, moves_left)) {
                meter.spend(STEPS_FOR_A_WAY)?;
                meter.reserve_in_table(&mut ways_to, 1)?;
                let known = ways_to.entry(there).or_default();
                *known = known.saturating_add(ways);
                count = count.saturating_add(ways);
            }
        }
        meter.reserve(&mut layer, ways_to.len())?;
        layer.extend(ways_to.drain());
        // Emptying a table takes as long as it is large, so a wide layer must not slow narrow ones.
        if ways_to.capacity() > SPARE_PLACES * layer.len() {
            meter.free(std::mem::take(&mut ways_to));
        }
    }
    meter.free(layer);
    meter.free(ways_to);
    Ok(count.min(up_to))
}

//! A look along the straight line. If no obstacle is near it, the straight path is free, and the
//! open board's distance is the answer.

use super::journey::Journey;
use super::open::STRAY;
use crate::engine::board::band::Band;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::meter::{Meter, Stop};

/// `None` if an obstacle may be in the way.
#[inline]
pub fn distance(
    obstacles: &mut ObstacleIndex,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<i64>, Stop> {
    let Journey { start, target, at_least, .. } = journey;
    let band = Band::new(start, target, STRAY);
    let is_in_the_way = |square| square != start && square != target && band.contains(square);
    let mut is_clear = true;
    let mut tiles_seen = 0;
    obstacles.for_each_tile_in(&band, meter, |pos, bits, _| {
        is_clear = is_clear && !pos.squares(bits).any(is_in_the_way);
        tiles_seen += 1;
    })?;
    meter.spend(tiles_seen)?;
    Ok(is_clear.then_some(at_least))
}

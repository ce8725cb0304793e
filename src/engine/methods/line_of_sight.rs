//! A line-of-sight test. If no obstacle is near the line between the ends, the straight path is free, and the
//! open board's distance is the answer.

use std::ops::ControlFlow;

use super::journey::Journey;
use super::open::STRAY;
use crate::engine::board::band::Band;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::meter::{Meter, Stop};

/// The distance, or `None` if an obstacle may be in the way.
#[inline]
pub fn distance(
    obstacles: &mut ObstacleIndex,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<i64>, Stop> {
    let Journey { start, target, at_least, .. } = journey;
    let band = Band::new(start, target, STRAY);
    let is_in_the_way = |square| square != start && square != target && band.contains(square);
    let look = obstacles.for_each_tile_in(&band, meter, |pos, bits, _| {
        if pos.squares(bits).any(is_in_the_way) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(look.is_continue().then_some(at_least))
}

//! A line-of-sight test. If no obstacle is near the line between the ends, a journey is as long as
//! on an open board.

use std::ops::ControlFlow;

use crate::engine::board::band::Band;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};

/// Whether it is known that the band between two ends has no obstacle but those ends.
///
/// It doesn't look if that would cost more than `search_steps`, which is what a look can save.
#[inline]
pub fn is_clear(
    obstacles: &mut ObstacleIndex,
    band: &Band,
    ends: [Square; 2],
    search_steps: usize,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    if obstacles.board.is_open() {
        return Ok(true);
    }
    if obstacles.estimated_steps() > search_steps {
        obstacles.note_a_search(search_steps);
        return Ok(false);
    }
    let is_in_the_way = |square| !ends.contains(&square) && band.contains(square);
    let look = obstacles.for_each_tile_in(band, meter, |pos, bits, _| {
        if pos.squares(bits).any(is_in_the_way) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok(look.is_continue())
}

//! Journeys of any length, in time that follows the obstacles near their straight line.
//! `docs/how-it-works.md` has the picture, and the argument that it is exact.

mod gap;
mod line;
mod sweep;
mod window;

use crate::engine::board::Board;
use crate::engine::error::Unfinished;
use crate::engine::limits::Allowance;
use crate::engine::methods::journey::{Found, Journey};
use crate::engine::methods::open::STRAY;
use crate::meter::Meter;
use line::Line;
use sweep::Sweep;
use window::Corridor;

/// How far a straight path's offset may differ from its ends': it strays in rows and in columns,
/// and the line's row is rounded.
const DRIFT: i64 = 2 * STRAY + 1;
/// The free rows beside the obstacles. A path that would leave them lands in the middle 3, and a
/// straight path from there stays within them.
const LANE: i64 = DRIFT + 3 + DRIFT;
const FIRST_WIDTH: i64 = 16;

/// Heeds the obstacles within a width of the line, and doubles that until the rest don't matter.
pub fn find(
    board: &Board,
    journey: Journey,
    allowance: &mut Allowance,
    meter: &mut Meter,
) -> Result<Option<Found>, Unfinished> {
    let line = &Line::new(board.extent, journey.start, journey.target);
    let will_trace = journey.lists(journey.at_least);
    let (mut width, held) = (FIRST_WIDTH, meter.held());
    loop {
        allowance.spend(board.obstacles.len())?;
        let (mut near, mut heeded) = (Vec::new(), Vec::new());
        for square in line.obstacles(board, width + LANE + DRIFT) {
            allowance.spend(4)?;
            meter.make_room(&mut near, 1)?;
            near.push(square);
        }
        // For `heeded`, and for the sweeps' own lists.
        meter.reserve::<[i64; 4]>(near.len())?;
        near.sort_unstable_by_key(|square| square.col());
        heeded.extend(near.iter().filter(|&&square| line.offset(square) <= width));
        let reach = heeded.iter().map(|&square| line.offset(square)).fold(0, i64::max) + LANE;
        near.retain(|&at| line.offset(at) <= reach + DRIFT && line.past_ends(at) <= reach);
        let corridor = Corridor { line, reach };

        // Heeding all that are near gives a real path. Ignoring some can only shorten it.
        let mut at_best = None;
        if heeded.len() < near.len() {
            let held = meter.held();
            at_best = Sweep::run(corridor, &heeded, false, allowance, meter)?.outcome();
            meter.release_to(held);
            if at_best.is_none() {
                return Ok(None);
            }
        }
        let sweep = Sweep::run(corridor, &near, will_trace, allowance, meter)?;
        let real = sweep.outcome();
        let agrees = |(least, all_first_moves): &(_, _)| {
            (real.as_ref()).is_some_and(|(moves, first)| {
                moves == least && (!will_trace || first == all_first_moves)
            })
        };
        if at_best.as_ref().is_none_or(agrees) {
            let Some((moves, first_moves)) = real else { return Ok(None) };
            return Ok(journey.found(moves, || sweep.trace(moves, first_moves, meter))?);
        }
        width *= 2;
        meter.release_to(held);
    }
}

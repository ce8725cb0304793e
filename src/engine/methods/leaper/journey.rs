//! A journey between two squares, by a frontier from each end.

use super::blocks::{Blocks, Room, START_MARK, TARGET_MARK};
use super::frontier::LeaperFrontier;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::Meter;
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::piece::Leaper;

/// The target must be a square that can be landed on.
pub fn find(
    board: &Board,
    leaper: &Leaper,
    journey: Journey,
    room: Room,
    meter: &mut Meter,
) -> Result<Verdict, Failure> {
    let Journey { start, target, .. } = journey;
    if !leaper.can_span(start, target) {
        return Ok(Verdict::NoPath);
    }
    let blocks = &mut Blocks::new(board, None, room, meter)?;
    let from_start = &mut LeaperFrontier::new(leaper, START_MARK);
    let from_target = &mut LeaperFrontier::new(leaper, TARGET_MARK);
    from_start.add_source(start, blocks, meter)?;
    from_target.add_source(target, blocks, meter)?;

    let mut has_met = start == target;
    while !has_met {
        // Both ends get the same work, so a small component around either is soon found.
        let frontier = if from_start.visited <= from_target.visited {
            &mut *from_start
        } else {
            &mut *from_target
        };
        frontier.advance(blocks, meter)?;
        if frontier.layer.is_empty() {
            return Ok(Verdict::NoPath);
        }
        has_met = frontier.has_met;
    }

    let moves = from_start.depth + from_target.depth;
    journey.verdict(moves.cast_signed(), || {
        // The target's marks then lead back from every neighbour of the start.
        while from_target.depth + 1 < moves {
            from_target.advance(blocks, meter)?;
        }
        let is_at = |square: Square, depth: i64| {
            let is_at =
                |depth| blocks.find(square).is_some_and(|cell| from_target.is_at(cell, depth));
            u64::try_from(depth).is_ok_and(is_at) && (depth > 0 || square == target)
        };
        Ok(Path::descend(
            start,
            moves.cast_signed(),
            &leaper.moves,
            leaper.moves.len(),
            meter,
            is_at,
        )?)
    })
}

//! A journey between two squares, by a wave from each end.

use super::front::{Bound, Side, Wave};
use super::loaded::LoadedTiles;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::Unfinished;
use crate::engine::methods::journey::{Found, Journey};
use crate::engine::questions::path::Path;
use crate::meter::Meter;

/// How one attempt ended.
enum Attempt {
    Met(i64),
    NoPath,
    BoundTooTight,
}

/// Obstacles only lengthen a journey, and usually not by much. So the first attempt looks only
/// where a path as short as the open board's could run, and each next one allows a longer detour.
pub fn find(
    tiles: &mut LoadedTiles,
    journey: Journey,
    meter: &mut Meter,
) -> Result<Option<Found>, Unfinished> {
    let mut detour = 0;
    loop {
        let at_most = (detour <= journey.at_least / 8).then_some(journey.at_least + detour);
        match attempt(tiles, journey, at_most, meter)? {
            Attempt::Met(moves) => {
                return journey.found(moves, || trace(tiles, journey, moves, meter));
            }
            Attempt::NoPath => return Ok(None),
            Attempt::BoundTooTight => detour = (4 * detour).max(4),
        }
        tiles.forget_waves();
    }
}

/// Sends a wave from each end until they meet. They share the work evenly, so an end that is
/// walled in is found out in time that follows the size of its cell.
fn attempt(
    tiles: &mut LoadedTiles,
    Journey { start, target, .. }: Journey,
    at_most: Option<i64>,
    meter: &mut Meter,
) -> Result<Attempt, Unfinished> {
    let toward = |goal| at_most.map(|moves| Bound { goal, moves });
    let mut out = Wave::new(tiles, Side::Start, start, toward(target), meter)?;
    let mut back = Wave::new(tiles, Side::Target, target, toward(start), meter)?;
    // A meeting past the bound proves nothing: a shorter path may have been cut off.
    while at_most != Some(out.depth + back.depth) {
        // The start's wave goes first, so the other never needs to land on a blocked start.
        let wave = if out.work <= back.work { &mut out } else { &mut back };
        wave.advance(tiles, meter)?;
        if wave.has_met {
            return Ok(Attempt::Met(out.depth + back.depth));
        }
        if wave.front.is_empty() {
            return Ok(if wave.was_confined { Attempt::BoundTooTight } else { Attempt::NoPath });
        }
    }
    Ok(Attempt::BoundTooTight)
}

/// Sends a wave from the target over every shortest path, and follows it back from the start.
///
/// Every move changes colour, so a square's neighbours are exactly one move nearer or further.
/// The bit worth 2 in their distance tells which, so only that bit is kept.
fn trace(
    tiles: &mut LoadedTiles,
    Journey { start, target, .. }: Journey,
    moves: i64,
    meter: &mut Meter,
) -> Result<Path, Unfinished> {
    tiles.forget_waves();
    let mut wave =
        Wave::new(tiles, Side::Target, target, Some(Bound { goal: start, moves }), meter)?;
    let mut distance_bits: Vec<Bits> = Vec::new();
    while wave.depth < moves - 1 {
        wave.advance(tiles, meter)?;
        let more = tiles.len() + 1 - distance_bits.len();
        meter.make_room(&mut distance_bits, more)?;
        distance_bits.resize(tiles.len() + 1, 0);
        if wave.depth & 2 != 0 {
            for &(id, squares) in &wave.front {
                distance_bits[id as usize] |= squares;
            }
        }
    }
    Ok(Path::descend(start, moves, meter, |square, left| {
        if left == 0 || !tiles.board.extent.contains(square) {
            return square == target;
        }
        let (pos, bit) = TilePos::of(square);
        tiles.find(pos).is_some_and(|id| {
            let reached = tiles.free(pos) & !tiles[id].unseen[Side::Target as usize];
            reached & bit != 0 && (distance_bits[id as usize] & bit != 0) == (left & 2 != 0)
        })
    })?)
}

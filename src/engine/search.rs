//! The distance between two squares of any board.

use super::terrain::Terrain;
use super::tile::Place;
use super::wave::{Bound, Side, Wave};
use super::{Board, Budget, Cause, Square, open};

pub(super) struct Found<'a> {
    pub moves: i64,
    /// What the search loaded, for a path to reuse. `None` where no wall mattered.
    pub terrain: Option<Terrain<'a>>,
}

/// How one attempt ended.
enum Attempt {
    Met(i64),
    NoPath,
    BoundTooTight,
}

/// Walls only lengthen a journey, and usually not by much. So the first attempt looks only where
/// a path as short as the open board's could run, and each next one allows a longer detour.
pub(super) fn find<'a>(
    board: &'a Board,
    start: Square,
    target: Square,
    budget: &mut Budget,
) -> Result<Option<Found<'a>>, Cause> {
    let Some(at_least) = open::distance(board.extent, start, target) else { return Ok(None) };
    if at_least == 0 || board.walls.is_empty() {
        return Ok(Some(Found { moves: at_least, terrain: None }));
    }
    let (place, bit) = Place::of(target);
    if board.walls.at(place) & bit != 0 {
        return Ok(None);
    }
    let mut terrain = Terrain::new(board, start, budget)?;
    let mut detour = 0;
    loop {
        let at_most = (detour <= at_least / 8).then_some(at_least + detour);
        match attempt(&mut terrain, start, target, at_most, budget)? {
            Attempt::Met(moves) => return Ok(Some(Found { moves, terrain: Some(terrain) })),
            Attempt::NoPath => return Ok(None),
            Attempt::BoundTooTight => detour = (4 * detour).max(4),
        }
        terrain.forget_waves();
    }
}

/// Sends a wave from each end until they meet. They share the work evenly, so an end that is
/// walled in is found out in time that follows the size of its cell.
fn attempt(
    terrain: &mut Terrain,
    start: Square,
    target: Square,
    at_most: Option<i64>,
    budget: &mut Budget,
) -> Result<Attempt, Cause> {
    let toward = |goal| at_most.map(|moves| Bound { goal, moves });
    let mut out = Wave::new(terrain, Side::Start, start, toward(target), budget)?;
    let mut back = Wave::new(terrain, Side::Target, target, toward(start), budget)?;
    // A meeting past the bound proves nothing: a shorter path may have been cut off.
    while at_most != Some(out.depth + back.depth) {
        let wave = if out.work <= back.work { &mut out } else { &mut back };
        wave.advance(terrain, budget)?;
        if wave.has_met {
            return Ok(Attempt::Met(out.depth + back.depth));
        }
        if wave.front.is_empty() {
            return Ok(if wave.was_confined { Attempt::BoundTooTight } else { Attempt::NoPath });
        }
    }
    Ok(Attempt::BoundTooTight)
}

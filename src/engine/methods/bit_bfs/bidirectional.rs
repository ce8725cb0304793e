//! A bit-parallel bidirectional BFS: a frontier from each end of a journey.
//!
//! Obstacles only lengthen a journey, and usually not by much. So the first attempt looks only
//! where a path as short as the open board's could run, and each next one allows a longer detour.

use super::depths::DepthBits;
use super::frontier::{Bound, Frontier};
use super::loaded::LoadedTiles;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::methods::journey::{Journey, Side, Verdict};

/// The second attempt allows this many extra moves, and each later one this many times more.
const DETOUR_GROWTH: i64 = 4;
/// A bound that allows a detour of more than an eighth of the journey saves too little to keep.
const LONGEST_DETOUR_DIVISOR: i64 = 8;
/// A frontier may be ahead of the other by this many times the other's work.
const LEAD_FACTOR: usize = 4;
/// A frontier's longest lead, in tiles. Near the limits, the two then still share them evenly.
const LONGEST_LEAD: usize = 4096;

/// A search that can be paused after any layer.
pub struct BidirectionalBfs<'a> {
    tiles: LoadedTiles<'a>,
    journey: Journey,
    /// The extra moves that the current attempt allows. It is `None` before the first attempt.
    detour: Option<i64>,
    from_start: Frontier,
    from_target: Frontier,
    depths: DepthBits,
}

impl<'a> BidirectionalBfs<'a> {
    pub fn new(tiles: LoadedTiles<'a>, journey: Journey) -> Self {
        debug_assert!(journey.at_least > 1);
        Self {
            tiles,
            journey,
            detour: None,
            from_start: Frontier::default(),
            from_target: Frontier::default(),
            depths: DepthBits::default(),
        }
    }

    /// Searches on for about this many steps. `None` if that wasn't enough.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Option<Verdict>, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        if self.detour.is_none() {
            self.begin_attempt(meter)?;
        }
        while meter.steps() < pause_at {
            let is_starts_turn = self.is_starts_turn();
            let frontier =
                if is_starts_turn { &mut self.from_start } else { &mut self.from_target };
            frontier.advance(&mut self.tiles, meter)?;
            let has_met = frontier.has_met;
            let has_run_out = frontier.layer.is_empty();
            if has_run_out && !frontier.was_confined {
                let Journey { start, target, .. } = self.journey;
                return Ok(Some(Verdict::Enclosed(if is_starts_turn { start } else { target })));
            }

            let moves = self.from_start.depth + self.from_target.depth;
            if has_met {
                return self.journey.verdict(moves, || self.trace(moves, meter)).map(Some);
            }
            // A meeting past the bound would prove nothing: a shorter path may have been cut off.
            if has_run_out || self.most_moves() == Some(moves) {
                self.tiles.forget_frontiers(meter)?;
                self.begin_attempt(meter)?;
            }
        }
        Ok(None)
    }

    /// The smaller layer is the cheaper way to gain a layer. But neither frontier may get far ahead in
    /// work, so an end that is walled in is found out in time that follows the size of its room.
    ///
    /// The start's frontier goes first, so that the other never needs to land on a blocked start.
    fn is_starts_turn(&self) -> bool {
        let Self { from_start, from_target, .. } = self;
        let lead = from_start.work.abs_diff(from_target.work);
        let lesser_work = from_start.work.min(from_target.work);
        if lead > LONGEST_LEAD.min(LEAD_FACTOR * lesser_work) {
            from_start.work < from_target.work
        } else {
            from_start.layer.len() <= from_target.layer.len()
        }
    }

    fn begin_attempt(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        self.detour = Some(self.detour.map_or(0, |last| DETOUR_GROWTH * last.max(1)));
        let Journey { start, target, .. } = self.journey;
        let most_moves = self.most_moves();
        let toward = |goal| most_moves.map(|moves| Bound { goal, moves });
        self.from_start.start(&mut self.tiles, Side::Start, start, toward(target), meter)?;
        self.from_target.start(&mut self.tiles, Side::Target, target, toward(start), meter)
    }

    /// The longest path that the current attempt can find, if it has a bound.
    fn most_moves(&self) -> Option<i64> {
        let at_least = self.journey.at_least;
        let detour = self.detour.filter(|&detour| detour <= at_least / LONGEST_DETOUR_DIVISOR)?;
        Some(at_least + detour)
    }

    /// Sends a frontier from the target over every shortest path, and follows it back from the start.
    fn trace(&mut self, moves: i64, meter: &mut Meter) -> Result<Path, Failure> {
        let Self { tiles, from_target: frontier, depths, .. } = self;
        let Journey { start, target, .. } = self.journey;
        tiles.forget_frontiers(meter)?;
        frontier.start(tiles, Side::Target, target, Some(Bound { goal: start, moves }), meter)?;
        while frontier.depth < moves - 1 {
            frontier.advance(tiles, meter)?;
            depths.add_layer(frontier, tiles, meter)?;
        }
        Ok(depths.path(tiles, (Side::Target, target), start, moves, meter)?)
    }
}

impl Footprint for BidirectionalBfs<'_> {
    fn footprint(&self) -> usize {
        self.tiles.footprint()
            + self.from_start.footprint()
            + self.from_target.footprint()
            + self.depths.footprint()
    }
}

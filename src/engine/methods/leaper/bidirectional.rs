//! A bidirectional BFS, square by square: a frontier from each end of a journey.

use super::blocks::Blocks;
use super::frontier::LeaperFrontier;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::methods::journey::{Journey, Side, Verdict};

/// A frontier may have visited at most this many times the squares of the other.
const LEAD_FACTOR: usize = 4;

/// A search that can be paused after any layer.
pub struct LeaperBfs<'a> {
    pub(super) blocks: Blocks<'a>,
    pub(super) journey: Journey,
    /// The frontier of each [`Side`].
    pub(super) frontiers: [LeaperFrontier; 2],
}

impl<'a> LeaperBfs<'a> {
    /// The ends must differ, and the target must be a square that can be landed on.
    pub fn new(blocks: Blocks<'a>, journey: Journey) -> Self {
        Self { blocks, journey, frontiers: [Side::Start, Side::Target].map(LeaperFrontier::new) }
    }

    /// Searches on for about this many steps. `None` if that wasn't enough.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Option<Verdict>, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        while meter.steps() < pause_at {
            if let Some(verdict) = self.advance(meter)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// Takes one frontier a layer further.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<Option<Verdict>, Failure> {
        if self.frontiers[0].visited == 0 {
            for (frontier, end) in
                self.frontiers.iter_mut().zip([self.journey.start, self.journey.target])
            {
                frontier.add_source(end, &mut self.blocks, meter)?;
            }
        }
        let side = self.next_side();
        let frontier = &mut self.frontiers[side as usize];
        frontier.advance(&mut self.blocks, meter)?;
        if frontier.layer.is_empty() {
            let (end, _) = self.journey.ends_from(side);
            return Ok(Some(Verdict::Enclosed(end)));
        }
        if !frontier.has_met {
            return Ok(None);
        }
        let (moves, journey) = (self.depth(), self.journey);
        journey.verdict(moves, || self.trace(moves, meter)).map(Some)
    }

    /// The depths of both frontiers together.
    pub fn depth(&self) -> i64 {
        self.frontiers.iter().map(|frontier| frontier.depth).sum()
    }

    pub(super) fn layer(&self, side: Side) -> impl ExactSizeIterator<Item = Square> {
        self.frontiers[side as usize].layer.iter().map(|&index| self.blocks.square_at(index))
    }

    /// The smaller layer is the cheaper way to gain a move. But neither side may get far ahead, so
    /// an end in a small component is found out in time that follows the size of that component.
    fn next_side(&self) -> Side {
        let [from_start, from_target] = &self.frontiers;
        let (start_work, target_work) = (from_start.visited, from_target.visited);
        let is_starts_turn =
            if start_work.max(target_work) / LEAD_FACTOR > start_work.min(target_work) {
                start_work < target_work
            } else {
                from_start.layer.len() <= from_target.layer.len()
            };
        if is_starts_turn { Side::Start } else { Side::Target }
    }

    /// Takes the target's frontier up to the start's neighbours, and follows its marks back.
    fn trace(&mut self, moves: i64, meter: &mut Meter) -> Result<Path, Failure> {
        let Self { blocks, journey, frontiers: [_, from_target] } = self;
        while from_target.depth + 1 < moves {
            from_target.advance(blocks, meter)?;
        }
        Ok(blocks.descend((Side::Target, journey.target), journey.start, moves, meter)?)
    }
}

impl Footprint for LeaperBfs<'_> {
    fn footprint(&self) -> usize {
        self.blocks.footprint() + self.frontiers.iter().map(Footprint::footprint).sum::<usize>()
    }
}

//! A front-to-front search: a small BFS around each end, and a straight walk between the two.
//!
//! Obstacles beside both ends make every A\* try a whole area before it raises its estimate. Here
//! each BFS gets past those obstacles. Every path has a square in each frontier, so the nearest
//! pair of such squares gives a lower bound. A walk between that pair shows that it is the distance.

use super::bidirectional::LeaperBfs;
use super::plan::MovePlan;
use super::walk::{Order, Progress, Walk};
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::{Journey, Side, Verdict};

pub struct Bridge<'a> {
    bfs: LeaperBfs<'a>,
}

impl<'a> Bridge<'a> {
    /// A bridge on a BFS. The BFS must be one of its own, since the cost of a try is the square of
    /// a frontier's size.
    pub fn new(bfs: LeaperBfs<'a>) -> Self {
        Self { bfs }
    }

    /// Grows the frontiers until comparing them takes about this many steps, and tries one walk.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Option<Verdict>, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        let pairs = |bfs: &LeaperBfs| {
            bfs.layer(Side::Start).len().saturating_mul(bfs.layer(Side::Target).len())
        };
        while pairs(&self.bfs) < steps && meter.steps() < pause_at {
            if let Some(verdict) = self.bfs.advance(meter)? {
                return Ok(Some(verdict));
            }
        }
        let Some(middle) = self.nearest_pair(meter)? else { return Ok(None) };
        Ok(meter.scope(|meter| self.walk(middle, meter))?)
    }

    /// The journey from one frontier to the other that has the least lower bound.
    fn nearest_pair(&self, meter: &mut Meter) -> Result<Option<Journey>, Stop> {
        let leaper = self.bfs.blocks.leaper;
        let mut nearest: Option<Journey> = None;
        for start in self.bfs.layer(Side::Start) {
            meter.spend(self.bfs.layer(Side::Target).len())?;
            for target in self.bfs.layer(Side::Target) {
                let offset = start.offset_to(target);
                if nearest.is_none_or(|known| leaper.may_arrive(offset, known.at_least - 1)) {
                    let at_least = leaper.lower_bound(offset);
                    nearest = Some(Journey { start, target, at_least, ..self.bfs.journey });
                }
            }
        }
        Ok(nearest)
    }

    fn walk(&self, middle: Journey, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let (board, leaper) = (self.bfs.blocks.board, self.bfs.blocks.leaper);
        // A plan from the table is as long as the lower bound.
        let offset = middle.start.offset_to(middle.target);
        let Some(plan) = MovePlan::from_the_table(leaper, offset, meter)? else { return Ok(None) };
        let mut walk = Walk::new(board, leaper, middle, &plan, Order::OthersFirst, meter)?;
        let Progress::Arrived(verdict) = walk.run(usize::MAX, meter)? else { return Ok(None) };
        let moves = self.bfs.depth() + plan.moves();
        let trace = || {
            let walked = verdict.path().expect("a part of a listed path is listed");
            self.trace(middle, &walked.squares, moves, meter)
        };
        self.bfs.journey.verdict(moves, trace).map(Some)
    }

    /// Joins the way from the start, the squares of the walk, and the way to the target.
    fn trace(
        &self,
        middle: Journey,
        walked: &[Square],
        moves: i64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        let LeaperBfs { blocks, journey, frontiers } = &self.bfs;
        let way_back = |side| {
            let ((source, _), (from, _)) = (journey.ends_from(side), middle.ends_from(side));
            blocks.way_back(side, source, from, frontiers[side as usize].depth)
        };
        let to_the_start = meter.collect(way_back(Side::Start))?;
        let first_parts = to_the_start.iter().rev().chain(walked).copied();
        Path::of_squares(first_parts.chain(way_back(Side::Target)), moves, 1, meter)
    }
}

impl Footprint for Bridge<'_> {
    fn footprint(&self) -> usize {
        self.bfs.footprint()
    }
}

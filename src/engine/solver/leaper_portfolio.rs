//! The algorithm portfolio of a piece other than the knight.
//!
//! Its methods take turns at one journey, and the turns grow by half until one method has the
//! answer. So a journey costs a small multiple of its best method at most.

use super::leaper_lead::{self, LEAD, Rival, Standing};
use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::{Journey, Side, Verdict};
use crate::engine::methods::leaper::astar::AStar;
use crate::engine::methods::leaper::bidirectional::LeaperBfs;
use crate::engine::methods::leaper::blocks::{Blocks, NARROW_BLOCKS, Room, WIDE_BLOCKS};
use crate::engine::methods::leaper::bridge::Bridge;
use crate::engine::methods::leaper::steinitz;
use crate::engine::methods::leaper::straight::Straight;
use crate::engine::methods::leaper::walk::Progress;
use crate::engine::piece::Leaper;

/// The first turn has this many steps for each move of the lower bound, within `FIRST_STEPS`.
const FIRST_STEPS_FOR_A_MOVE: usize = 3;
const FIRST_STEPS: std::ops::RangeInclusive<usize> = 96..=4096;
/// A\* may visit this many squares even on the smallest board.
const LEAST_ASTAR_VISITS: usize = 8192;
/// Where A\* would visit more than one square in this many, the BFS is as quick and needs less memory.
const SQUARES_FOR_AN_ASTAR_VISIT: usize = 8;
/// The states of a plan's search are this many times fewer than the squares that a search may visit.
const SQUARES_FOR_A_STATE: usize = 8;

pub struct LeaperPortfolio<'a> {
    journey: Journey,
    limit: usize,
    astar_standings: [Standing; 2],
    bfs_standing: Standing,
    /// The four methods. Each is `None` once it has given up, or if it can't help.
    straight: Option<Straight<'a>>,
    astar: Option<AStar<'a>>,
    bridge: Option<Bridge<'a>>,
    bfs: Option<LeaperBfs<'a>>,
    /// The error of the BFS, which names the limit if all methods fail.
    error: Failure,
}

impl<'a> LeaperPortfolio<'a> {
    /// Finds the verdict of a journey whose ends differ. `limit` is that on a search's squares.
    /// A path may still lack its first moves. `None` if about `most_steps` weren't enough.
    pub fn solve(
        board: &'a Board,
        leaper: &'a Leaper,
        journey: Journey,
        limit: usize,
        most_steps: usize,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        let stop_at = meter.steps().saturating_add(most_steps);
        let at_least = usize::try_from(journey.at_least).unwrap_or(usize::MAX);
        let is_within_reach = at_least <= limit;
        let is_crowded = board.obstacles.is_dense();
        let needs_a_plan = !is_crowded || !leaper.has_tables();
        let error = Failure::SearchTooLarge(limit);
        let states = needs_a_plan.then(|| Allowance::new(limit / SQUARES_FOR_A_STATE, error));
        let mut straight = (board.is_open() || is_within_reach)
            .then(|| Straight::new(board, leaper, journey, states));

        // Most journeys end here, before the other methods are set up.
        let steps = at_least.saturating_mul(FIRST_STEPS_FOR_A_MOVE);
        let steps = if straight.is_some() { steps } else { 0 };
        let steps = steps.clamp(*FIRST_STEPS.start(), *FIRST_STEPS.end());
        if let Some(verdict) = walk_on(&mut straight, LEAD * steps, meter)? {
            return Ok(Some(verdict));
        }

        let band = || steinitz::band(board, leaper, journey);
        let blocks = |side, room| Blocks::new(board, leaper, side, room).within(band());
        let bfs = |side| LeaperBfs::new(blocks(side, Room::on(board, limit, limit)), journey);
        let astar_squares =
            (board.extent.area() / SQUARES_FOR_AN_ASTAR_VISIT).max(LEAST_ASTAR_VISITS);
        let astar_room = Room::new(astar_squares.min(limit / 2), limit);
        let can_bridge = is_within_reach && !is_crowded && leaper.has_tables();
        let portfolio = Self {
            journey,
            limit,
            astar_standings: Default::default(),
            bfs_standing: Standing::default(),
            straight,
            astar: is_within_reach.then(|| AStar::new(blocks(NARROW_BLOCKS, astar_room), journey)),
            bridge: can_bridge.then(|| Bridge::new(bfs(NARROW_BLOCKS))),
            // Beyond its reach, a BFS can only find that an end is enclosed. No end in a band is.
            bfs: (is_within_reach || band().is_none()).then(|| bfs(WIDE_BLOCKS)),
            error,
        };
        match portfolio.play(steps, stop_at, meter) {
            // The BFS may have lacked only the memory that the others held.
            Err(error @ Failure::Stopped(Stop::OutOfMemory { .. })) => {
                bfs(WIDE_BLOCKS).run(usize::MAX, meter)?.ok_or(error).map(Some)
            }
            outcome => outcome,
        }
    }

    fn play(
        mut self,
        mut steps: usize,
        stop_at: usize,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        let mut leader = Rival::AStar(Side::Start);
        while self.straight.is_some()
            || self.astar.is_some()
            || self.bridge.is_some()
            || self.bfs.is_some()
        {
            let verdict = self.round(steps, leader, meter)?;
            if verdict.is_some() || meter.steps() > stop_at {
                return Ok(verdict);
            }
            steps = steps.saturating_add(steps / 2);
            leader = match self.astar {
                Some(_) => leaper_lead::leader(self.astar_standings, self.bfs_standing),
                None => Rival::Bfs,
            };
        }
        Err(self.error)
    }

    /// Gives each method one turn.
    fn round(
        &mut self,
        steps: usize,
        leader: Rival,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        let turn_of = |search| if search == leader { steps.saturating_mul(LEAD) } else { steps };
        for side in [Side::Start, Side::Target] {
            let steps = turn_of(Rival::AStar(side));
            let verdict = take_a_turn(&mut self.astar, meter, |astar, meter| {
                let verdict = astar.run(side, steps, meter);
                self.astar_standings[side as usize].add(steps, astar.estimate(side));
                verdict
            })?;
            if verdict.is_some() {
                return Ok(verdict);
            }
        }
        if let Some(verdict) = walk_on(&mut self.straight, steps.saturating_mul(LEAD), meter)? {
            return Ok(Some(verdict));
        }
        if let Some(verdict) = self.try_the_bridge(steps, meter)? {
            return Ok(Some(verdict));
        }
        let steps = turn_of(Rival::Bfs);
        take_a_turn(&mut self.bfs, meter, |bfs, meter| {
            let verdict = bfs.run(steps, meter).inspect_err(|&error| self.error = error);
            self.bfs_standing.add(steps, bfs.depth());
            verdict
        })
    }

    fn try_the_bridge(
        &mut self,
        steps: usize,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        if steps > self.limit {
            meter.free(self.bridge.take());
        }
        // Its walk can't be paused, so it waits for a turn that is long enough.
        if !usize::try_from(self.journey.at_least).is_ok_and(|moves| moves <= steps) {
            return Ok(None);
        }
        take_a_turn(&mut self.bridge, meter, |bridge, meter| bridge.run(steps, meter))
    }
}

fn walk_on(
    straight: &mut Option<Straight>,
    steps: usize,
    meter: &mut Meter,
) -> Result<Option<Verdict>, Failure> {
    let progress =
        take_a_turn(straight, meter, |straight, meter| straight.run(steps, meter).map(Some))?;
    match progress {
        Some(Progress::Arrived(verdict)) => return Ok(Some(verdict)),
        Some(Progress::Stuck) => meter.free(straight.take()),
        Some(Progress::Paused) | None => {}
    }
    Ok(None)
}

/// Runs a method, unless it has given up. One that meets a limit gives up, and frees its memory.
fn take_a_turn<M: Footprint, T>(
    method: &mut Option<M>,
    meter: &mut Meter,
    run: impl FnOnce(&mut M, &mut Meter) -> Result<Option<T>, Failure>,
) -> Result<Option<T>, Failure> {
    let Some(running) = method else { return Ok(None) };
    let outcome = Failure::unless_over_a_limit(run(running, meter))?;
    if outcome.is_none() {
        meter.free(method.take());
    }
    Ok(outcome.flatten())
}

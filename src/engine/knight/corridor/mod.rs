//! A corridor search: dynamic programming along the straight line of a journey. Its time follows
//! the obstacles near that line, and not the length.
//!
//! The search heeds the obstacles within some width of the line, and doubles that width until the
//! others are shown not to matter. `docs/proof.md` has the picture, and shows that it is exact.

mod gap;
mod plan;
mod segment;
mod sweep;
mod window;

use std::ops::ControlFlow;

use crate::engine::allowance::Allowance;
use crate::engine::board::bits::Bits;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::board::tile::TilePos;
use crate::engine::error::Failure;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::method::{Method, Turn, Workspace};
use plan::WindowPlan;
use segment::Segment;
use sweep::Sweep;

const FIRST_WIDTH: i64 = 16;
/// Turning, measuring and sorting one obstacle.
const STEPS_FOR_AN_OBSTACLE: usize = 6;

/// A search that runs a stage at a time, and knows the cost of each stage before it begins.
pub struct CorridorSearch {
    journey: Journey,
    line: Segment,
    width: i64,
    next: Stage,
    /// The squares that it may still look at.
    allowance: Allowance,
}

/// The three stages that each width goes through.
enum Stage {
    /// Find the tiles near the line.
    Scan,
    /// Sort their obstacles into windows.
    Plan { tiles: Vec<(TilePos, Bits)>, obstacle_count: usize },
    /// Search the windows.
    Sweep(WindowPlan),
}

impl CorridorSearch {
    pub fn new(extent: Extent, journey: Journey, allowance: Allowance) -> Self {
        let line = Segment::new(extent, journey.start, journey.target);
        Self { journey, line, width: FIRST_WIDTH, next: Stage::Scan, allowance }
    }

    /// Whether a board is so narrow that the first width heeds all of it.
    pub fn spans(extent: Extent) -> bool {
        extent.width() <= FIRST_WIDTH
    }

    /// Runs the next stage. `None` if that wasn't the last.
    fn advance(
        &mut self,
        obstacles: &mut ObstacleIndex,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        let squares = match &self.next {
            Stage::Scan => obstacles.estimated_steps(),
            Stage::Plan { obstacle_count, .. } => *obstacle_count,
            Stage::Sweep(plan) => plan.slots(),
        };
        self.allowance.check(squares)?;
        let next = match &self.next {
            Stage::Scan => meter.scope(|meter| self.scan(obstacles, meter))?,
            Stage::Plan { tiles, obstacle_count } => {
                meter.spend(STEPS_FOR_AN_OBSTACLE * obstacle_count)?;
                let squares = tiles.iter().flat_map(|&(pos, bits)| pos.squares(bits));
                Stage::Sweep(
                    meter.scope(|meter| WindowPlan::new(self.line, self.width, squares, meter))?,
                )
            }
            Stage::Sweep(plan) => {
                if let Some(verdict) = meter.scope(|meter| self.sweep(plan, meter))? {
                    return Ok(Some(verdict));
                }
                self.width *= 2;
                Stage::Scan
            }
        };
        meter.free(std::mem::replace(&mut self.next, next));
        self.allowance.spend(squares)?;
        Ok(None)
    }

    fn scan(&self, obstacles: &mut ObstacleIndex, meter: &mut Meter) -> Result<Stage, Stop> {
        let band = self.line.band(WindowPlan::furthest_offset(self.width));
        let mut tiles = Vec::new();
        let mut obstacle_count = 0;
        let mut outcome = Ok(());
        _ = obstacles.for_each_tile_in(&band, meter, |pos, bits, meter| {
            obstacle_count += bits.count();
            outcome = outcome.and_then(|()| meter.push(&mut tiles, (pos, bits)));
            ControlFlow::Continue(())
        })?;
        outcome?;
        Ok(Stage::Plan { tiles, obstacle_count })
    }

    /// Ignoring some obstacles can only shorten a path. Heeding all that are in or beside the
    /// corridor gives a real one. If the two agree, that is the answer. `None` if they don't.
    fn sweep(&self, plan: &WindowPlan, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let will_trace = self.journey.lists(self.journey.at_least);
        let mut at_best = None;
        if let Some(obstacle_set) = &plan.heeded {
            at_best = meter.scope(|meter| {
                Sweep::run(&plan.corridor, obstacle_set, false, meter).map(|sweep| sweep.arrival())
            })?;
            if at_best.is_none() {
                return Ok(Some(Verdict::NoPath));
            }
        }

        let sweep = Sweep::run(&plan.corridor, &plan.real, will_trace, meter)?;
        match (sweep.arrival(), at_best) {
            (None, None) => Ok(Some(Verdict::NoPath)),
            (Some(real), _) if at_best.is_none_or(|best| real.matches(best, will_trace)) => {
                self.journey.verdict(real.moves, || sweep.trace(real, meter)).map(Some)
            }
            _ => Ok(None),
        }
    }
}

impl Method for CorridorSearch {
    fn run(&mut self, _steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        Ok(self.advance(work.obstacles, work.meter)?.map_or(Turn::Paused, Turn::Answered))
    }

    /// About the steps that the next stage takes, with the least that must follow it.
    fn shortest_turn(&self, obstacles: &ObstacleIndex) -> usize {
        match &self.next {
            Stage::Scan => {
                obstacles.estimated_steps_of_a_whole_look() + WindowPlan::least_slots(self.line)
            }
            Stage::Plan { obstacle_count, .. } => {
                STEPS_FOR_AN_OBSTACLE * obstacle_count + WindowPlan::least_slots(self.line)
            }
            Stage::Sweep(plan) => plan.slots(),
        }
    }
}

/// How a sweep reached the start.
#[derive(Clone, Copy)]
struct Arrival {
    moves: i64,
    /// Each of the start's eight moves, if it lands a move nearer to the target.
    first_moves: [Option<Square>; 8],
}

impl Arrival {
    /// A path comes with all its first moves, so for a path those must agree too.
    fn matches(self, other: Self, is_for_a_path: bool) -> bool {
        self.moves == other.moves && (!is_for_a_path || self.first_moves == other.first_moves)
    }
}

impl Footprint for Arrival {
    fn footprint(&self) -> usize {
        0
    }
}

impl Footprint for CorridorSearch {
    fn footprint(&self) -> usize {
        self.next.footprint()
    }
}

impl Footprint for Stage {
    fn footprint(&self) -> usize {
        match self {
            Self::Scan => 0,
            Self::Plan { tiles, .. } => tiles.footprint(),
            Self::Sweep(plan) => plan.footprint(),
        }
    }
}

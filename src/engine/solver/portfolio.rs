//! The knight's algorithm portfolio: the dash, the corridor and the BFS take turns at one journey,
//! until one has the answer.
//!
//! It isn't known beforehand which is quickest. The likeliest one gets most of the steps, but the
//! others get some. So a journey costs a small multiple of its best method at most.

use crate::engine::board::Board;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::bit_bfs::bidirectional::BidirectionalBfs;
use crate::engine::methods::corridor::CorridorSearch;
use crate::engine::methods::dash::Dash;
use crate::engine::methods::journey::{Journey, Verdict};

/// The likeliest method gets this many times the steps of another.
const LEAD: usize = 8;
/// A long dash is hardly likelier to win than the corridor.
const LEAD_OVER_THE_CORRIDOR: usize = 2;

pub struct Portfolio {
    journey: Journey,
    dash: Dash,
    dash_steps: usize,
    corridor: CorridorSearch,
    corridor_steps: usize,
    /// Whether the corridor has met a limit.
    corridor_is_stuck: bool,
}

/// The BFS can pause at any time. The other two run a whole stage, whose cost they know.
enum Turn {
    Dash,
    Corridor,
    Neither,
}

impl Portfolio {
    pub fn new(journey: Journey, dash: Dash, corridor: CorridorSearch) -> Self {
        Self { journey, dash, dash_steps: 0, corridor, corridor_steps: 0, corridor_is_stuck: false }
    }

    /// An error is the BFS's: the others may still go on without it.
    pub fn play(
        &mut self,
        bfs: &mut BidirectionalBfs,
        obstacles: &mut ObstacleIndex,
        meter: &mut Meter,
    ) -> Result<Verdict, Failure> {
        let mut bfs_steps = 0;
        loop {
            let (next, bfs_due) = self.next(obstacles);
            let before = meter.steps();
            if let Some(verdict) = bfs.run(bfs_due.saturating_sub(bfs_steps), meter)? {
                return Ok(verdict);
            }
            bfs_steps += meter.steps() - before;

            if let Some(verdict) = self.run_a_stage(&next, obstacles, meter)? {
                return Ok(verdict);
            }
        }
    }

    /// `None` if both the dash and the corridor give up.
    pub fn play_without_a_bfs(
        &mut self,
        obstacles: &mut ObstacleIndex,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        // The corridor may have lacked only the memory that the BFS held.
        self.corridor_is_stuck = false;
        loop {
            let (next, _) = self.next(obstacles);
            let verdict = self.run_a_stage(&next, obstacles, meter)?;
            if verdict.is_some() || matches!(next, Turn::Neither) {
                return Ok(verdict);
            }
        }
    }

    /// Whose stage comes next, and the steps that the BFS may have had before it.
    fn next(&self, obstacles: &ObstacleIndex) -> (Turn, usize) {
        let corridor_due =
            self.corridor_steps.saturating_add(self.corridor.estimated_steps(obstacles));
        let dash_due = self.dash_steps.saturating_add(Dash::estimated_steps(self.journey));
        let dash_due = if self.dash.has_given_up() { usize::MAX } else { dash_due };
        // The dash leads until it gives up.
        let bfs_due = dash_due / LEAD;
        if !self.corridor_is_stuck && corridor_due <= dash_due / LEAD_OVER_THE_CORRIDOR {
            (Turn::Corridor, bfs_due.min(self.bfs_steps_beside(corridor_due, obstacles.board)))
        } else if self.dash.has_given_up() {
            (Turn::Neither, usize::MAX)
        } else {
            (Turn::Dash, bfs_due)
        }
    }

    /// The steps that the BFS may have had by the time that the corridor has had this many.
    ///
    /// The corridor leads among scattered obstacles, while it has cost less than a BFS over the
    /// whole journey would. On a narrow board it never needs to widen, so there it keeps level,
    /// unless it still has many obstacles to sort. Everywhere else the BFS leads.
    fn bfs_steps_beside(&self, corridor_steps: usize, board: &Board) -> usize {
        let half_way = usize::try_from(self.journey.at_least / 2).unwrap_or(usize::MAX);
        let whole_bfs = half_way.saturating_mul(half_way);
        let is_scattered = !board.obstacles.is_dense();
        let is_narrow = CorridorSearch::spans(board.extent);
        if is_scattered && corridor_steps < whole_bfs {
            corridor_steps / LEAD
        } else if is_narrow && (is_scattered || self.corridor.has_a_plan()) {
            corridor_steps
        } else {
            corridor_steps.saturating_mul(LEAD)
        }
    }

    fn run_a_stage(
        &mut self,
        next: &Turn,
        obstacles: &mut ObstacleIndex,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        let before = meter.steps();
        match next {
            Turn::Dash => {
                let moves = self.dash.run_once(obstacles.board, meter)?;
                self.dash_steps += meter.steps() - before;
                obstacles.note_a_dash(meter.steps() - before);
                Ok(moves.map(Verdict::Moves))
            }
            Turn::Corridor => {
                let outcome = self.corridor.advance(obstacles, meter);
                self.corridor_steps += meter.steps() - before;
                self.corridor_is_stuck = outcome.is_err();
                Failure::unless_over_a_limit(outcome).map(Option::flatten)
            }
            Turn::Neither => Ok(None),
        }
    }
}

impl Footprint for Portfolio {
    fn footprint(&self) -> usize {
        self.corridor.footprint()
    }
}

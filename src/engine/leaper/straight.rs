//! The straight way: find a plan, and then walk it.
//!
//! A path also needs its first moves. So each neighbour of the start that could be one gets a plan
//! of its own. That is one more *leg*.

use super::Task;
use super::plan::MovePlan;
use super::plan_search::PlanSearch;
use super::walk::{Progress, Walk};
use crate::engine::allowance::Allowance;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::vector::Vector;
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::method::{Method, Turn, Workspace};

/// The states of a plan's search are this many times fewer than the squares that a search may visit.
const SQUARES_FOR_A_STATE: usize = 8;

pub struct Straight<'a> {
    task: Task<'a>,
    leg: Journey,
    /// The search for this leg's plan, and then its walk.
    search: Option<PlanSearch<'a>>,
    walk: Option<Walk<'a>>,
    /// The squares of the path. It is empty during the first leg.
    squares: Vec<Square>,
    first_moves: Vec<Square>,
    /// The moves from the start that have yet to be looked at.
    untried: &'a [Vector],
    /// The steps that the searches for plans may still take.
    steps: Allowance,
}

impl<'a> Straight<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let (search, walk, squares, first_moves) = Default::default();
        let (leg, untried) = (task.journey, &task.leaper.moves.all);
        Self { task, leg, search, walk, squares, first_moves, untried, steps: task.allowance() }
    }

    /// The plan of this leg, or `None` if its search has paused.
    fn plan(&mut self, pause_at: usize, meter: &mut Meter) -> Result<Option<MovePlan>, Failure> {
        let Task { leaper, limit, .. } = self.task;
        let offset = self.leg.start.offset_to(self.leg.target);
        if self.search.is_none()
            && let Some(plan) = MovePlan::from_the_table(leaper, offset, meter)?
        {
            return Ok(Some(plan));
        }
        let states = Allowance::new(limit / SQUARES_FOR_A_STATE, Failure::SearchTooLarge(limit));
        let search = self.search.get_or_insert_with(|| PlanSearch::new(leaper, offset, states));
        let before = meter.steps();
        let steps = pause_at.saturating_sub(before).min(self.steps.remaining().saturating_add(1));
        let plan = search.run(steps, meter)?;
        match plan {
            Some(_) => meter.free(self.search.take()),
            None => self.steps.spend(meter.steps() - before)?,
        }
        Ok(plan)
    }

    /// Makes the next neighbour that may be a first move the leg. Returns whether there is one.
    fn begin_the_next_leg(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let Task { board, leaper, journey, .. } = self.task;
        let moves_left = self.moves_after_the_first();
        while let Some(&step) = self.untried.split_off_first() {
            meter.spend(1)?;
            let start = journey.start.plus(step);
            if start == self.squares[1] {
                meter.push(&mut self.first_moves, start)?;
            } else if board.is_free(start)
                && leaper.may_arrive(start.offset_to(journey.target), moves_left)
            {
                self.leg = Journey::new([start, journey.target], moves_left, None);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn moves_after_the_first(&self) -> i64 {
        i64::try_from(self.squares.len()).expect("the path is in memory") - 2
    }
}

impl Method for Straight<'_> {
    fn run(&mut self, steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        let Task { board, leaper, clear_band, .. } = self.task;
        let pause_at = work.meter.steps().saturating_add(steps);
        loop {
            let is_the_first_leg = self.squares.is_empty();
            let mut walk = if let Some(walk) = self.walk.take() {
                walk
            } else if let Some(plan) = self.plan(pause_at, work.meter)? {
                Walk::new(board, leaper, self.leg, plan)
            } else {
                return Ok(Turn::Paused);
            };
            let is_too_long = !is_the_first_leg && walk.length > self.leg.at_least;
            // In a clear band some order is sure to fit, so only a path needs to be walked.
            let is_settled = is_too_long || clear_band.is_some() && walk.squares.is_none();
            let progress =
                if is_settled { Ok(Progress::Arrived) } else { walk.run(pause_at, work) };
            let (length, walk) = (walk.length, self.walk.insert(walk));
            match progress? {
                Progress::Paused => return Ok(Turn::Paused),
                Progress::Stuck => return Ok(Turn::GaveUp),
                Progress::Arrived => {}
            }

            match walk.squares.take() {
                Some(squares) => self.squares = squares,
                None if is_the_first_leg => return Ok(Turn::Answered(Verdict::Moves(length))),
                None if is_too_long => {}
                None => work.meter.push(&mut self.first_moves, self.leg.start)?,
            }
            work.meter.free(self.walk.take());
            if !self.begin_the_next_leg(work.meter)? {
                let [squares, first_moves] =
                    [&mut self.squares, &mut self.first_moves].map(std::mem::take);
                return Ok(Turn::Answered(Verdict::Listed(Path { squares, first_moves })));
            }
        }
    }
}

impl Footprint for Straight<'_> {
    fn footprint(&self) -> usize {
        let path = self.squares.footprint() + self.first_moves.footprint();
        self.search.footprint() + self.walk.footprint() + path
    }
}

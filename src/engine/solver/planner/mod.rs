//! Many journeys on one board, for a matrix or a batch. Each gets the distance that it would get alone.
//!
//! They share two things. Pairs with a common end, their *source*, share a flood from it, once the
//! [`ski_rental`] says that this pays. And all pairs share the [`components`] that any of them has found.

mod components;
mod findings;
mod goals;
mod lists;
mod paths;
mod ski_rental;

use super::Solver;
use crate::engine::board::Board;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::Meter;
use crate::engine::search::bfs::Flood;
use crate::engine::search::journey::Verdict;
use components::Components;
use findings::Findings;
use goals::{Goal, Goals};
pub use lists::{Pair, PairFailure};
use ski_rental::SkiRental;

/// A component that was found in fewer steps isn't worth remembering.
const STEPS_WORTH_REMEMBERING: usize = 500;
/// On an open board, a pair that costs no more than this isn't worth the memory of a flood.
const MOST_STEPS_OF_A_FORMULA: usize = 40;

/// A function that lists the paths from the goals in a flood's layer.
type Tracer<'a> = &'a mut dyn FnMut(&Flood, &mut Meter) -> Result<(), Failure>;

struct Planner<'a, 'm> {
    solver: &'a mut Solver<'m>,
    obstacles: ObstacleIndex<'a>,
    /// A region that holds the ends of all pairs.
    region: Region,
    components: Components<'a>,
    rental: SkiRental,
    findings: Findings,
}

impl<'a, 'm> Planner<'a, 'm> {
    fn new(
        solver: &'a mut Solver<'m>,
        board: &'a Board,
        ends: impl Iterator<Item = Square>,
    ) -> Self {
        let region = Region::around(board, ends);
        Self {
            solver,
            obstacles: ObstacleIndex::new(board),
            region,
            components: Components::new(board, region),
            rental: SkiRental::default(),
            findings: Findings::default(),
        }
    }

    fn answer_from(
        &mut self,
        source: Square,
        goals: &mut Goals<impl Iterator<Item = Goal> + Clone>,
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), PairFailure> {
        self.findings.clear();
        self.rental.begin_source();
        for (goal, open_pairs) in goals.counting_down() {
            match self.cheapest_way(source, goals, goal, open_pairs) {
                Ok(distance) => answer(goal.index, distance),
                Err(error) => return Err(PairFailure { index: goal.index, error }),
            }
        }
        Ok(())
    }

    /// The distance of `goal`, which is the first of the source's `open_pairs`.
    #[inline]
    fn cheapest_way(
        &mut self,
        source: Square,
        goals: &mut Goals<impl Iterator<Item = Goal> + Clone>,
        goal: Goal,
        open_pairs: usize,
    ) -> Result<Option<u64>, Failure> {
        let (start, target) = goal.ends(source);
        if !self.findings.settles(goal.square) && self.rental.is_worth_paying(open_pairs) {
            let outcome = self.flood(source, goals, self.rental.steps_for_a_flood(), None);
            // What a flood has found stays true, even if it then meets a limit.
            Failure::unless_over_a_limit(outcome)?;
        }
        if !self.findings.settles(goal.square) {
            let error = match self.alone(start, target) {
                Err(error) if !error.is_interruption() => error,
                outcome => return outcome,
            };
            // One BFS from the source may fit the limits where two from the ends don't.
            Failure::unless_over_a_limit(self.flood(source, goals, usize::MAX, None))?;
            if !self.findings.settles(goal.square) {
                return Err(error);
            }
        }
        self.solver.meter.spend(1)?;
        // A flood lands on every goal, and leaves any source. So the target is checked here.
        let can_arrive = |&moves: &u64| moves == 0 || self.obstacles.board.can_land_on(target);
        Ok(self.findings.moves(goal.square).filter(can_arrive))
    }

    #[inline]
    fn alone(&mut self, start: Square, target: Square) -> Result<Option<u64>, Failure> {
        let before = self.solver.meter.steps();
        let find = |solver: &mut Solver, obstacles: &mut ObstacleIndex| {
            solver.find(obstacles, start, target, None)
        };
        let verdict = self.journey(start, target, find)?;
        let steps = self.solver.meter.steps() - before;
        let is_by_formula = steps <= MOST_STEPS_OF_A_FORMULA && self.obstacles.board.is_open();
        if !is_by_formula {
            self.rental.note_a_pair(steps);
        }
        Ok(verdict.moves())
    }

    /// Runs `find`, unless the components already show that there is no path.
    #[inline]
    fn journey(
        &mut self,
        start: Square,
        target: Square,
        find: impl FnOnce(&mut Solver, &mut ObstacleIndex) -> Result<Verdict, Failure>,
    ) -> Result<Verdict, Failure> {
        if self.components.separate(start, target, &mut self.solver.meter)? {
            return Ok(Verdict::NoPath);
        }
        let before = self.solver.meter.steps();
        let verdict = find(self.solver, &mut self.obstacles)?;
        if let Verdict::Enclosed(end) = verdict
            && let steps @ STEPS_WORTH_REMEMBERING.. = self.solver.meter.steps() - before
        {
            self.components.add_around(end, steps, self.solver)?;
        }
        Ok(verdict)
    }

    /// Floods for about `most_steps`, or longer while that pays. If there is a `trace`, it is
    /// given each layer of a flood with paths. Its own steps don't count as the flood's.
    #[inline(never)]
    fn flood(
        &mut self,
        source: Square,
        goals: &mut Goals<impl Iterator<Item = Goal> + Clone>,
        mut most_steps: usize,
        mut trace: Option<Tracer>,
    ) -> Result<(), Failure> {
        let Self { solver, obstacles, region, rental, findings, .. } = self;
        let board = obstacles.board;
        rental.begin_a_flood();
        let goals = goals.set(board, &mut solver.meter)?;
        findings.begin(source, goals, &mut solver.meter)?;

        solver.pieces.prepare(&board.piece, &mut solver.meter)?;
        let tiles = solver.tiles_in(board, *region).with_goals(&goals.squares);
        let flood =
            if trace.is_some() { Flood::with_paths_to(source, tiles) } else { Flood::new(tiles) };

        let mut began = solver.meter.steps();
        let mut found = 0;
        let mut last_find = None;
        let advance = |flood: &mut Flood, meter: &mut Meter| {
            while !findings.is_complete() && meter.steps() - began < most_steps {
                let settled = findings.advance(flood, meter)?;
                if let Some(trace) = &mut trace {
                    let before = meter.steps();
                    trace(flood, meter)?;
                    began += meter.steps() - before;
                }
                if settled > 0 {
                    let steps = meter.steps() - began;
                    found += settled;
                    last_find = Some(steps);
                    most_steps = most_steps.max(rental.steps_after_finding(found, steps));
                }
            }
            Ok(())
        };
        let outcome = solver.flood(flood, &[source], advance);
        rental.note_a_flood(last_find.unwrap_or(solver.meter.steps() - began));
        #[cfg(test)]
        solver.floods.push(outcome.is_ok());
        outcome
    }
}

//! Many journeys on one board, for a matrix or a batch. Each gets the answer that it would get alone.
//!
//! They share two things. Pairs with a common end, their *source*, share a flood from it, once the
//! [`price`] says that this pays. And all pairs share the [`pockets`] that any of them has found.

mod findings;
mod lists;
mod pockets;
mod price;

use super::Solver;
use crate::engine::board::Board;
use crate::engine::board::geometry::Square;
use crate::engine::board::survey::Survey;
use crate::engine::board::tile::TilePos;
use crate::engine::error::ErrorKind;
use crate::engine::methods::journey::Verdict;
use crate::engine::methods::wave::flood::Flood;
use crate::engine::questions::path::Path;
use crate::meter::Meter;
use findings::{Findings, Goals};
use pockets::Pockets;
use price::Price;

/// A pocket that was found in fewer steps isn't worth remembering.
const STEPS_WORTH_REMEMBERING: usize = 500;

/// One journey of a list.
#[derive(Clone, Copy)]
pub struct Pair {
    pub start: Square,
    pub target: Square,
    /// Where its answer belongs.
    pub place: usize,
}

impl Pair {
    /// The end that isn't the source. A journey is as long backwards as forwards.
    fn goal(self, source: Square) -> Square {
        if self.start == source { self.target } else { self.start }
    }
}

/// Why a list went unanswered, and the place of the pair at which that happened.
#[derive(Debug)]
pub struct Refusal {
    pub place: usize,
    pub error: ErrorKind,
}

pub struct Planner<'a, 'm> {
    pub solver: &'a mut Solver<'m>,
    survey: Survey<'a>,
    pockets: Pockets<'a>,
    price: Price,
    /// They are gathered for the first flood. All the sources of a matrix have the same ones.
    goals: Option<Goals>,
    findings: Findings,
}

impl<'a, 'm> Planner<'a, 'm> {
    pub fn new(solver: &'a mut Solver<'m>, board: &'a Board) -> Self {
        Self {
            solver,
            survey: Survey::new(board),
            pockets: Pockets::new(board),
            price: Price::default(),
            goals: None,
            findings: Findings::default(),
        }
    }

    /// Paths share no floods, since a flood would find another one of the shortest paths.
    pub fn path(&mut self, start: Square, target: Square) -> Result<Option<Path>, ErrorKind> {
        let board = self.survey.board;
        let verdict =
            self.journey(start, target, |solver, _| solver.find_path(board, start, target));
        Ok(verdict?.path())
    }

    /// Answers pairs that all have `source` as one of their ends.
    fn answer_from(
        &mut self,
        source: Square,
        pairs: &(impl ExactSizeIterator<Item = Pair> + Clone),
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), Refusal> {
        self.findings.clear();
        self.price.begin_source();
        let goals = pairs.clone().map(|pair| pair.goal(source));
        for (pair, open_pairs) in pairs.clone().zip((1..=pairs.len()).rev()) {
            match self.cheapest_way(source, &goals, pair, open_pairs) {
                Ok(distance) => answer(pair.place, distance),
                Err(error) => return Err(Refusal { place: pair.place, error }),
            }
        }
        Ok(())
    }

    /// The distance of `pair`, which is the first of so many that the source has left.
    #[inline]
    fn cheapest_way(
        &mut self,
        source: Square,
        goals: &(impl Iterator<Item = Square> + Clone),
        pair: Pair,
        open_pairs: usize,
    ) -> Result<Option<u64>, ErrorKind> {
        let goal = pair.goal(source);
        if !self.findings.settles(goal) && self.price.is_worth_paying(open_pairs) {
            let outcome = self.flood(source, goals.clone(), self.price.steps_for_a_flood());
            // What a flood has found stays true, even if it then meets a limit.
            ErrorKind::unless_over_a_limit(outcome)?;
        }
        if !self.findings.settles(goal) {
            let error = match self.alone(pair) {
                Err(error) if !error.is_interruption() => error,
                outcome => return outcome,
            };
            // One wave from the source may fit the limits where two from the ends don't.
            ErrorKind::unless_over_a_limit(self.flood(source, goals.clone(), usize::MAX))?;
            if !self.findings.settles(goal) {
                return Err(error);
            }
        }
        self.solver.meter.spend(1)?;
        // A flood lands on every goal, and leaves any source. So the target is checked here.
        let can_arrive = |&moves: &u64| moves == 0 || self.survey.board.can_land_on(pair.target);
        Ok(self.findings.moves(goal).filter(can_arrive))
    }

    #[inline]
    fn alone(&mut self, Pair { start, target, .. }: Pair) -> Result<Option<u64>, ErrorKind> {
        let before = self.solver.meter.steps();
        let find =
            |solver: &mut Solver, survey: &mut Survey| solver.find(survey, start, target, None);
        let verdict = self.journey(start, target, find)?;
        self.price.note_a_pair(self.solver.meter.steps() - before);
        Ok(verdict.moves())
    }

    /// Runs `find`, unless the pockets already show that there is no path.
    #[inline]
    fn journey(
        &mut self,
        start: Square,
        target: Square,
        find: impl FnOnce(&mut Solver, &mut Survey) -> Result<Verdict, ErrorKind>,
    ) -> Result<Verdict, ErrorKind> {
        if self.pockets.separate(start, target, &mut self.solver.meter)? {
            return Ok(Verdict::NoPath);
        }
        let before = self.solver.meter.steps();
        let verdict = find(self.solver, &mut self.survey)?;
        if let Verdict::WalledIn(end) = verdict
            && self.solver.meter.steps() - before >= STEPS_WORTH_REMEMBERING
        {
            self.pockets.add_around(end, self.solver)?;
        }
        Ok(verdict)
    }

    /// Floods for about `most_steps`, or longer while that pays.
    #[inline(never)]
    fn flood(
        &mut self,
        source: Square,
        list: impl Iterator<Item = Square>,
        mut most_steps: usize,
    ) -> Result<(), ErrorKind> {
        let Self { solver, survey, price, goals, findings, .. } = self;
        let board = survey.board;
        price.begin_a_flood();
        let goals = match goals {
            Some(goals) => goals,
            None => goals.insert(solver.meter.scope(|meter| Goals::new(board, list, meter))?),
        };
        findings.begin(source, goals, &mut solver.meter)?;

        let began = solver.meter.steps();
        let mut found = 0;
        let mut last_find = None;
        let advance = |flood: &mut Flood, meter: &mut Meter| {
            while !findings.is_complete() && meter.steps() - began < most_steps {
                let settled = findings.advance(flood, meter)?;
                if settled > 0 {
                    let steps = meter.steps() - began;
                    found += settled;
                    last_find = Some(steps);
                    most_steps = most_steps.max(price.steps_after_finding(found, steps));
                }
            }
            Ok(())
        };
        let tiles = solver.tiles_for_a_wave(board);
        let outcome =
            solver.flood(board, [TilePos::of(source)], Some(&goals.squares), tiles, advance);
        price.note_a_flood(last_find.unwrap_or(solver.meter.steps() - began));
        outcome
    }
}

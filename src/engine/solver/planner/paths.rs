//! The paths of a batch. Pairs with a common target share a flood from it, once that pays.
//!
//! All paths of a reply share a limit on their moves, and a refusal says how many fitted. So they
//! are found target by target, but handed over in their own order.

use super::Planner;
use super::goals::{Goal, Goals};
use super::lists::{GroupingRule, Pair, PairFailure, ends_of};
use crate::engine::allowance::Allowance;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::search::bfs::Flood;
use crate::engine::search::journey::Verdict;
use crate::engine::solver::Solver;

/// A flood saves only the search. Listing a move still costs about this, for each move of the piece.
const STEPS_TO_LIST_A_MOVE: usize = 2;

/// A pair, and its verdict once that is known.
struct Slot {
    pair: Pair,
    verdict: Option<Verdict>,
}

impl Solver<'_> {
    /// Calls `answer` with the path of each pair, in their order. There are at most `count` pairs.
    ///
    /// As in a batch of distances, they are only grouped when the [`GroupingRule`] says so.
    pub fn paths(
        &mut self,
        board: &Board,
        mut pairs: impl Iterator<Item = Pair> + Clone,
        count: usize,
        answer: &mut impl FnMut(usize, Option<Path>, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), PairFailure> {
        let mut rule = GroupingRule::new(count, &self.meter);
        let planner = &mut Planner::new(self, board, ends_of(pairs.clone()));
        while rule.allows_another_alone(&planner.solver.meter) {
            let Some(pair) = pairs.next() else { return Ok(()) };
            planner.hand_over(pair, None, answer)?;
        }

        let Some(Pair { index, .. }) = pairs.clone().next() else { return Ok(()) };
        let mut slots = match planner.solver.meter.with_capacity(count) {
            Ok(slots) => slots,
            Err(Stop::OutOfMemory { .. }) => {
                return pairs.try_for_each(|pair| planner.hand_over(pair, None, answer));
            }
            Err(stop) => return Err(PairFailure { index, error: stop.into() }),
        };
        slots.extend(pairs.map(|pair| Slot { pair, verdict: None }));
        match planner.share_by_target(&mut slots) {
            Err(failure @ PairFailure { error: Failure::PathTooLong(_), .. }) => {
                return Err(self.first_past_the_limit(board, slots).err().unwrap_or(failure));
            }
            outcome => outcome?,
        }
        for Slot { pair, verdict } in slots.drain(..) {
            planner.hand_over(pair, verdict, answer)?;
        }
        self.meter.free(slots);
        Ok(())
    }

    /// Fails at the first pair whose path no longer fits the reply. Their distances are enough to
    /// tell that, and cost less than their paths.
    fn first_past_the_limit(
        &mut self,
        board: &Board,
        mut slots: Vec<Slot>,
    ) -> Result<(), PairFailure> {
        slots.sort_unstable_by_key(|slot| slot.pair.index);
        for slot in &mut slots {
            self.meter.free(slot.verdict.take());
        }
        let at_slot = |nth: usize, error| PairFailure { index: slots[nth].pair.index, error };
        let mut lengths = self.meter.vec(0, slots.len()).map_err(|stop| at_slot(0, stop.into()))?;
        let pairs = slots.iter().enumerate().map(|(index, slot)| Pair { index, ..slot.pair });
        let note = &mut |nth, moves: Option<u64>| lengths[nth] = moves.unwrap_or(0);
        self.batch(board, pairs, slots.len(), note)
            .map_err(|failure| at_slot(failure.index, failure.error))?;
        lengths.into_iter().enumerate().try_for_each(|(nth, moves)| {
            let outcome = self.path_moves.spend(moves.try_into().unwrap_or(usize::MAX));
            outcome.map_err(|error| at_slot(nth, error))
        })
    }
}

impl Planner<'_, '_> {
    /// Gives `answer` the path of a pair, and searches for that first if its verdict isn't `known`.
    fn hand_over(
        &mut self,
        pair: Pair,
        known: Option<Verdict>,
        answer: &mut impl FnMut(usize, Option<Path>, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), PairFailure> {
        let index = pair.index;
        let verdict = match known {
            Some(verdict) => Ok(verdict),
            None => self.path_alone(pair, self.solver.path_moves.remaining()),
        };
        let path = verdict.and_then(|verdict| self.solver.take_path(verdict));
        let answered = path.and_then(|path| Ok(answer(index, path, &mut self.solver.meter)?));
        answered.map_err(|error| PairFailure { index, error })
    }

    fn path_alone(&mut self, pair: Pair, most_moves: usize) -> Result<Verdict, Failure> {
        let (board, Pair { start, target, .. }) = (self.obstacles.board, pair);
        self.journey(start, target, |solver, _| solver.find_path(board, start, target, most_moves))
    }

    /// Fills the slots whose target is common. It fails as soon as their paths don't fit the reply.
    fn share_by_target(&mut self, slots: &mut [Slot]) -> Result<(), PairFailure> {
        let limit = &self.solver.path_moves;
        let mut moves_left = Allowance::new(limit.remaining(), limit.error());
        slots.sort_unstable_by_key(|slot| (slot.pair.target, slot.pair.start));
        let groups = slots.chunk_by_mut(|one, other| one.pair.target == other.pair.target);
        for group in groups.filter(|group| group.len() > 1) {
            self.fill_a_group(group, &mut moves_left)?;
        }
        slots.sort_unstable_by_key(|slot| slot.pair.index);
        Ok(())
    }

    /// Fills the slots of one target, which are sorted by their starts.
    fn fill_a_group(
        &mut self,
        group: &mut [Slot],
        moves_left: &mut Allowance,
    ) -> Result<(), PairFailure> {
        let Pair { target, index, .. } = group[0].pair;
        if !self.obstacles.board.can_land_on(target) {
            return Ok(());
        }
        let goal_of = |slot: &Slot| Goal { square: slot.pair.start, is_the_target: false, index };
        let list = self.solver.meter.collect(group.iter().map(goal_of));
        let list = list.map_err(|stop| PairFailure { index, error: stop.into() })?;
        let mut goals = Goals::new(list.iter().copied());
        self.findings.clear();
        self.rental.begin_source();
        let outcome = (0..group.len()).try_for_each(|nth| {
            let index = group[nth].pair.index;
            let outcome = self.fill_a_slot(group, nth, &mut goals, moves_left);
            outcome.map_err(|error| PairFailure { index, error })
        });
        self.solver.meter.free(goals);
        self.solver.meter.free(list);
        outcome
    }

    /// Fills one slot of a group: by a flood if that pays, which fills others too, or else alone.
    fn fill_a_slot(
        &mut self,
        group: &mut [Slot],
        nth: usize,
        goals: &mut Goals<impl Iterator<Item = Goal> + Clone>,
        moves_left: &mut Allowance,
    ) -> Result<(), Failure> {
        let pair = group[nth].pair;
        if !self.findings.settles(pair.start) && self.rental.is_worth_paying(group.len() - nth) {
            let steps = self.rental.steps_for_a_flood();
            let trace = &mut |flood: &Flood, meter: &mut Meter| {
                trace_the_layer(flood, group, moves_left, meter)
            };
            let outcome = self.flood(pair.target, goals, steps, Some(trace));
            if let Err(error @ Failure::PathTooLong(_)) = outcome {
                return Err(error);
            }
            Failure::unless_over_a_limit(outcome)?;
        }
        if group[nth].verdict.is_some() {
            return Ok(());
        }
        if self.findings.is_complete() && self.findings.moves(pair.start).is_none() {
            group[nth].verdict = Some(Verdict::NoPath);
            return Ok(());
        }

        let before = self.solver.meter.steps();
        let verdict = self.path_alone(pair, moves_left.remaining())?;
        let moves = verdict.moves().map_or(0, |moves| moves.try_into().unwrap_or(usize::MAX));
        moves_left.spend(moves)?;
        let listing = moves * STEPS_TO_LIST_A_MOVE * self.obstacles.board.piece.moves().all.len();
        self.rental.note_a_pair((self.solver.meter.steps() - before).saturating_sub(listing));
        group[nth].verdict = Some(verdict);
        Ok(())
    }
}

/// Fills the empty slots whose starts are in a flood's layer.
///
/// This can't wait until the flood has ended. A start may be an obstacle, and its neighbours in
/// later layers could then be taken for nearer ones.
fn trace_the_layer(
    flood: &Flood,
    group: &mut [Slot],
    moves_left: &mut Allowance,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let mut trace_from = |start| {
        let first = group.partition_point(|slot| slot.pair.start < start);
        let slots = group[first..].iter_mut().take_while(|slot| slot.pair.start == start);
        for slot in slots.filter(|slot| slot.verdict.is_none()) {
            moves_left.spend(flood.depth().try_into().unwrap_or(usize::MAX))?;
            let path = flood.path(start, meter)?;
            slot.verdict = Some(Verdict::Listed(path));
        }
        Ok(())
    };
    let mut outcome = Ok(());
    flood.for_each_goal(|start| outcome = outcome.and_then(|()| trace_from(start)));
    outcome
}

/// The slots without their paths. Each path is counted on its own, until it is handed over.
impl Footprint for Vec<Slot> {
    fn footprint(&self) -> usize {
        self.capacity() * size_of::<Slot>()
    }
}

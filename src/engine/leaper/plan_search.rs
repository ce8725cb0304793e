//! An A\* search for a [`MovePlan`].
//!
//! Only the moves other than `p` and `q` are searched, until the rest of the offset is made of those
//! two. So the time doesn't depend on the distance. `docs/proof.md` shows that the plan is shortest.
//!
//! The first search is *relaxed*: it lets the counts of `p` and `q` be negative, which leaves one
//! state for each remainder. Only if a count does come out negative is the exact search needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::plan::MovePlan;
use crate::engine::allowance::Allowance;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::vector::{Vector, cross, in_the_first_octant, minus, plus};
use crate::engine::piece::{Cone, Leaper};

const STEPS_FOR_A_SUCCESSOR: usize = 3;
const STEPS_FOR_A_STATE: usize = 12;

/// The search for a plan. It can be paused.
pub struct PlanSearch<'a> {
    leaper: &'a Leaper,
    cone: &'a Cone,
    offset: Vector,
    /// The remainder that the other moves must make.
    goal: usize,
    is_relaxed: bool,
    states: Vec<PartialPlan>,
    /// For each remainder, the latest state that has it.
    latest: HashMap<usize, u32>,
    /// The states to go on from: by the length that they promise, then by their loss of progress.
    queue: BinaryHeap<Reverse<(i64, i64, u32)>>,
    /// The length of the shortest plan so far, and its state.
    best: Option<(i64, u32)>,
    /// The states that may still be kept.
    allowance: Allowance,
}

/// Some moves other than the main ones.
#[derive(Clone, Copy)]
struct PartialPlan {
    sum: Vector,
    moves: i64,
    /// The state before the last of the moves.
    parent: Option<u32>,
    /// The state before this one that has the same remainder.
    earlier: Option<u32>,
}

impl<'a> PlanSearch<'a> {
    /// A search for the plan of an offset. The piece must be able to span the offset.
    pub fn new(leaper: &'a Leaper, offset: Vector, allowance: Allowance) -> Self {
        let turned = in_the_first_octant(offset);
        let (cone, _) = leaper.cone_of(turned);
        let (states, latest, queue) = Default::default();
        Self {
            leaper,
            cone,
            offset,
            goal: cone.remainder(turned),
            // A table is the relaxed search's result, and it has been tried.
            is_relaxed: !leaper.has_tables(),
            states,
            latest,
            queue,
            best: None,
            allowance,
        }
    }

    /// Searches on for about this many steps. `None` if that wasn't enough.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Option<MovePlan>, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        while meter.steps() < pause_at {
            if self.states.is_empty() {
                self.consider((0, 0), 0, None, meter)?;
            }
            let next = self.queue.pop().filter(|&Reverse((promise, ..))| self.can_improve(promise));
            let Some(Reverse((_, _, index))) = next else {
                let (length, last) = self.best.expect("the piece can span the offset");
                let plan = self.plan_of(last, meter)?;
                if plan.moves() == length {
                    return Ok(Some(plan));
                }
                meter.free(plan);
                self.begin_the_exact_search();
                continue;
            };
            let PartialPlan { sum, moves, .. } = self.states[index as usize];
            if self.is_dominated(sum, moves, Some(index), meter)? {
                continue;
            }
            for &step in &self.leaper.moves.all {
                self.consider(plus(sum, step), moves + 1, Some(index), meter)?;
            }
        }
        Ok(None)
    }

    fn begin_the_exact_search(&mut self) {
        self.is_relaxed = false;
        self.best = None;
        self.states.clear();
        self.latest.clear();
        self.queue.clear();
    }

    /// What these counts of `p` and `q` add to a plan's length.
    #[inline]
    fn cost_of(&self, [i, j]: [i64; 2]) -> i64 {
        if self.is_relaxed { i + j } else { i.abs() + j.abs() }
    }

    /// Keeps a state, unless it can't lead to a better plan than the known ones do.
    fn consider(
        &mut self,
        sum: Vector,
        moves: i64,
        parent: Option<u32>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        meter.spend(STEPS_FOR_A_SUCCESSOR)?;
        let rest = minus(in_the_first_octant(self.offset), sum);
        let moves_left = if self.is_relaxed {
            self.cone.lower_bound(rest, 0)
        } else {
            self.leaper.lower_bound(rest)
        };
        let promise = moves + moves_left;
        if !self.can_improve(promise) || self.is_dominated(sum, moves, None, meter)? {
            return Ok(());
        }
        self.allowance.spend(1)?;
        meter.spend(STEPS_FOR_A_STATE)?;
        meter.reserve_in_table(&mut self.latest, 1)?;
        meter.reserve_in_heap(&mut self.queue, 1)?;
        let index = u32::try_from(self.states.len()).expect("every limit fits 32 bits");
        let remainder = self.cone.remainder(sum);
        let earlier = self.latest.insert(remainder, index);
        meter.push(&mut self.states, PartialPlan { sum, moves, parent, earlier })?;
        let loss = moves * self.cone.area - self.cone.progress(sum);
        self.queue.push(Reverse((promise, loss, index)));

        if remainder == self.goal {
            let length = moves + self.cost_of(self.cone.counts(rest));
            if self.can_improve(length) {
                self.best = Some((length, index));
            }
        }
        Ok(())
    }

    fn can_improve(&self, length: i64) -> bool {
        self.best.is_none_or(|(best, _)| length < best)
    }

    /// Whether a state other than `own` gets to `sum` in no more `moves`, with main moves alone.
    fn is_dominated(
        &self,
        sum: Vector,
        moves: i64,
        own: Option<u32>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Cone { p, q, area, .. } = *self.cone;
        let mut next = self.latest.get(&self.cone.remainder(sum)).copied();
        while let Some(index) = next {
            meter.spend(1)?;
            let rival = &self.states[index as usize];
            let gap = minus(sum, rival.sum);
            let main_moves_times_area = self.cost_of([cross(gap, q), cross(p, gap)]);
            if next != own && main_moves_times_area <= (moves - rival.moves) * area {
                return Ok(true);
            }
            next = rival.earlier;
        }
        Ok(false)
    }

    fn plan_of(&self, last: u32, meter: &mut Meter) -> Result<MovePlan, Stop> {
        let mut state = self.states[last as usize];
        let others = std::iter::from_fn(|| {
            let parent = self.states[state.parent? as usize];
            let step = minus(state.sum, parent.sum);
            state = parent;
            Some(step)
        });
        MovePlan::new(self.cone, self.offset, others, meter)
    }
}

impl Footprint for PlanSearch<'_> {
    fn footprint(&self) -> usize {
        self.states.footprint() + self.latest.footprint() + self.queue.footprint()
    }
}

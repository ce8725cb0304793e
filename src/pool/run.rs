//! One run of some work, under a supervisor that gets its memory and holds it to its ration.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::resident::Growth;
use super::scheduler::{HEAVY_EIGHTHS, LONG_STEPS, Lane, Start, share_of};
use super::workers::Workers;
use crate::context::Context;
use crate::meter::{Meter, Stop, Usage};
use crate::stopwatch::Phase;

/// A run asks for this part more than it needs, so that many small allocations make few requests.
const EXTRA_DIVISOR: usize = 64;

pub(super) enum Outcome<T> {
    Done(T),
    /// It passed its ration, had to give way, or wasn't wanted any more.
    Stopped,
    Panicked,
}

pub(super) fn supervise<T>(
    workers: &Arc<Workers>,
    start: &Start,
    context: &Context,
    must_stop: &AtomicBool,
    work: impl FnOnce(Meter) -> T,
) -> Outcome<T> {
    let growth = Growth::new(&workers.resident);
    let mut run = Run {
        workers,
        start,
        context,
        must_stop,
        growth,
        steps: 0,
        bytes: start.bytes,
        is_stopped: false,
    };
    let mut supervisor = |usage| run.allow(usage);
    let result = catch_unwind(AssertUnwindSafe(|| work(Meter::supervised_by(&mut supervisor))));

    // What stopped work returns is never used, so it can't matter how the work took the stop.
    match result {
        Err(_) => Outcome::Panicked,
        Ok(_) if run.is_stopped => Outcome::Stopped,
        Ok(result) => Outcome::Done(result),
    }
}

/// The refusal of `bytes` that are more than a whole share, of so many `eighths` of the budget.
pub(super) fn never_fits(bytes: usize, eighths: usize, budget: usize) -> Stop {
    Stop::NeverFits { budget, least_budget: bytes.div_ceil(eighths).saturating_mul(8) }
}

struct Run<'a> {
    workers: &'a Arc<Workers>,
    start: &'a Start,
    context: &'a Context,
    must_stop: &'a AtomicBool,
    growth: Growth<'a>,
    steps: usize,
    /// The memory that it holds.
    bytes: usize,
    is_stopped: bool,
}

impl Run<'_> {
    fn allow(&mut self, usage: Usage) -> Result<(), Stop> {
        if self.is_stopped {
            return Err(Stop::Interrupted);
        }
        let budget = self.workers.budget;
        let largest_share = share_of(budget, HEAVY_EIGHTHS);
        if usage.bytes > largest_share {
            return Err(never_fits(usage.bytes, HEAVY_EIGHTHS, budget));
        }
        let ration = self.start.ration;
        let certain_steps = usage.steps.saturating_add(usage.foreseen_steps);
        let is_within_ration = certain_steps <= ration.steps && usage.bytes <= ration.bytes;
        let new_steps = usage.steps - self.steps;
        let may_go_on = is_within_ration && !self.must_stop.load(Relaxed) && {
            self.note_steps(new_steps);
            let wanted = (usage.bytes + usage.bytes / EXTRA_DIVISOR).min(largest_share);
            usage.bytes <= self.bytes || self.grow_to(wanted)
        };
        if !may_go_on {
            self.is_stopped = true;
            return Err(Stop::Interrupted);
        }
        self.growth.note(usage.new_bytes, new_steps);
        Ok(())
    }

    fn note_steps(&mut self, new_steps: usize) {
        let was_long = self.steps >= LONG_STEPS;
        self.steps += new_steps;
        if !was_long && self.steps >= LONG_STEPS {
            self.workers.tell(|scheduler| scheduler.note_long(self.start.id));
        }
    }

    /// Returns whether it has got the memory, which in the heavy lane may take a while.
    fn grow_to(&mut self, bytes: usize) -> bool {
        let Start { id, ration, .. } = *self.start;
        self.bytes = bytes;
        if ration.lane != Lane::Heavy {
            return self.workers.tell(|scheduler| scheduler.try_hold(id, ration.lane, bytes));
        }
        let is_paused = self.workers.tell(|scheduler| {
            scheduler.ask(id, bytes);
            scheduler.is_paused(id)
        });
        if is_paused {
            self.context.stopwatch.switch_to(Phase::Waiting);
            self.workers.wait_while_paused(id);
            self.context.stopwatch.switch_to(Phase::Working);
        }
        !self.must_stop.load(Relaxed)
    }
}

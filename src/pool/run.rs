//! One run of some work, under a supervisor that stops it when it passes its ration.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::Finished;
use super::memory::Lease;
use super::resident::{Growth, Resident};
use crate::meter::{Meter, Stop, Usage};

/// The most that any run in a lane may use.
#[derive(Clone)]
pub(super) struct Ration {
    pub steps: usize,
    pub bytes: usize,
    /// No lane could give more bytes than this.
    pub most_that_fits: usize,
    pub resident: Arc<Resident>,
}

/// The memory that one run starts with, and its own bounds.
pub(super) struct Grant {
    pub lease: Lease,
    /// The lease may not grow past this.
    pub ceiling: usize,
    /// The lease's size is a guess. After so many steps, what hasn't been used is given back.
    pub guess_lasts: usize,
    /// The run is stopped after so many steps, even if its lane would allow more.
    pub most_steps: usize,
}

impl Grant {
    pub fn of(lease: Lease) -> Self {
        Self { lease, ceiling: usize::MAX, guess_lasts: usize::MAX, most_steps: usize::MAX }
    }
}

pub(super) enum Outcome<T> {
    Done(Finished<T>),
    /// It was short of steps or memory, or nobody wanted it any more. Its cost includes what it
    /// was refused.
    Stopped(Cost),
    Panicked,
}

/// What a run used.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub steps: usize,
    pub peak_bytes: usize,
}

pub(super) fn supervise<T>(
    grant: Grant,
    ration: &Ration,
    is_wanted: impl Fn() -> bool,
    work: impl FnOnce(Meter) -> T,
) -> (Outcome<T>, Cost) {
    let growth = Growth::new(&ration.resident);
    let mut run = Run { grant, ration, growth, cost: Cost::default(), is_stopped: false };
    let mut supervisor = |usage| run.allow(usage, is_wanted());
    let result = catch_unwind(AssertUnwindSafe(|| work(Meter::supervised_by(&mut supervisor))));

    // What stopped work returns is never used, so it can't matter how the work took the stop.
    let outcome = match result {
        Err(_) => Outcome::Panicked,
        Ok(_) if run.is_stopped => Outcome::Stopped(run.cost),
        Ok(result) => Outcome::Done(Finished { result, lease: run.grant.lease }),
    };
    (outcome, run.cost)
}

struct Run<'a> {
    grant: Grant,
    ration: &'a Ration,
    growth: Growth<'a>,
    cost: Cost,
    is_stopped: bool,
}

impl Run<'_> {
    fn allow(&mut self, usage: Usage, is_wanted: bool) -> Result<(), Stop> {
        let Self { grant, ration, cost, .. } = self;
        if self.is_stopped {
            return Err(Stop::Interrupted);
        }
        if usage.bytes > ration.most_that_fits {
            return Err(Stop::NeverFits { budget: grant.lease.share.budget });
        }
        let new_steps = usage.steps.saturating_sub(cost.steps);
        cost.steps += new_steps;
        cost.peak_bytes = cost.peak_bytes.max(usage.bytes);
        if cost.steps > grant.guess_lasts {
            grant.lease.shrink_to(cost.peak_bytes);
        }

        let most_bytes = ration.bytes.min(grant.ceiling);
        let most_steps = ration.steps.min(grant.most_steps);
        let is_within_ration = cost.steps <= most_steps && usage.bytes <= most_bytes;
        if !(is_wanted && is_within_ration && grant.lease.try_grow_to(usage.bytes)) {
            self.is_stopped = true;
            return Err(Stop::Interrupted);
        }
        self.growth.note(usage.new_bytes, new_steps);
        Ok(())
    }
}

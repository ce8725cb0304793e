//! Watches one run of some work: it holds the run to its quota, and gets it its memory.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Finished;
use super::budget::Budget;
use super::resident::Growth;
use super::share::Lease;
use crate::engine::meter::{Meter, Stop, Usage};

pub(super) const STEPS_IN_A_MILLISECOND: usize = 100_000;
/// A run takes this part more than it needs, so that many small allocations take few locks.
const EXTRA_DIVISOR: usize = 64;

/// A run that would pass it is stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Quota {
    pub steps: usize,
    pub bytes: usize,
}

impl Quota {
    pub const BRIEF: Self = Self { steps: STEPS_IN_A_MILLISECOND / 50, ..Self::CHEAP };
    pub const CHEAP: Self = Self { steps: STEPS_IN_A_MILLISECOND / 2, bytes: 1 << 20 };
    pub const SHORT: Self = Self { steps: 10 * STEPS_IN_A_MILLISECOND, bytes: usize::MAX };
    pub const WHOLE: Self = Self { steps: usize::MAX, bytes: usize::MAX };
}

/// Why a run has no result.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    OverQuota,
    /// The run wanted this many bytes in all.
    ShortOf(usize),
    Abandoned,
    Panicked,
}

/// What a lane adds to the supervision.
pub(super) trait Lane {
    /// Hears how many steps the run has spent.
    fn goes_on(&mut self, _steps: usize) -> Result<(), Halt> {
        Ok(())
    }

    /// Waits for memory, or gives up, when the lease can't grow to `bytes` at once.
    fn wait_for(&mut self, bytes: usize, _lease: &mut Lease) -> Result<(), Halt> {
        Err(Halt::ShortOf(bytes))
    }
}

pub(super) fn supervise<T>(
    budget: &Budget,
    quota: Quota,
    mut lease: Lease,
    lane: &mut impl Lane,
    work: impl FnOnce(Meter) -> T,
) -> Result<Finished<T>, Halt> {
    let mut growth = Growth::new(&budget.resident);
    let mut allow = |usage: Usage| {
        if usage.steps.saturating_add(usage.foreseen_steps) > quota.steps
            || usage.bytes > quota.bytes
        {
            return Err(Halt::OverQuota);
        }
        lane.goes_on(usage.steps)?;
        let roomy = (usage.bytes + usage.bytes / EXTRA_DIVISOR).min(budget.heavy.size);
        if usage.bytes > lease.bytes() && !lease.try_grow(roomy, roomy) {
            lane.wait_for(roomy, &mut lease)?;
        }
        growth.note(usage);
        Ok(())
    };
    let (mut halt, mut steps) = (None, 0);
    let mut supervisor = |usage: Usage| {
        steps = usage.steps;
        if halt.is_none() {
            // The work may know a way that needs less, so this doesn't end the run.
            budget.check_fits(usage.bytes, &budget.heavy)?;
            halt = allow(usage).err();
        }
        halt.map_or(Ok(()), |_| Err(Stop::Interrupted))
    };
    let work = AssertUnwindSafe(|| work(Meter::supervised_by(&mut supervisor)));
    let result = catch_unwind(work).map_err(|_| Halt::Panicked)?;
    // What stopped work returns is never used, so it can't matter how the work took the stop.
    halt.map_or(Ok(Finished { result, lease, steps }), Err)
}

//! The jobs that wait in a lane: which goes next, and with how much memory.
//!
//! First come, first served is fair, but it collapses under lasting overload: once the wait nears
//! the deadline, every job starts and none finishes. So jobs are served in order only while they
//! have waited less than the lane's *patience*. That shrinks whenever a job turns out to have
//! started too late, and grows with every job that finishes.
//!
//! Even cheap jobs add up when hundreds come at once. So a cheap lane that is behind gives each job
//! only a brief try, and defers those that need more. The very cheapest then hardly wait.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::memory::Share;
use super::need::Need;
use super::run::{Cost, Grant};

/// The bounds of the patience, and its growth for each answer, as parts of the deadline.
const LEAST_PATIENCE: f64 = 0.1;
const MOST_PATIENCE: f64 = 0.75;
const PATIENCE_FOR_AN_ANSWER: f64 = 1.0 / 64.0;
/// A job that passes one that waits for memory may take one part in so many of the share.
const PASSERS_PART: usize = 16;
/// A job that takes this many times the last job's steps is evidently not like it.
const UNLIKE_STEPS_FACTOR: usize = 2;
/// A cheap job that has waited this long shows that its lane is behind.
const BEHIND: Duration = Duration::from_millis(2);
/// About 20 µs.
const BRIEF_STEPS: usize = 2_000;
/// A deferred job lets others pass that arrive within this part of the deadline after it.
const DEFERRAL: f64 = 0.1;

/// Where a job stands. Places sort in the order of service, while nobody is short of time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    turn: Turn,
    deadline: Instant,
    /// It tells apart jobs with the same deadline.
    number: u64,
}

/// A job that was stopped goes ahead of new ones, so that they don't take its memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Again,
    First,
}

struct Job<T> {
    need: Need,
    since: Instant,
    task: T,
}

/// A job that may start now.
pub(super) struct Start<T> {
    pub task: T,
    pub grant: Grant,
    pub waited: Duration,
}

pub(super) struct WaitingJobs<T> {
    jobs: BTreeMap<Place, Job<T>>,
    added: u64,
    /// The time that each request has.
    time_limit: Duration,
    /// As a part of the time limit.
    patience: f64,
    last_cost: Cost,
}

impl<T> WaitingJobs<T> {
    pub fn new(time_limit: Duration) -> Self {
        let last_cost = Cost::default();
        Self { jobs: BTreeMap::new(), added: 0, time_limit, patience: MOST_PATIENCE, last_cost }
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    pub fn add(&mut self, task: T, need: Need, arrived: Instant) -> Place {
        self.added += 1;
        let turn = if matches!(need, Need::Known { .. }) { Turn::Again } else { Turn::First };
        let mut deadline = arrived + self.time_limit;
        if matches!(need, Need::Deferred) {
            deadline += self.time_limit.mul_f64(DEFERRAL);
        }
        let place = Place { turn, deadline, number: self.added };
        self.jobs.insert(place, Job { need, since: Instant::now(), task });
        place
    }

    pub fn withdraw(&mut self, place: Place) -> Option<T> {
        self.jobs.remove(&place).map(|job| job.task)
    }

    /// `None` if nobody waits, or if the job whose turn it is waits for memory.
    pub fn take_next(&mut self, memory: &Arc<Share>, is_any_running: bool) -> Option<Start<T>> {
        let now = Instant::now();
        let (&first, _) = self.jobs.first_key_value()?;
        let next = if first.turn == Turn::Again { first } else { self.next_new_job(now)? };
        let need = self.jobs[&next].need;
        let (place, mut grant) = match self.grant(need, memory, is_any_running) {
            Some(grant) => (next, grant),
            None if is_any_running => return None,
            None => (self.next_new_job(now)?, grant_to_pass(need, memory)?),
        };
        let Job { need, since, task } = self.jobs.remove(&place)?;
        let waited = now - since;
        if matches!(need, Need::Little) && waited > BEHIND {
            grant.most_steps = BRIEF_STEPS;
        }
        Some(Start { task, grant, waited })
    }

    /// Learns from a run, which began after it had `waited` so long.
    pub fn note_run(&mut self, cost: Cost, waited: Duration, was_in_time: bool) {
        self.last_cost = cost;
        if was_in_time {
            self.patience = (self.patience + PATIENCE_FOR_AN_ANSWER).min(MOST_PATIENCE);
        } else if waited > self.time_limit.mul_f64(LEAST_PATIENCE) {
            self.patience = (self.patience / 2.0).max(LEAST_PATIENCE);
        }
    }

    /// The oldest that is within the patience. Failing that, the one with the most time left.
    fn next_new_job(&self, now: Instant) -> Option<Place> {
        let deadline = now + self.time_limit.mul_f64(1.0 - self.patience);
        let mut in_time = self.jobs.range(Place { turn: Turn::First, deadline, number: 0 }..);
        let (&place, _) = in_time.next().or(self.jobs.last_key_value())?;
        (place.turn == Turn::First).then_some(place)
    }

    /// A job waits for all that it wishes while others run, since they will give memory back.
    fn grant(&self, need: Need, memory: &Arc<Share>, is_any_running: bool) -> Option<Grant> {
        let (least, wish, guess_lasts) = match need {
            Need::Little | Need::Deferred => return Some(Grant::of(memory.lease())),
            Need::Unknown => {
                let Cost { steps, peak_bytes } = self.last_cost;
                (0, peak_bytes, steps.saturating_mul(UNLIKE_STEPS_FACTOR))
            }
            Need::Known { least, wish, .. } => (least, wish, usize::MAX),
        };
        let bytes = if is_any_running { wish } else { memory.free().min(wish).max(least) };
        Some(Grant { guess_lasts, ..Grant::of(memory.try_lease(bytes)?) })
    }
}

/// While nothing runs, the memory that a job waits for is held by replies, whose readers may be
/// slow. So a new job may pass, if it takes too little to delay the one that waits.
fn grant_to_pass(waiting: Need, memory: &Arc<Share>) -> Option<Grant> {
    let Need::Known { least, .. } = waiting else { return None };
    let ceiling = (memory.size / PASSERS_PART).min((memory.size - least) / 2);
    let has_room = ceiling > 0 && memory.free() > 0;
    has_room.then(|| Grant { ceiling, ..Grant::of(memory.lease()) })
}

//! Where a request's time has gone. That decides who is blamed when its deadline passes.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy)]
pub enum Phase {
    /// The caller is sending the body.
    Body,
    /// The service has no worker or no memory for the request.
    Waiting,
    Working,
}

#[derive(Clone, Copy, Default)]
pub struct Times {
    pub body: Duration,
    pub waiting: Duration,
    pub working: Duration,
}

pub struct Stopwatch(Mutex<Laps>);

struct Laps {
    phase: Phase,
    since: Instant,
    /// They don't include the current phase.
    times: Times,
}

impl Stopwatch {
    pub fn starting_at(since: Instant) -> Self {
        Self(Mutex::new(Laps { phase: Phase::Body, since, times: Times::default() }))
    }

    pub fn switch_to(&self, phase: Phase) {
        self.brought_up_to_date().phase = phase;
    }

    /// The work so far is thrown away. That is the service's choice, and not the caller's fault.
    pub fn count_work_as_waiting(&self) {
        let mut state = self.brought_up_to_date();
        let lost = std::mem::take(&mut state.times.working);
        state.times.waiting += lost;
        state.phase = Phase::Waiting;
    }

    pub fn times(&self) -> Times {
        self.brought_up_to_date().times
    }

    fn brought_up_to_date(&self) -> MutexGuard<'_, Laps> {
        let mut state = self.0.lock().expect("only arithmetic runs under the lock");
        let now = Instant::now();
        let elapsed = now - state.since;
        match state.phase {
            Phase::Body => state.times.body += elapsed,
            Phase::Waiting => state.times.waiting += elapsed,
            Phase::Working => state.times.working += elapsed,
        }
        state.since = now;
        state
    }
}

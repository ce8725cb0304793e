//! Where a request's time has gone. That decides who is blamed when its deadline passes.

use std::sync::{Arc, Mutex, MutexGuard};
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

/// The time that one request has spent in each phase.
pub struct Stopwatch {
    pub started: Instant,
    laps: Mutex<Laps>,
}

struct Laps {
    phase: Phase,
    since: Instant,
    /// The times before the current phase.
    times: Times,
}

impl Stopwatch {
    pub fn start() -> Arc<Self> {
        let started = Instant::now();
        let laps = Laps { phase: Phase::Body, since: started, times: Times::default() };
        Arc::new(Self { started, laps: Mutex::new(laps) })
    }

    pub fn switch_to(&self, phase: Phase) {
        self.brought_up_to_date().phase = phase;
    }

    /// Counts the work so far as waiting, because it is thrown away. That is the service's choice,
    /// and not the caller's fault.
    pub fn count_work_as_waiting(&self) {
        let mut laps = self.brought_up_to_date();
        let lost = std::mem::take(&mut laps.times.working);
        laps.times.waiting += lost;
        laps.phase = Phase::Waiting;
    }

    pub fn times(&self) -> Times {
        self.brought_up_to_date().times
    }

    fn brought_up_to_date(&self) -> MutexGuard<'_, Laps> {
        let mut laps = self.laps.lock().expect("only arithmetic runs under the lock");
        let now = Instant::now();
        let elapsed = now - laps.since;
        match laps.phase {
            Phase::Body => laps.times.body += elapsed,
            Phase::Waiting => laps.times.waiting += elapsed,
            Phase::Working => laps.times.working += elapsed,
        }
        laps.since = now;
        laps
    }
}

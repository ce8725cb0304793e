//! An adaptive queue timeout (AIMD): how long a job may wait, and still finish in time.
//!
//! First come, first served collapses under lasting overload: once the wait nears the deadline, or
//! the caller's own timeout, every job starts and none finishes. So the timeout halves whenever a
//! job turns out to have started too late, and grows a little with every answer. It starts afresh
//! once a whole deadline has passed with no miss.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

use crate::service::stopwatch::Stopwatch;

/// Limits on the queue timeout, and its growth for each answer, as fractions of the deadline.
const LEAST: f64 = 0.1;
const MOST: f64 = 0.75;
const GROWTH: f64 = 1.0 / 64.0;

pub(super) struct QueueTimeout {
    deadline: Duration,
    state: Mutex<Timeout>,
}

struct Timeout {
    part_of_the_deadline: f64,
    last_miss: Instant,
}

impl QueueTimeout {
    pub fn new(deadline: Duration) -> Self {
        let state = Timeout { part_of_the_deadline: MOST, last_miss: Instant::now() };
        Self { deadline, state: Mutex::new(state) }
    }

    pub fn is_over(&self, request: &Stopwatch) -> bool {
        self.waited(request) > self.current().part_of_the_deadline
    }

    pub fn note_an_answer(&self) {
        let mut state = self.current();
        state.part_of_the_deadline = (state.part_of_the_deadline + GROWTH).min(MOST);
    }

    /// The caller was gone before the job's end. If the job had hardly waited, it was too long in
    /// itself, and says nothing about the queue.
    pub fn note_a_miss(&self, request: &Stopwatch) {
        if self.waited(request) > LEAST {
            let mut state = self.current();
            state.part_of_the_deadline = (state.part_of_the_deadline / 2.0).max(LEAST);
            state.last_miss = Instant::now();
        }
    }

    fn waited(&self, request: &Stopwatch) -> f64 {
        request.times().waiting.div_duration_f64(self.deadline)
    }

    fn current(&self) -> MutexGuard<'_, Timeout> {
        let mut state = self.state.lock().expect("only arithmetic runs under the lock");
        // An idle service gives no answers, so time alone must undo the misses too.
        if state.last_miss.elapsed() > self.deadline {
            state.part_of_the_deadline = MOST;
        }
        state
    }
}

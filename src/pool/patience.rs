//! How long a job may wait, and still be expected to finish in time.
//!
//! First come, first served collapses under lasting overload: once the wait nears the deadline, or
//! the caller's own timeout, every job starts and none finishes. So the *patience* halves whenever a
//! job turns out to have started too late, and grows a little with every answer.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::context::Context;

/// Its bounds, and its growth for each answer, as parts of the deadline.
const LEAST: f64 = 0.1;
const MOST: f64 = 0.75;
const GROWTH: f64 = 1.0 / 64.0;

pub(super) struct Patience {
    deadline: Duration,
    part_of_the_deadline: Mutex<f64>,
}

impl Patience {
    pub fn new(deadline: Duration) -> Self {
        Self { deadline, part_of_the_deadline: Mutex::new(MOST) }
    }

    pub fn is_over(&self, request: &Context) -> bool {
        self.waited(request) > *self.current()
    }

    pub fn note_an_answer(&self) {
        let mut current = self.current();
        *current = (*current + GROWTH).min(MOST);
    }

    /// The caller was gone before the job's end. If the job had hardly waited, it was too long in
    /// itself, and says nothing about the queue.
    pub fn note_a_miss(&self, request: &Context) {
        if self.waited(request) > LEAST {
            let mut current = self.current();
            *current = (*current / 2.0).max(LEAST);
        }
    }

    fn waited(&self, request: &Context) -> f64 {
        request.stopwatch.times().waiting.div_duration_f64(self.deadline)
    }

    fn current(&self) -> MutexGuard<'_, f64> {
        self.part_of_the_deadline.lock().expect("only arithmetic runs under the lock")
    }
}

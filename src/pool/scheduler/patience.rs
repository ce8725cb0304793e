//! The order of service.
//!
//! First come, first served is fair, but it collapses under lasting overload: once the wait nears
//! the deadline, every job starts and none finishes. So requests are served in order only while they
//! have waited less than the *patience*. That shrinks whenever a job turns out to have started too
//! late, and grows with every job that finishes.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Id, Time};

/// The bounds of the patience, and its growth for each answer, as parts of the deadline.
const LEAST_DIVISOR: u32 = 10;
const MOST_IN_QUARTERS: u32 = 3;
const GROWTH_DIVISOR: u32 = 64;

pub struct Patience {
    current: Duration,
    least: Duration,
    most: Duration,
    growth: Duration,
}

impl Patience {
    pub fn new(deadline: Duration) -> Self {
        let most = deadline / 4 * MOST_IN_QUARTERS;
        let least = deadline / LEAST_DIVISOR;
        Self { current: most, least, most, growth: deadline / GROWTH_DIVISOR }
    }

    pub fn note_an_answer(&mut self) {
        self.current = (self.current + self.growth).min(self.most);
    }

    /// The caller of a job that had `waited` so long was gone before its end. If it had hardly
    /// waited, it was too long in itself, and says nothing about the queue.
    pub fn note_a_miss(&mut self, waited: Duration) {
        if waited > self.least {
            self.current = (self.current / 2).max(self.least);
        }
    }

    /// Requests that are older than this one are late.
    pub fn oldest_in_time(&self, now: Time) -> Id {
        Id { arrived: now.saturating_sub(self.current), number: 0 }
    }
}

/// Those that are in time, oldest first. Then the late ones, from the one with the most time left.
pub fn in_order<T>(
    waiting: &BTreeMap<Id, T>,
    oldest_in_time: Id,
) -> impl Iterator<Item = (&Id, &T)> {
    waiting.range(oldest_in_time..).chain(waiting.range(..oldest_in_time).rev())
}

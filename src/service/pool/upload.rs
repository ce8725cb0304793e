//! A body on its way in. It gives up its memory if its bytes stop coming while others wait for it.
//!
//! An upload holds at most twice what has arrived, but it grows only while all of it would fit. So
//! the one that grew last can always finish, and uploads never wait for each other for ever.
//!
//! A chunked body has no known length. It is expected to be small, then short, and then as long as
//! it may be. When it outgrows a guess, it must hold nothing of the backlog while it waits.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::{Buffer, Lease, Pool, Refusal};
use crate::service::stopwatch::{Phase, Stopwatch};

/// A body up to this long may belong to a cheap request.
pub const SMALL_BODY: usize = 16 << 10;
/// A body up to this long may belong to a short request.
pub(super) const SHORT_BODY: usize = 1 << 20;

/// An upload has stalled if it doesn't keep up for this long.
const STALL: Duration = Duration::from_millis(250);
/// The slowest pace that still keeps up, as the deadlines that it needs to fill the upload's
/// memory.
const SLOWEST_IN_DEADLINES: u32 = 2;

pub struct Upload<'a> {
    pool: &'a Pool,
    stopwatch: &'a Stopwatch,
    /// The bytes so far. Its lease is as large as its capacity, unless it had to wait.
    body: Buffer,
    is_small: bool,
    declared_length: Option<usize>,
    /// Its declared length, or else the most that it may have.
    longest: usize,
    kept_up: Milestone,
}

/// The last time that an upload kept up, with its length and its memory then.
struct Milestone {
    at: Instant,
    length: usize,
    held: usize,
}

impl<'a> Upload<'a> {
    pub fn new(
        pool: &'a Pool,
        stopwatch: &'a Stopwatch,
        declared_length: Option<usize>,
        max_body: usize,
    ) -> Self {
        let is_small = declared_length.is_none_or(|length| length <= SMALL_BODY);
        let share = if is_small { &pool.budget.small } else { &pool.budget.backlog };
        Self {
            pool,
            stopwatch,
            body: share.lease().hold(Vec::new()),
            is_small,
            declared_length,
            longest: declared_length.unwrap_or(max_body),
            kept_up: Milestone { at: stopwatch.started, length: 0, held: 0 },
        }
    }

    pub fn len(&self) -> usize {
        self.body.bytes.len()
    }

    pub async fn append(&mut self, more: &[u8]) -> Result<(), Refusal> {
        let length = self.len() + more.len();
        debug_assert!(length <= self.longest);
        if self.is_small && length > SMALL_BODY {
            (self.is_small, self.body.lease) = (false, self.pool.budget.backlog.lease());
        }
        if length > self.body.bytes.capacity() {
            self.grow_to(length).await?;
        }
        if !self.is_small {
            self.pool.budget.resident.make_way_for(more.len());
        }
        self.body.bytes.extend_from_slice(more);

        let slowest = self.pool.deadline * SLOWEST_IN_DEADLINES;
        let stalls_in_slowest = (slowest.as_millis() / STALL.as_millis()).max(1);
        let gain = length - self.kept_up.length;
        if gain as u128 * stalls_in_slowest >= self.kept_up.held as u128 {
            self.kept_up = Milestone { at: Instant::now(), length, held: self.held() };
        }
        Ok(())
    }

    /// Ends when the upload has stalled, and another waits for its memory.
    pub async fn evicted(&self) -> Refusal {
        if self.held() == 0 {
            return std::future::pending().await;
        }
        sleep_until(self.kept_up.at + STALL).await;
        self.body.lease.share().waiting.wait_for_any().await;
        Refusal::Stalled
    }

    pub fn finish(mut self) -> Buffer {
        self.body.lease.shrink_to(self.body.bytes.capacity());
        self.body
    }

    fn held(&self) -> usize {
        self.body.lease.bytes()
    }

    /// Makes the body's capacity at least `length`. All of it is counted, even before it is written,
    /// because the allocator may hand out pages that are resident already.
    async fn grow_to(&mut self, length: usize) -> Result<(), Refusal> {
        let budget = &self.pool.budget;
        let expected = self.expected_length(length);
        budget.check_fits(expected.max(length), &budget.backlog)?;

        // The capacity doubles in steps that end at the full length, so little is ever copied.
        let is_as_expected = length <= expected;
        let mut capacity =
            if is_as_expected { expected } else { self.longest.min(budget.backlog.size) };
        while capacity / 2 >= length {
            capacity /= 2;
        }
        if !self.body.lease.try_grow(capacity, expected.max(capacity)) {
            if !is_as_expected {
                // Nobody has left room for a chunked body this long, so waiting might never end.
                return Err(Refusal::BacklogFull);
            }
            self.wait_for(expected, length).await?;
        }
        let more = capacity - self.len();
        self.body.bytes.reserve_exact(more);
        Ok(())
    }

    /// The declared length, or else a guess for a chunked body that has come as far as `length`.
    fn expected_length(&self, length: usize) -> usize {
        let longest_chunked = self.longest.min(self.pool.budget.backlog.size / 2);
        match self.declared_length {
            Some(declared) => declared,
            None if self.is_small => SMALL_BODY,
            None if length <= SHORT_BODY => SHORT_BODY.min(longest_chunked),
            None => longest_chunked,
        }
    }

    /// Waits until the lease has the `full` length of a body that has come as far as `length`.
    async fn wait_for(&mut self, full: usize, length: usize) -> Result<(), Refusal> {
        let _slot = if self.is_small { None } else { Some(self.pool.heavy.take_a_slot()?) };
        let outgrows_its_guess =
            self.declared_length.is_none() && length > SHORT_BODY && self.len() <= SHORT_BODY;
        let _moved = outgrows_its_guess.then(|| self.move_out_of_the_backlog()).transpose()?;
        self.stopwatch.switch_to(Phase::Waiting);
        self.body.lease.grow(full).await;
        self.stopwatch.switch_to(Phase::Body);
        self.kept_up = Milestone { at: Instant::now(), length, held: full };
        Ok(())
    }

    /// Counts the bytes so far in the half of the small bodies' share that heavy requests may use.
    fn move_out_of_the_backlog(&mut self) -> Result<Lease, Refusal> {
        let small = &self.pool.budget.small;
        let (mut moved, bytes) = (small.lease(), self.body.bytes.capacity());
        if small.used() + bytes > small.size / 2 || !moved.try_grow(bytes, bytes) {
            return Err(Refusal::BacklogFull);
        }
        self.body.lease.shrink_to(0);
        Ok(moved)
    }
}

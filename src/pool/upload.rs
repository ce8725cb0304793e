//! A body on its way in. It holds memory only for the bytes that have come, and gives that up if
//! they stop coming while others wait for it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::memory::{Buffer, Share};
use super::{Pool, Refusal};
use crate::context::Context;
use crate::meter::Stop;
use crate::stopwatch::Phase;

/// A body up to this long may belong to a cheap request.
pub const SMALL_BODY: usize = 16 << 10;

/// An upload has stalled if it doesn't keep up for this long.
const STALL: Duration = Duration::from_millis(250);
/// An upload keeps up if, at its pace, what it has sent would have taken so many deadlines at most.
const SLOWEST_IN_DEADLINES: u32 = 2;
/// Once half its time is gone, an upload leaves freed memory to the others for this long.
const GIVE_WAY: Duration = Duration::from_millis(25);
/// Untouched pages cost nothing, so a body's room can grow this many times at once.
const ROOM_GROWTH: usize = 16;

pub struct Upload<'a> {
    pool: &'a Pool,
    context: &'a Context,
    body: Buffer,
    declared_length: Option<usize>,
    /// Its declared length, or else the most that it may have.
    longest: usize,
    kept_up: Milestone,
}

/// The last time that an upload kept up, and its length then.
struct Milestone {
    at: Instant,
    length: usize,
}

impl<'a> Upload<'a> {
    pub fn new(
        pool: &'a Pool,
        context: &'a Context,
        declared_length: Option<usize>,
        max_body: usize,
    ) -> Self {
        let is_large = declared_length.is_some_and(|length| length > SMALL_BODY);
        let share = if is_large { &pool.backlog } else { &pool.cheap.memory };
        let body = share.lease().hold(Vec::new());
        let longest = declared_length.unwrap_or(max_body);
        let kept_up = Milestone { at: context.arrived, length: 0 };
        Self { pool, context, body, declared_length, longest, kept_up }
    }

    pub fn len(&self) -> usize {
        self.body.bytes.len()
    }

    pub async fn append(&mut self, more: &[u8]) -> Result<(), Refusal> {
        let length = self.len() + more.len();
        debug_assert!(length <= self.longest);
        if length > SMALL_BODY && !self.body.lease.is_from(&self.pool.backlog) {
            self.body.lease = self.pool.backlog.lease();
        }
        self.claim(length).await?;
        if length > SMALL_BODY {
            self.pool.resident.make_way_for(more.len());
        }
        self.make_room(length);
        self.body.bytes.extend_from_slice(more);

        let slowest = self.pool.deadline * SLOWEST_IN_DEADLINES;
        let stalls_in_slowest = (slowest.as_millis() / STALL.as_millis()).max(1);
        let gain = length - self.kept_up.length;
        if gain as u128 * stalls_in_slowest >= self.kept_up.length as u128 {
            self.kept_up = Milestone { at: Instant::now(), length };
        }
        Ok(())
    }

    /// Ends when the upload has stalled, and another waits for its memory.
    pub async fn evicted(&self) -> Refusal {
        if self.len() == 0 {
            return std::future::pending().await;
        }
        sleep_until(self.kept_up.at + STALL).await;
        let mut waiters = self.body.lease.share.waiters.subscribe();
        waiters.wait_for(|&count| count > 0).await.expect("the lease keeps its share");
        Refusal::Stalled
    }

    pub fn finish(self) -> Buffer {
        self.body
    }

    /// An upload grows only while there is room for all of it. So the one that grew last can always
    /// finish, and uploads never wait for each other for ever.
    async fn claim(&mut self, length: usize) -> Result<(), Refusal> {
        let share = &self.body.lease.share;
        let goal = match self.declared_length {
            Some(declared) => declared,
            None if length <= SMALL_BODY => SMALL_BODY,
            None => self.longest.min(share.size / 2),
        };
        if goal.max(length) > share.size {
            return Err(Stop::NeverFits { budget: share.budget }.into());
        }
        if self.body.lease.try_grow_toward(length, goal.max(length)) {
            return Ok(());
        }
        // Nobody has left room for a chunked body this long, so waiting might never end.
        if length > goal {
            return Err(Refusal::BacklogFull);
        }
        // The future of the wait is large, and seldom needed.
        Box::pin(self.wait_for_memory(length, goal)).await
    }

    async fn wait_for_memory(&mut self, length: usize, goal: usize) -> Result<(), Refusal> {
        let share = Arc::clone(&self.body.lease.share);
        let is_heavy = self.body.lease.is_from(&self.pool.backlog);
        let _ticket = is_heavy.then(|| self.pool.heavy.admit()).transpose()?;
        let _waiter = Waiter::of(&share);
        self.context.stopwatch.switch_to(Phase::Waiting);
        loop {
            let freed = share.freed.notified();
            if self.body.lease.try_grow_toward(length, goal) {
                break;
            }
            freed.await;
            if self.context.arrived.elapsed() > self.pool.deadline / 2 {
                sleep(GIVE_WAY).await;
            }
        }
        self.context.stopwatch.switch_to(Phase::Body);
        self.kept_up.at = Instant::now();
        Ok(())
    }

    /// The room grows in a few large steps that end at the full length, so little is ever copied.
    fn make_room(&mut self, length: usize) {
        let bytes = &mut self.body.bytes;
        if length <= bytes.capacity() {
            return;
        }
        let mut room = self.longest;
        while room / ROOM_GROWTH >= length {
            room /= ROOM_GROWTH;
        }
        bytes.reserve_exact(room - bytes.len());
    }
}

/// Counts as waiting for a share's memory until it is dropped.
struct Waiter<'a>(&'a Share);

impl<'a> Waiter<'a> {
    fn of(share: &'a Share) -> Self {
        share.waiters.send_modify(|count| *count += 1);
        Self(share)
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.0.waiters.send_modify(|count| *count -= 1);
    }
}

//! A body on its way in. It gives up its memory if its bytes stop coming while others wait for it.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::run::never_fits;
use super::scheduler::{BACKLOG_EIGHTHS, Store, share_of};
use super::{Buffer, Lease, Pool, Refusal};
use crate::context::Context;
use crate::stopwatch::Phase;

/// A body up to this long may belong to a cheap request.
pub const SMALL_BODY: usize = 16 << 10;

/// An upload has stalled if it doesn't keep up for this long.
const STALL: Duration = Duration::from_millis(250);
/// An upload keeps up if, at its pace, filling the memory that it holds takes so many deadlines at most.
const SLOWEST_IN_DEADLINES: u32 = 2;
/// Untouched pages cost nothing, so a body's room can grow this many times at once.
const ROOM_GROWTH: usize = 16;

pub struct Upload<'a> {
    pool: &'a Pool,
    context: &'a Context,
    body: Buffer,
    store: Store,
    /// The memory that it holds. That is its length, unless it had to wait.
    held: usize,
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
        context: &'a Context,
        declared_length: Option<usize>,
        max_body: usize,
    ) -> Self {
        let is_large = declared_length.is_some_and(|length| length > SMALL_BODY);
        Self {
            pool,
            context,
            body: Buffer { bytes: Vec::new(), lease: Lease::new(&pool.workers, context) },
            store: if is_large { Store::Backlog } else { Store::Cheap },
            held: 0,
            declared_length,
            longest: declared_length.unwrap_or(max_body),
            kept_up: Milestone { at: context.arrived, length: 0, held: 0 },
        }
    }

    pub fn len(&self) -> usize {
        self.body.bytes.len()
    }

    pub async fn append(&mut self, more: &[u8]) -> Result<(), Refusal> {
        let length = self.len() + more.len();
        debug_assert!(length <= self.longest);
        if length > SMALL_BODY && self.store == Store::Cheap {
            self.body.lease.shrink_to(0);
            (self.store, self.held) = (Store::Backlog, 0);
        }
        if length > self.held {
            self.grow_to(length).await?;
        }
        if length > SMALL_BODY {
            self.pool.workers.resident.make_way_for(more.len());
        }
        self.make_room(length);
        self.body.bytes.extend_from_slice(more);

        let slowest = self.pool.deadline * SLOWEST_IN_DEADLINES;
        let stalls_in_slowest = (slowest.as_millis() / STALL.as_millis()).max(1);
        let gain = length - self.kept_up.length;
        if gain as u128 * stalls_in_slowest >= self.kept_up.held as u128 {
            self.kept_up = Milestone { at: Instant::now(), length, held: self.held };
        }
        Ok(())
    }

    /// Ends when the upload has stalled, and another waits for its memory.
    pub async fn evicted(&self) -> Refusal {
        if self.held == 0 {
            return std::future::pending().await;
        }
        sleep_until(self.kept_up.at + STALL).await;
        let workers = &self.pool.workers;
        loop {
            let another_waits = workers.upload_waits.notified();
            if workers.tell(|scheduler| scheduler.has_waiting_uploads(self.store)) {
                return Refusal::Stalled;
            }
            another_waits.await;
        }
    }

    pub fn finish(self) -> Buffer {
        if self.held > self.len() {
            self.body.lease.shrink_to(self.len());
        }
        self.body
    }

    async fn grow_to(&mut self, length: usize) -> Result<(), Refusal> {
        let (workers, id, store) = (&self.pool.workers, self.body.lease.id, self.store);
        let backlog = share_of(workers.budget, BACKLOG_EIGHTHS);
        let full = match self.declared_length {
            Some(declared) => declared,
            None if store == Store::Cheap => SMALL_BODY,
            None => self.longest.min(backlog / 2),
        };
        if full.max(length) > backlog {
            return Err(never_fits(full.max(length), BACKLOG_EIGHTHS, workers.budget).into());
        }
        self.held = length;
        if length > full {
            // Nobody has left room for a chunked body this long, so waiting might never end.
            let fits = workers.tell(|scheduler| scheduler.try_upload(id, store, length, length));
            return if fits { Ok(()) } else { Err(Refusal::BacklogFull) };
        }
        if let Some(admitted) = workers.upload(id, store, length, full)? {
            self.context.stopwatch.switch_to(Phase::Waiting);
            admitted.await.expect("the lease keeps its place");
            self.context.stopwatch.switch_to(Phase::Body);
            self.held = full;
            self.kept_up = Milestone { at: Instant::now(), length, held: full };
        }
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

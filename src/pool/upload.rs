//! A body on its way in. It holds memory only for the bytes that have come, and gives that up if
//! they stop coming while others need it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::memory::{Buffer, Lease, MemoryPool};
use crate::meter::Stop;

/// A body up to this long is checked in about a tenth of a millisecond.
pub const SMALL_BODY: usize = 16 << 10;

/// An upload has stalled if it takes longer than this to grow by a `PACE`th. A steady sender that
/// needs 8 s in all just keeps up.
const STALL: Duration = Duration::from_millis(250);
const PACE: usize = 32;

pub struct Upload<'a> {
    body: Buffer,
    /// Where its memory is counted once it isn't small.
    backlog: &'a Arc<MemoryPool>,
    /// Its declared length, or else the most that it may have.
    final_length: usize,
    /// Its length and the time, when it last kept up.
    milestone: (usize, Instant),
    held_up: bool,
}

impl<'a> Upload<'a> {
    pub(super) fn new(lease: Lease, backlog: &'a Arc<MemoryPool>, final_length: usize) -> Self {
        let (body, milestone) = (lease.hold(Vec::new()), (0, Instant::now()));
        Self { body, backlog, final_length, milestone, held_up: false }
    }

    pub fn len(&self) -> usize {
        self.body.bytes.len()
    }

    /// Whether it has had to wait for memory, so that being late may not be its sender's fault.
    pub fn was_held_up(&self) -> bool {
        self.held_up
    }

    pub async fn append(&mut self, more: &[u8]) -> Result<(), Stop> {
        let Buffer { bytes, lease } = &mut self.body;
        let length = bytes.len() + more.len();
        if length > SMALL_BODY && !lease.is_from(self.backlog) {
            *lease = self.backlog.lease();
        }
        if lease.try_grow_to(length).is_err() {
            self.held_up = true;
            claim(lease, length).await?;
        }
        if length > bytes.capacity() {
            // Untouched pages cost nothing, so the steps can be large, and little is ever copied.
            let steps = std::iter::successors(Some(self.final_length), |step| Some(step / 16));
            let capacity = steps.take_while(|&step| step >= length).last().unwrap_or(length);
            bytes.reserve_exact(capacity - bytes.len());
        }
        bytes.extend_from_slice(more);
        if length > self.milestone.0 + self.milestone.0 / PACE {
            self.milestone = (length, Instant::now());
        }
        Ok(())
    }

    /// Ends when the upload should make way for others.
    pub async fn evicted(&self) {
        if self.len() == 0 {
            return std::future::pending().await;
        }
        sleep_until(self.milestone.1 + STALL).await;
        self.body.lease.shortage().await;
    }

    pub fn finish(self) -> Buffer {
        self.body
    }
}

/// Grows a lease. If its pool is full, it waits until any stalled uploads have had to make way.
/// That also slows down clients that retry at once, whose refused uploads must still be read.
pub(super) async fn claim(lease: &mut Lease, bytes: usize) -> Result<(), Stop> {
    for _ in 0..12 {
        match lease.try_grow_to(bytes) {
            Err(Stop::MemoryFull) => sleep(STALL / 10).await,
            outcome => return outcome,
        }
    }
    lease.grow_to(bytes)
}

//! A part of the memory budget, and the leases that hold its bytes.
//!
//! Whoever fits may take memory, so a large lease could be passed over for ever. Therefore the one
//! that has waited longest *holds back* new large leases, for as long as that frees memory. When it
//! frees none, the holders are slow, and the others may pass for a while.
//!
//! It is no semaphore, since a waiter there takes every free permit, and lets nobody pass.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::sleep;

use super::gauge::Gauge;

/// Holding back must free some memory this often. The others may then pass for as long.
pub(super) const TURN: Duration = Duration::from_millis(200);
/// The divisor of a share that gives its largest small lease. A small lease is never held back.
const SMALL_PARTS: usize = 32;

pub(super) struct Share {
    pub size: usize,
    pub waiting: Gauge,
    state: Mutex<Ledger>,
    /// The signal that a waiter may fit.
    has_room: Notify,
    /// The lock is fair, so the lease that has waited longest has it.
    first_in_line: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Ledger {
    used: usize,
    is_holding_back: bool,
    /// The least that any waiter lacks. Waking them for less would be wasted.
    least_lack: Option<usize>,
}

impl Share {
    pub fn new(size: usize) -> Arc<Self> {
        Arc::new(Self {
            size,
            waiting: Gauge::default(),
            state: Mutex::default(),
            has_room: Notify::new(),
            first_in_line: tokio::sync::Mutex::default(),
        })
    }

    pub fn used(&self) -> usize {
        self.state().used
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { share: Arc::clone(self), bytes: 0 }
    }

    /// Holds other leases back, and lets them pass in between. It never ends. Dropping it lets the
    /// others go on.
    async fn hold_back_in_turns(&self) {
        loop {
            let holding_back = HoldingBack::begin(self);
            let mut least_used = usize::MAX;
            while self.used() < least_used {
                least_used = self.used();
                sleep(TURN).await;
            }
            drop(holding_back);
            sleep(TURN).await;
        }
    }

    fn state(&self) -> MutexGuard<'_, Ledger> {
        self.state.lock().expect("only arithmetic runs under the lock")
    }
}

struct HoldingBack<'a>(&'a Share);

impl<'a> HoldingBack<'a> {
    fn begin(share: &'a Share) -> Self {
        share.state().is_holding_back = true;
        Self(share)
    }
}

impl Drop for HoldingBack<'_> {
    fn drop(&mut self) {
        self.0.state().is_holding_back = false;
        self.0.has_room.notify_waiters();
    }
}

/// Bytes of a share. Dropping it gives them back.
pub struct Lease {
    share: Arc<Share>,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Rank {
    First,
    Behind,
}

impl Lease {
    /// Keeps only as much memory as `bytes` need, for as long as they live.
    pub fn hold(mut self, bytes: Vec<u8>) -> Buffer {
        self.shrink_to(bytes.capacity());
        Buffer { bytes, lease: self }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn share(&self) -> &Share {
        &self.share
    }

    /// Grows to `bytes` now, if it could go on to `full`.
    pub(super) fn try_grow(&mut self, bytes: usize, full: usize) -> bool {
        bytes <= self.bytes || self.take(bytes, full, Rank::Behind)
    }

    /// Waits until the lease has `bytes`, which must be no more than the whole share.
    pub(super) async fn grow(&mut self, bytes: usize) {
        let share = Arc::clone(&self.share);
        let _counted = share.waiting.count();
        let _first = tokio::select! {
            biased;
            first = share.first_in_line.lock() => first,
            () = self.take_when_free(bytes, Rank::Behind) => return,
        };
        tokio::select! {
            biased;
            () = self.take_when_free(bytes, Rank::First) => {}
            () = share.hold_back_in_turns() => {}
        }
    }

    pub(super) fn shrink_to(&mut self, bytes: usize) {
        if bytes >= self.bytes {
            return;
        }
        let mut state = self.share.state();
        state.used -= std::mem::replace(&mut self.bytes, bytes) - bytes;
        let free = self.share.size - state.used;
        if state.least_lack.take_if(|&mut lack| lack <= free).is_some() {
            drop(state);
            self.share.has_room.notify_waiters();
        }
    }

    async fn take_when_free(&mut self, bytes: usize, rank: Rank) {
        let share = Arc::clone(&self.share);
        loop {
            // This comes first, so that no release is missed between the try and the wait.
            let has_room = share.has_room.notified();
            if self.take(bytes, bytes, rank) {
                return;
            }
            has_room.await;
        }
    }

    fn take(&mut self, bytes: usize, full: usize, rank: Rank) -> bool {
        let small = self.share.size / SMALL_PARTS;
        let becomes_large = self.bytes <= small && full > small;
        let mut state = self.share.state();
        if state.is_holding_back && becomes_large && rank == Rank::Behind {
            return false;
        }
        let lack = full - self.bytes;
        if lack > self.share.size - state.used {
            state.least_lack = Some(state.least_lack.map_or(lack, |least| least.min(lack)));
            return false;
        }
        state.used += bytes - self.bytes;
        self.bytes = bytes;
        true
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// A body or a reply, counted against the budget.
pub struct Buffer {
    pub(super) bytes: Vec<u8>,
    pub(super) lease: Lease,
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

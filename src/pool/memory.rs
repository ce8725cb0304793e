//! Shares of the memory budget, and claims on them.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{Notify, watch};

/// A part of the memory budget.
pub(super) struct Share {
    pub size: usize,
    /// The whole budget, which is the setting that a caller can be told of.
    pub budget: usize,
    used: Mutex<usize>,
    /// It is told whenever memory is given back.
    pub freed: Notify,
    /// How many uploads are waiting for this memory.
    pub waiters: watch::Sender<usize>,
}

impl Share {
    pub fn new(budget: usize, eighths: usize) -> Arc<Self> {
        Arc::new(Self {
            size: budget / 8 * eighths,
            budget,
            used: Mutex::new(0),
            freed: Notify::new(),
            waiters: watch::Sender::new(0),
        })
    }

    pub fn used(&self) -> usize {
        *self.lock()
    }

    pub fn free(&self) -> usize {
        self.size - self.used()
    }

    pub fn is_over_half_full(&self) -> bool {
        self.used() > self.size / 2
    }

    /// An empty lease, which can grow.
    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { share: Arc::clone(self), bytes: 0 }
    }

    pub fn try_lease(self: &Arc<Self>, bytes: usize) -> Option<Lease> {
        let mut lease = self.lease();
        lease.try_grow_to(bytes).then_some(lease)
    }

    fn lock(&self) -> MutexGuard<'_, usize> {
        self.used.lock().expect("only arithmetic runs under the lock")
    }
}

/// A claim on a share, given back when it is dropped.
pub struct Lease {
    pub(super) share: Arc<Share>,
    bytes: usize,
}

impl Lease {
    /// Keeps only as much as `bytes` need, for as long as they live.
    pub fn hold(mut self, bytes: Vec<u8>) -> Buffer {
        self.shrink_to(bytes.capacity());
        Buffer { bytes, lease: self }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_from(&self, share: &Arc<Share>) -> bool {
        Arc::ptr_eq(share, &self.share)
    }

    /// Returns whether it now has at least `bytes`.
    #[must_use]
    pub(super) fn try_grow_to(&mut self, bytes: usize) -> bool {
        self.try_grow_toward(bytes, bytes)
    }

    /// The same, but it grows only if there is room for it to grow to `goal` as well.
    #[must_use]
    pub(super) fn try_grow_toward(&mut self, bytes: usize, goal: usize) -> bool {
        debug_assert!(bytes <= goal);
        if bytes <= self.bytes {
            return true;
        }
        let mut used = self.share.lock();
        let others = *used - self.bytes;
        if goal > self.share.size - others {
            return false;
        }
        self.bytes = bytes;
        *used = others + bytes;
        true
    }

    pub(super) fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            *self.share.lock() -= self.bytes - bytes;
            self.bytes = bytes;
            self.share.freed.notify_waiters();
        }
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

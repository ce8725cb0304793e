//! Counts memory before it is taken.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::Notify;

use crate::meter::Stop;

/// A part of the memory budget.
pub(super) struct MemoryPool {
    size: usize,
    /// The whole budget, which is the setting that a caller can be told of.
    budget: usize,
    used: Mutex<usize>,
    /// Told whenever someone needs more while little is left.
    shortage: Notify,
}

impl MemoryPool {
    pub fn new(budget: usize, eighths: usize) -> Arc<Self> {
        Arc::new(Self {
            size: budget / 8 * eighths,
            budget,
            used: Mutex::new(0),
            shortage: Notify::new(),
        })
    }

    pub fn used(&self) -> MutexGuard<'_, usize> {
        self.used.lock().expect("only arithmetic runs under the lock")
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { pool: Arc::clone(self), bytes: 0 }
    }
}

/// A claim on a pool, given back when it is dropped.
pub struct Lease {
    pool: Arc<MemoryPool>,
    bytes: usize,
}

impl Lease {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_from(&self, pool: &Arc<MemoryPool>) -> bool {
        Arc::ptr_eq(pool, &self.pool)
    }

    pub(super) async fn shortage(&self) {
        self.pool.shortage.notified().await;
    }

    pub(super) fn try_grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        self.grow_or_keep(bytes, self.bytes)
    }

    /// A holder that is refused must stop, so it loses its whole lease in the same step. Of rivals
    /// that would each fit alone, the last then always does.
    pub(super) fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        self.grow_or_keep(bytes, 0)
    }

    fn grow_or_keep(&mut self, wanted: usize, kept: usize) -> Result<(), Stop> {
        let MemoryPool { size, budget, shortage, .. } = &*self.pool;
        if wanted <= self.bytes {
            return Ok(());
        }
        if wanted > *size {
            return Err(Stop::NeverFits { budget: *budget });
        }
        let mut used = self.pool.used();
        let others = *used - self.bytes;
        if others + wanted > size / 4 * 3 {
            shortage.notify_waiters();
        }
        self.bytes = if others + wanted <= *size { wanted } else { kept };
        *used = others + self.bytes;
        if self.bytes == wanted { Ok(()) } else { Err(Stop::MemoryFull) }
    }

    /// Counts the same bytes against another pool from now on.
    pub(super) fn move_to(&mut self, pool: &Arc<MemoryPool>) -> Result<(), Stop> {
        if self.is_from(pool) {
            return Ok(());
        }
        let bytes = std::mem::replace(self, pool.lease()).bytes;
        self.grow_to(bytes)
    }

    /// Keeps only as much as `bytes` need, for as long as they live.
    pub fn hold(mut self, mut bytes: Vec<u8>) -> Buffer {
        bytes.shrink_to_fit();
        self.shrink_to(bytes.len());
        Buffer { bytes, lease: self }
    }

    fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            *self.pool.used() -= self.bytes - bytes;
            self.bytes = bytes;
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

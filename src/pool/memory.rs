//! Counts memory before it is taken.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Refusal;

/// A part of the memory budget.
pub(super) struct Share {
    size: usize,
    used: AtomicUsize,
}

impl Share {
    pub fn new(size: usize) -> Arc<Self> {
        Arc::new(Self { size, used: AtomicUsize::new(0) })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease { share: Arc::clone(self), bytes: 0 }
    }
}

/// A claim on a share, given back when it is dropped.
pub struct Lease {
    share: Arc<Share>,
    bytes: usize,
}

impl Lease {
    pub(super) fn grow_to(&mut self, bytes: usize) -> Result<(), Refusal> {
        let Share { size, used } = &*self.share;
        if bytes > *size {
            return Err(Refusal::NeverFits);
        }
        if bytes > self.bytes {
            let grown = |used: usize| Some(used + bytes - self.bytes).filter(|used| used <= size);
            used.fetch_update(Relaxed, Relaxed, grown).map_err(|_| Refusal::MemoryFull)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Keeps only as much as `bytes` need, for as long as they live.
    pub fn hold(mut self, mut bytes: Vec<u8>) -> Buffer {
        bytes.shrink_to_fit();
        self.shrink_to(bytes.len());
        Buffer { bytes, lease: self }
    }

    fn shrink_to(&mut self, bytes: usize) {
        let freed = self.bytes.saturating_sub(bytes);
        self.share.used.fetch_sub(freed, Relaxed);
        self.bytes -= freed;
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
    lease: Lease,
}

impl Buffer {
    /// Makes room for `capacity` bytes in all, counted against `share` from now on.
    pub(super) fn reserve(&mut self, share: &Arc<Share>, capacity: usize) -> Result<(), Refusal> {
        if !Arc::ptr_eq(share, &self.lease.share) {
            self.lease = share.lease();
        }
        self.lease.grow_to(capacity)?;
        self.bytes.reserve_exact(capacity - self.bytes.len());
        Ok(())
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

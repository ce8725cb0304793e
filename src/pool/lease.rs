//! What a body, a job or a reply has in the pool, for as long as it is wanted.

use std::sync::Arc;

use super::scheduler::Id;
use super::workers::Workers;
use crate::context::Context;

/// Dropping it gives back its memory and its place in a queue, and stops its job.
pub struct Lease {
    workers: Arc<Workers>,
    pub(super) id: Id,
}

impl Lease {
    pub(super) fn new(workers: &Arc<Workers>, context: &Context) -> Self {
        Self { workers: Arc::clone(workers), id: workers.new_id(context) }
    }

    /// Keeps only as much memory as `bytes` need, for as long as they live.
    pub fn hold(self, bytes: Vec<u8>) -> Buffer {
        self.shrink_to(bytes.capacity());
        Buffer { bytes, lease: self }
    }

    pub(super) fn shrink_to(&self, bytes: usize) {
        self.workers.tell(|scheduler| scheduler.shrink(self.id, bytes));
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.workers.leave(self.id);
    }
}

/// A body or a reply, counted against the budget.
pub struct Buffer {
    pub(super) bytes: Vec<u8>,
    pub(super) lease: Lease,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

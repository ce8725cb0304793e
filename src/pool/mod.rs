//! Runs work on blocking threads, within a queue, a deadline and a memory budget.
//!
//! Cheap requests have workers and memory of their own, so they don't queue behind heavy ones.

mod lane;
mod memory;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::meter::Stop;
use lane::Lane;
pub use lane::{Job, Refusal};
pub use memory::Buffer;
use memory::MemoryPool;
use queue::WorkQueue;

/// A body up to this long is checked in about a tenth of a millisecond.
pub const SMALL_BODY: usize = 16 << 10;
/// A request is cheap if its answer takes no longer than this at worst.
const CHEAP_MICROS: usize = 500;

pub struct Load {
    pub waiting: usize,
    pub workers: usize,
    pub memory: usize,
}

pub struct Pool {
    cheap: Lane,
    heavy: Lane,
    /// For heavy requests until they have a worker. Otherwise they could leave no memory to be
    /// answered with.
    backlog: Arc<MemoryPool>,
}

impl Pool {
    pub fn new(workers: usize, max_queue: usize, max_memory: usize, time_limit: Duration) -> Self {
        let lane = |max_waiting, eighths| Lane {
            queue: WorkQueue::new(workers, max_waiting),
            memory: MemoryPool::new(max_memory, eighths),
            time_limit,
        };
        Self {
            // Each connection has one request at a time, and that bounds this queue.
            cheap: lane(usize::MAX, 1),
            heavy: lane(max_queue, 5),
            backlog: MemoryPool::new(max_memory, 2),
        }
    }

    /// Room for a body that is expected to have `length` bytes.
    pub fn new_body(&self, length: usize) -> Result<Buffer, Stop> {
        let mut body = self.cheap.memory.lease().hold(Vec::new());
        self.make_room(&mut body, length)?;
        Ok(body)
    }

    pub fn append(&self, body: &mut Buffer, bytes: &[u8]) -> Result<(), Stop> {
        let length = body.bytes.len() + bytes.len();
        if length > body.bytes.capacity() {
            self.make_room(body, length.next_power_of_two())?;
        }
        body.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn make_room(&self, body: &mut Buffer, capacity: usize) -> Result<(), Stop> {
        body.lease.move_to(if capacity <= SMALL_BODY {
            &self.cheap.memory
        } else {
            &self.backlog
        })?;
        body.lease.grow_to(capacity)?;
        body.bytes.reserve_exact(capacity - body.bytes.len());
        Ok(())
    }

    /// Admits a request that holds `bytes`, and may take `micros` to answer.
    pub fn admit(&self, arrived: Instant, bytes: usize, micros: usize) -> Result<Job, Refusal> {
        let (lane, memory) = match micros {
            ..=CHEAP_MICROS => (&self.cheap, &self.cheap.memory),
            _ => (&self.heavy, &self.backlog),
        };
        let mut lease = memory.lease();
        lease.grow_to(bytes)?;
        lane.admit(arrived, lease)
    }

    pub fn load(&self) -> Load {
        let lanes = [&self.cheap, &self.heavy];
        let pools = [&self.cheap.memory, &self.heavy.memory, &self.backlog];
        Load {
            waiting: lanes.iter().map(|lane| lane.queue.waiting()).sum(),
            workers: lanes.iter().map(|lane| lane.queue.workers()).sum(),
            memory: pools.iter().map(|pool| *pool.used()).sum(),
        }
    }
}

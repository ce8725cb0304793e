//! Runs work on blocking threads, within a queue, a deadline and a memory budget.
//!
//! Cheap requests have workers and memory of their own, so they don't queue behind heavy ones.

mod lane;
mod memory;
mod queue;
#[cfg(test)]
mod tests;
mod upload;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use lane::Lane;
pub use lane::{Job, Refusal};
pub use memory::Buffer;
use memory::MemoryPool;
use queue::WorkQueue;
pub use upload::{SMALL_BODY, Upload};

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
            queue: WorkQueue::new(workers, max_waiting, time_limit / 10),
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

    /// Begins a body that will have at most `final_length` bytes.
    pub fn upload(&self, final_length: usize) -> Upload<'_> {
        Upload::new(self.cheap.memory.lease(), &self.backlog, final_length)
    }

    /// Admits a request that holds `bytes`, and may take `micros` to answer.
    pub async fn admit(
        &self,
        arrived: Instant,
        bytes: usize,
        micros: usize,
    ) -> Result<Job, Refusal> {
        let (lane, memory) = match micros {
            ..=CHEAP_MICROS => (&self.cheap, &self.cheap.memory),
            _ => (&self.heavy, &self.backlog),
        };
        let mut lease = memory.lease();
        upload::claim(&mut lease, bytes).await?;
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

//! Runs work on blocking threads, within a queue and a memory budget. It promises:
//!
//! 1. Cheap requests never queue behind heavy ones.
//! 2. A short request doesn't wait out a long one, if the memory that it needs is free.
//! 3. Heavy requests get their workers in the order of arrival. One that has waited too long to
//!    finish in time is refused.
//!
//! Begin with `HeavyLane::run`, which is a job's whole way. The caller enforces the deadline:
//! dropping a future from here withdraws or stops its work.
//!
//! Each mechanism has a test that fails without it. The last is tested on the real binary.
//!
//! | Mechanism | File | Without it |
//! |---|---|---|
//! | The cheap lane | `cheap` | Small queries wait behind large ones |
//! | One thread for many cheap jobs | `cheap` | Waking threads halves the rate of requests |
//! | Brief tries in a lane that is behind | `cheap` | Small queries wait behind a burst of tries |
//! | A share for cheap runs alone | `budget` | Bodies that wait leave them no memory |
//! | Moving small bodies that wait | `heavy` | They fill the memory of cheap requests |
//! | The spare worker | `heavy` | A short request waits out a long one |
//! | Its tries only beside a long job | `heavy` | A long queue adds to each job's work |
//! | Waiting for memory empty-handed | `heavy` | One slow reader stops the lane |
//! | The permit to wait for memory | `worker` | Long work is thrown away, or two jobs deadlock |
//! | Threads that stay | `threads` | A fifth fewer small queries under a flood |
//! | An adaptive queue timeout | `queue_timeout` | Under overload, every job starts and none ends |
//! | Holding large leases back | `share` | Smaller requests starve a large one |
//! | Letting them pass in between | `share` | One slow reader stops all large requests |
//! | Uploads that grow only if all would fit | `upload` | Uploads wait for each other for ever |
//! | Evicting a stalled upload | `upload` | A silent caller keeps the memory |
//! | Giving freed pages back | `resident` | The process outgrows its budget |

mod budget;
mod cheap;
mod gauge;
mod heavy;
mod queue_timeout;
mod resident;
mod share;
mod supervisor;
#[cfg(test)]
mod tests;
mod threads;
mod upload;
mod worker;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use crate::engine::meter::Stop;
use budget::Budget;
use cheap::CheapLane;
pub use cheap::Tried;
use heavy::HeavyLane;
pub use share::{Buffer, Lease};
pub use upload::{SMALL_BODY, Upload};

pub struct Pool {
    pub cheap: Arc<CheapLane>,
    pub heavy: HeavyLane,
    budget: Arc<Budget>,
    deadline: Duration,
}

/// What work returned, and the memory and the steps that it took.
pub struct Finished<T> {
    pub result: T,
    pub lease: Lease,
    pub steps: usize,
}

/// Why the pool has no result for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the queue is full")]
    QueueFull,
    #[error("the request waited too long for a worker or for memory")]
    WaitedTooLong,
    #[error("the memory for waiting requests is full")]
    BacklogFull,
    #[error("the body stalled while memory was short")]
    Stalled,
    #[error("the request met a bug in the service")]
    Panicked,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

pub struct Load {
    pub waiting: usize,
    pub running: usize,
    pub memory: usize,
}

impl Pool {
    pub fn new(workers: usize, max_queue: usize, bytes: usize, deadline: Duration) -> Self {
        let budget = Arc::new(Budget::new(bytes));
        Self {
            cheap: Arc::new(CheapLane::new(workers, &budget)),
            heavy: HeavyLane::new(workers, max_queue, &budget, deadline),
            budget,
            deadline,
        }
    }

    /// The blocking threads that it uses: two lanes of `workers`, the spare worker, and one
    /// for the job that waits for memory.
    pub fn threads(workers: usize) -> usize {
        2 * workers + 2
    }

    pub fn load(&self) -> Load {
        let (cheap_waiting, cheap_running) = self.cheap.waiting_and_running();
        let shares = self.budget.shares();
        let waiting_for_memory: usize = shares.iter().map(|share| share.waiting.get()).sum();
        Load {
            waiting: cheap_waiting + self.heavy.workers.in_line.get() + waiting_for_memory,
            running: cheap_running + self.heavy.workers.running.get(),
            memory: shares.iter().map(|share| share.used()).sum(),
        }
    }
}

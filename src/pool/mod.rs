//! Runs work on blocking threads, within a queue and a memory budget.
//!
//! Work goes through one of two *lanes*, each with its own workers and its own share of the memory.
//! A small request is first tried in the cheap lane, which stops it if it turns out to need more
//! than a little. The heavy lane takes the rest, so cheap requests never queue behind heavy ones.
//!
//! The caller enforces the deadline. Dropping a future from here withdraws or stops its work.

mod memory;
mod need;
mod queue;
mod resident;
mod run;
#[cfg(test)]
mod tests;
mod upload;
mod waiting;

use std::sync::Arc;
use std::time::Duration;

use crate::context::Context;
use crate::meter::{Meter, Stop};
use memory::Share;
pub use memory::{Buffer, Lease};
use need::Need;
use queue::WorkQueue;
use resident::Resident;
use run::{Grant, Outcome, Ration};
pub use upload::{SMALL_BODY, Upload};

pub const LANES: usize = 2;

/// About half a millisecond.
const CHEAP_STEPS: usize = 50_000;
const CHEAP_BYTES: usize = 1 << 20;

/// The budget's shares, in eighths. Bodies have one of their own, or they could leave no memory to
/// be answered with.
const CHEAP_EIGHTHS: usize = 1;
const BACKLOG_EIGHTHS: usize = 2;
const HEAVY_EIGHTHS: usize = 5;

/// Why the pool has no result for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the queue is full")]
    QueueFull,
    #[error("the memory for waiting requests is full")]
    BacklogFull,
    #[error("the body stalled while memory was short")]
    Stalled,
    #[error("the request met a bug in the service")]
    Panicked,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// What work returned, and the memory that it took.
pub struct Finished<T> {
    pub result: T,
    pub lease: Lease,
}

/// Which try a small request is on in the cheap lane.
#[derive(Clone, Copy)]
pub enum Attempt {
    /// It may be cut short, if the lane is behind.
    First,
    /// It lets newer requests pass, and then gets the lane's whole ration.
    Deferred,
}

/// How work fared that may be cheap.
pub enum Tried<T> {
    Done(Finished<T>),
    /// It was stopped before it had used the cheap lane's ration.
    CutShort,
    Heavy,
}

impl<T> Tried<T> {
    fn of(outcome: Outcome<T>) -> Result<Self, Refusal> {
        match outcome {
            Outcome::Done(finished) => Ok(Self::Done(finished)),
            Outcome::Stopped(cost) => {
                let may_be_cheap = cost.steps <= CHEAP_STEPS && cost.peak_bytes <= CHEAP_BYTES;
                Ok(if may_be_cheap { Self::CutShort } else { Self::Heavy })
            }
            Outcome::Panicked => Err(Refusal::Panicked),
        }
    }
}

pub struct Load {
    pub waiting: usize,
    pub running: usize,
    pub memory: usize,
}

pub struct Pool {
    cheap: Arc<WorkQueue>,
    heavy: Arc<WorkQueue>,
    /// The memory for the bodies of heavy requests, from their arrival until their answer.
    backlog: Arc<Share>,
    resident: Arc<Resident>,
    deadline: Duration,
}

impl Pool {
    pub fn new(workers: usize, max_queue: usize, budget: usize, deadline: Duration) -> Self {
        let resident = Arc::new(Resident::new(budget));
        let heavy_share = Share::new(budget, HEAVY_EIGHTHS);
        let heavy = Ration {
            steps: usize::MAX,
            bytes: heavy_share.size,
            most_that_fits: heavy_share.size,
            resident: Arc::clone(&resident),
        };
        let cheap = Ration { steps: CHEAP_STEPS, bytes: CHEAP_BYTES, ..heavy.clone() };
        let cheap_share = Share::new(budget, CHEAP_EIGHTHS);
        Self {
            // Each connection has one request at a time, and that bounds this queue.
            cheap: WorkQueue::new(workers, usize::MAX, deadline, cheap_share, cheap),
            heavy: WorkQueue::new(workers, max_queue, deadline, heavy_share, heavy),
            backlog: Share::new(budget, BACKLOG_EIGHTHS),
            resident,
            deadline,
        }
    }

    /// Runs work on this thread, for as long as it is cheap.
    pub fn try_here<T>(&self, work: impl FnOnce(Meter) -> T) -> Result<Tried<T>, Refusal> {
        let grant = Grant::of(self.cheap.memory.lease());
        let (outcome, _) = run::supervise(grant, &self.cheap.ration, || true, work);
        Tried::of(outcome)
    }

    /// Runs work on a worker, for as long as it is cheap.
    pub async fn try_cheap<T: Send + 'static>(
        &self,
        context: &Arc<Context>,
        attempt: Attempt,
        work: impl FnOnce(Meter) -> T + Send + 'static,
    ) -> Result<Tried<T>, Refusal> {
        let need = match attempt {
            Attempt::First => Need::Little,
            Attempt::Deferred => Need::Deferred,
        };
        let mut ticket = self.cheap.admit()?;
        Tried::of(ticket.run(context, need, work).await)
    }

    /// Runs work on a body. If the work is refused memory, it waits for it and runs again.
    pub async fn run_heavy<T: Send + 'static>(
        &self,
        context: &Arc<Context>,
        mut body: Buffer,
        work: impl Fn(&[u8], Meter) -> T + Copy + Send + 'static,
    ) -> Result<Finished<T>, Refusal> {
        let mut ticket = self.heavy.admit()?;
        // Small bodies that wait here mustn't crowd cheap requests out of their share.
        if body.lease.is_from(&self.cheap.memory) && self.cheap.memory.is_over_half_full() {
            body.lease = self.backlog.try_lease(body.lease.bytes()).ok_or(Refusal::BacklogFull)?;
        }
        let body = Arc::new(body);
        let mut need = Need::Unknown;
        loop {
            let body = Arc::clone(&body);
            match ticket.run(context, need, move |meter| work(&body.bytes, meter)).await {
                Outcome::Done(finished) => return Ok(finished),
                Outcome::Stopped(cost) => {
                    need = need.after_stop(cost.peak_bytes, self.heavy.memory.size);
                }
                Outcome::Panicked => return Err(Refusal::Panicked),
            }
        }
    }

    pub fn load(&self) -> Load {
        Load {
            waiting: self.cheap.waiting() + self.heavy.waiting(),
            running: self.cheap.running() + self.heavy.running(),
            memory: self.cheap.memory.used() + self.heavy.memory.used() + self.backlog.used(),
        }
    }
}

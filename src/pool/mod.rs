//! Runs work on blocking threads, within a queue and a memory budget.
//!
//! The [`scheduler`] decides, and [`workers`] carries that out with threads and a clock. The caller
//! enforces the deadline: dropping a future from here withdraws or stops its work.

mod lease;
mod resident;
mod run;
mod scheduler;
#[cfg(test)]
mod tests;
mod upload;
mod workers;

use std::sync::Arc;
use std::time::Duration;

use crate::context::Context;
use crate::meter::{Meter, Stop};
pub use lease::{Buffer, Lease};
use run::Outcome;
use scheduler::{Ration, Scheduler, Start};
pub use upload::{SMALL_BODY, Upload};
use workers::Workers;

/// A body up to this long may belong to a short request.
const SHORT_BODY: usize = 1 << 20;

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

pub struct Load {
    pub waiting: usize,
    pub running: usize,
    pub memory: usize,
}

pub struct Pool {
    workers: Arc<Workers>,
    deadline: Duration,
}

impl Pool {
    /// It must be called inside the runtime.
    pub fn new(workers: usize, max_queue: usize, budget: usize, deadline: Duration) -> Self {
        let scheduler = Scheduler::new(workers, max_queue, budget, deadline);
        Self { workers: Workers::new(scheduler, budget), deadline }
    }

    /// The blocking threads that it uses: two lanes of `workers`, and the spare one.
    pub fn threads(workers: usize) -> usize {
        2 * workers + 1
    }

    pub fn load(&self) -> Load {
        self.workers.tell(|scheduler| scheduler.load())
    }

    /// Runs work on this thread. `None` if it isn't cheap.
    pub fn try_here<T>(
        &self,
        context: &Context,
        work: impl FnOnce(Meter) -> T,
    ) -> Result<Option<Finished<T>>, Refusal> {
        let lease = Lease::new(&self.workers, context);
        let start = Start { id: lease.id, ration: Ration::CHEAP, bytes: 0 };
        match run::supervise(&self.workers, &start, context, &false.into(), work) {
            Outcome::Done(result) => Ok(Some(Finished { result, lease })),
            Outcome::Stopped => Ok(None),
            Outcome::Panicked => Err(Refusal::Panicked),
        }
    }

    /// Runs work in the cheap lane, perhaps twice. `None` if it isn't cheap.
    pub async fn try_cheap<T: Send + 'static>(
        &self,
        context: &Arc<Context>,
        work: impl FnMut(Meter) -> T + Send + 'static,
    ) -> Result<Option<Finished<T>>, Refusal> {
        let join = |scheduler: &mut Scheduler, id| {
            scheduler.join_cheap(id);
            Ok(())
        };
        self.workers.run(context, join, work).await
    }

    /// Runs work on a body in the heavy lane, as often as it is stopped.
    pub async fn run_heavy<T: Send + 'static>(
        &self,
        context: &Arc<Context>,
        body: Arc<Buffer>,
        work: impl Fn(&[u8], Meter) -> T + Send + 'static,
    ) -> Result<Finished<T>, Refusal> {
        let (body_id, may_be_short) = (body.lease.id, body.bytes.len() <= SHORT_BODY);
        let join = |scheduler: &mut Scheduler, id| scheduler.join_heavy(id, body_id, may_be_short);
        let finished =
            self.workers.run(context, join, move |meter| work(&body.bytes, meter)).await?;
        // The heavy lane drops no job whose caller is still there.
        finished.ok_or(Refusal::Panicked)
    }
}

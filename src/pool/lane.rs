//! Workers and memory for requests of one weight, and a request's way through them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::memory::{Lease, MemoryPool};
use super::queue::{Ticket, WorkQueue};
use crate::context;
use crate::meter::{Meter, Stop};

/// Why the pool has no result for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the queue is full")]
    QueueFull,
    #[error("no worker came free in time")]
    NoWorkerInTime,
    #[error("the search was stopped after {0:?}")]
    DeadlinePassed(Duration),
    #[error("the request met a bug in the service")]
    Panicked,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

pub(super) struct Lane {
    pub queue: Arc<WorkQueue>,
    pub memory: Arc<MemoryPool>,
    /// From a request's arrival to its answer.
    pub time_limit: Duration,
}

impl Lane {
    /// `lease` covers what the request holds so far.
    pub fn admit(&self, arrived: Instant, lease: Lease) -> Result<Job, Refusal> {
        let ticket = self.queue.admit().ok_or(Refusal::QueueFull)?;
        let memory = Arc::clone(&self.memory);
        let (deadline, time_limit) = (arrived + self.time_limit, self.time_limit);
        Ok(Job { ticket, lease: Some(lease), memory, deadline, time_limit, waited: Duration::ZERO })
    }
}

/// An admitted request. Dropping it stops its work, and gives back its place and its memory.
pub struct Job {
    ticket: Ticket,
    /// The worker has it while there is one.
    lease: Option<Lease>,
    memory: Arc<MemoryPool>,
    deadline: Instant,
    time_limit: Duration,
    waited: Duration,
}

impl Job {
    /// Runs `work` on a worker. The job that comes back covers the memory of the result.
    pub async fn run<T: Send + 'static>(
        mut self,
        work: impl FnOnce(Meter) -> T + Send + 'static,
    ) -> Result<(T, Self), Refusal> {
        let (caller, outcome) = oneshot::channel();
        let (began, submitted) = (Arc::new(OnceLock::new()), Instant::now());
        let (mut lease, memory) = (self.take_lease(), Arc::clone(&self.memory));
        let on_beginning = Arc::clone(&began);
        self.ticket.submit(Box::new(context::carry(move || {
            on_beginning.get_or_init(Instant::now);
            let result = lease.move_to(&memory).map_err(Refusal::from).and_then(|()| {
                let held = lease.bytes();
                let mut supervisor = |bytes| {
                    if caller.is_closed() { Err(Stop::Cancelled) } else { lease.grow_to(bytes) }
                };
                let work = || work(Meter::new(held, &mut supervisor));
                catch_unwind(AssertUnwindSafe(work)).map_err(|_| Refusal::Panicked)
            });
            // If the caller has gone, there is nobody to tell.
            let _ = caller.send(result.map(|result| (result, lease)));
        })));
        let outcome = timeout_at(self.deadline, outcome).await;
        self.waited += began.get().map_or(self.time_limit, |&began| began - submitted);
        let (result, lease) = match outcome {
            Ok(outcome) => outcome.unwrap_or(Err(Refusal::Panicked))?,
            // The search isn't to blame if the queue took much of its time.
            Err(_) if self.waited > self.ticket.long_wait() => return Err(Refusal::NoWorkerInTime),
            Err(_) => return Err(Refusal::DeadlinePassed(self.time_limit)),
        };
        self.lease = Some(lease);
        Ok((result, self))
    }

    /// Ends the job, but keeps its memory for the reply.
    pub fn finish(mut self) -> Lease {
        self.take_lease()
    }

    fn take_lease(&mut self) -> Lease {
        self.lease.take().expect("a job is only handed back with its lease")
    }
}

//! The lane of every request that isn't cheap: who gets a worker, and when.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use super::budget::Budget;
use super::share::Buffer;
use super::supervisor::{Halt, Quota};
use super::upload::{SHORT_BODY, SMALL_BODY};
use super::worker::Worker;
use super::workers::Workers;
use super::{Finished, Refusal};
use crate::engine::meter::Meter;
use crate::service::stopwatch::{Phase, Stopwatch};

/// The queue of heavy jobs, and the workers that run them.
pub struct HeavyLane {
    /// One permit for each job that waits or runs, and for each upload that waits.
    slots: Semaphore,
    pub(super) workers: Arc<Workers>,
    /// One more worker, which only tries jobs that may be short.
    spare: Arc<Semaphore>,
}

impl HeavyLane {
    /// Runs work on a body until it has a result. Work that is stopped runs again from its start.
    pub async fn run<T: Send + 'static>(
        &self,
        stopwatch: &Arc<Stopwatch>,
        body: Buffer,
        work: impl Fn(&[u8], Meter) -> T + Send + Sync + 'static,
    ) -> Result<Finished<T>, Refusal> {
        stopwatch.switch_to(Phase::Waiting);
        let _slot = self.take_a_slot()?;
        let body = self.out_of_the_small_share(body)?;
        let mut may_be_short = body.bytes.len() <= SHORT_BODY;
        let work = Arc::new(move |meter: Meter| work(body.as_ref(), meter));
        let mut lease = self.workers.budget.heavy.lease();
        // The job keeps its place in this line while it is tried on the spare worker.
        let mut line = pin!(self.workers.wait_for_a_worker());
        loop {
            let in_line = self.workers.in_line.count();
            let (permit, quota) = tokio::select! {
                biased;
                permit = &mut line => (permit, Quota::WHOLE),
                permit = self.wait_for_the_spare(), if may_be_short => (permit, Quota::SHORT),
            };
            drop(in_line);
            // A late job would take the worker from one that can still finish.
            if quota == Quota::WHOLE
                && self.workers.queue_timeout.is_over(stopwatch)
                && self.workers.in_line.get() > 0
            {
                return Err(Refusal::WaitedTooLong);
            }

            let halt =
                match Worker::run(&self.workers, permit, quota, lease, stopwatch, &work).await {
                    Ok(finished) => return Ok(finished),
                    Err(halt) => halt,
                };
            stopwatch.count_work_as_waiting();
            lease = self.workers.budget.heavy.lease();
            match halt {
                Halt::OverQuota => may_be_short = false,
                Halt::ShortOf(bytes) => {
                    // It leaves the line, and joins it again with the memory that it is known to need.
                    line.set(self.workers.wait_for_a_worker());
                    lease.grow(bytes).await;
                }
                Halt::Panicked | Halt::Abandoned => return Err(Refusal::Panicked),
            }
        }
    }

    pub(super) fn new(
        workers: usize,
        max_queue: usize,
        budget: &Arc<Budget>,
        deadline: Duration,
    ) -> Self {
        Self {
            slots: Semaphore::new(workers.saturating_add(max_queue).min(Semaphore::MAX_PERMITS)),
            workers: Arc::new(Workers::new(workers, budget, deadline)),
            spare: Arc::new(Semaphore::new(1)),
        }
    }

    pub(super) fn take_a_slot(&self) -> Result<SemaphorePermit<'_>, Refusal> {
        self.slots.try_acquire().map_err(|_| Refusal::QueueFull)
    }

    /// Waits for the spare worker. While no job is long, tries would only add to the work of a long queue.
    async fn wait_for_the_spare(&self) -> OwnedSemaphorePermit {
        let spare = Arc::clone(&self.spare).acquire_owned().await.expect("it is never closed");
        self.workers.long_jobs.wait_for_any().await;
        spare
    }

    /// Moves a small body to the backlog if its own share is over half full. The other half is
    /// for cheap requests.
    fn out_of_the_small_share(&self, mut body: Buffer) -> Result<Buffer, Refusal> {
        let Budget { small, backlog, .. } = &*self.workers.budget;
        if body.bytes.len() <= SMALL_BODY && small.used() > small.size / 2 {
            let length = body.lease.bytes();
            body.lease = backlog.lease();
            if !body.lease.try_grow(length, length) {
                return Err(Refusal::BacklogFull);
            }
        }
        Ok(body)
    }

    /// The permits that are free: slots, workers, the spare worker and the permit to wait for memory.
    #[cfg(test)]
    pub(super) fn free_permits(&self) -> [usize; 4] {
        [&self.slots, &self.workers.permits, &self.spare, &self.workers.memory_wait_permit]
            .map(Semaphore::available_permits)
    }
}

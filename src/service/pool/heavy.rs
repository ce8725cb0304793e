//! The lane of every request that isn't cheap: who gets a worker, and when.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use super::budget::Budget;
use super::gauge::Gauge;
use super::queue_timeout::QueueTimeout;
use super::share::Buffer;
use super::supervisor::{Halt, Quota};
use super::threads::Threads;
use super::upload::{SHORT_BODY, SMALL_BODY};
use super::worker::Worker;
use super::{Finished, Refusal};
use crate::engine::meter::Meter;
use crate::service::http::context::Context;
use crate::service::stopwatch::Phase;

/// Its semaphores are fair: they serve in the order of arrival.
pub struct HeavyLane {
    pub(super) budget: Arc<Budget>,
    /// One for each job that waits or runs, and for each upload that waits.
    slots: Semaphore,
    workers: Arc<Semaphore>,
    /// One more worker, which only tries jobs that may be short.
    spare: Arc<Semaphore>,
    /// Only one job may wait for memory while it holds some, so no two wait for each other.
    pub(super) memory_wait_permit: Semaphore,
    pub(super) threads: Arc<Threads>,
    pub(super) queue_timeout: QueueTimeout,
    pub(super) in_line: Gauge,
    pub(super) running: Gauge,
    pub(super) long_jobs: Gauge,
}

impl HeavyLane {
    /// Runs work on a body until it has a result. Work that is stopped runs again from its start.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        context: &Arc<Context>,
        body: Buffer,
        work: impl Fn(&[u8], Meter) -> T + Send + Sync + 'static,
    ) -> Result<Finished<T>, Refusal> {
        context.stopwatch.switch_to(Phase::Waiting);
        let _slot = self.take_a_slot()?;
        let body = self.out_of_the_cheap_share(body)?;
        let mut may_be_short = body.bytes.len() <= SHORT_BODY;
        let work = Arc::new(move |meter: Meter| work(body.as_ref(), meter));
        let mut lease = self.budget.heavy.lease();
        // The job keeps its place in this line while it is tried on the spare worker.
        let mut line = pin!(self.wait_for_a_worker());
        loop {
            let in_line = self.in_line.count();
            let (permit, quota) = tokio::select! {
                biased;
                permit = &mut line => (permit, Quota::WHOLE),
                permit = self.wait_for_the_spare(), if may_be_short => (permit, Quota::SHORT),
            };
            drop(in_line);
            // A late job would take the worker from one that can still finish.
            if quota == Quota::WHOLE
                && self.queue_timeout.is_over(context)
                && self.in_line.get() > 0
            {
                return Err(Refusal::WaitedTooLong);
            }

            let halt = match Worker::run(self, permit, quota, lease, context, &work).await {
                Ok(finished) => return Ok(finished),
                Err(halt) => halt,
            };
            context.stopwatch.count_work_as_waiting();
            lease = self.budget.heavy.lease();
            match halt {
                Halt::OverQuota => may_be_short = false,
                Halt::ShortOf(bytes) => {
                    // It leaves the line, and joins it again with the memory that it is known to need.
                    line.set(self.wait_for_a_worker());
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
            budget: Arc::clone(budget),
            slots: Semaphore::new(workers.saturating_add(max_queue).min(Semaphore::MAX_PERMITS)),
            workers: Arc::new(Semaphore::new(workers)),
            spare: Arc::new(Semaphore::new(1)),
            memory_wait_permit: Semaphore::new(1),
            threads: Arc::default(),
            queue_timeout: QueueTimeout::new(deadline),
            in_line: Gauge::default(),
            running: Gauge::default(),
            long_jobs: Gauge::default(),
        }
    }

    pub(super) fn take_a_slot(&self) -> Result<SemaphorePermit<'_>, Refusal> {
        self.slots.try_acquire().map_err(|_| Refusal::QueueFull)
    }

    pub(super) async fn wait_for_a_worker(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.workers).acquire_owned().await.expect("it is never closed")
    }

    /// While no job is long, tries would only add to the work of a long queue.
    async fn wait_for_the_spare(&self) -> OwnedSemaphorePermit {
        let spare = Arc::clone(&self.spare).acquire_owned().await.expect("it is never closed");
        self.long_jobs.wait_for_any().await;
        spare
    }

    /// Small bodies that wait here may take half of the cheap share. The rest is for cheap requests.
    fn out_of_the_cheap_share(&self, mut body: Buffer) -> Result<Buffer, Refusal> {
        let Budget { cheap, backlog, .. } = &*self.budget;
        if body.bytes.len() <= SMALL_BODY && cheap.used() > cheap.size / 2 {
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
        [&self.slots, &self.workers, &self.spare, &self.memory_wait_permit]
            .map(Semaphore::available_permits)
    }
}

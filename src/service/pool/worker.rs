//! One run of a heavy job, on a blocking thread.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::Finished;
use super::gauge::Counted;
use super::share::Lease;
use super::supervisor::{Halt, Lane, Quota, STEPS_IN_A_MILLISECOND, supervise};
use super::workers::Workers;
use crate::engine::meter::Meter;
use crate::service::stopwatch::{Phase, Stopwatch};

/// The steps after which a job is *long*.
pub(super) const LONG_STEPS: usize = 100 * STEPS_IN_A_MILLISECOND;

/// The supervision of one run, and the way back to its caller.
pub(super) struct Worker<T> {
    workers: Arc<Workers>,
    stopwatch: Arc<Stopwatch>,
    /// The way back to the caller. It is closed when the caller leaves, or its deadline passes.
    caller: oneshot::Sender<Result<Finished<T>, Halt>>,
    /// The permit of its worker. It is `None` while the job waits for memory.
    at_work: Option<(Counted, OwnedSemaphorePermit)>,
    as_long: Option<Counted>,
}

impl<T: Send + 'static> Worker<T> {
    pub async fn run(
        workers: &Arc<Workers>,
        permit: OwnedSemaphorePermit,
        quota: Quota,
        lease: Lease,
        stopwatch: &Arc<Stopwatch>,
        work: &Arc<impl Fn(Meter) -> T + Send + Sync + 'static>,
    ) -> Result<Finished<T>, Halt> {
        stopwatch.switch_to(Phase::Working);
        let (caller, outcome) = oneshot::channel();
        let at_work = Some((workers.running.count(), permit));
        let threads = &workers.threads;
        let (workers, work) = (Arc::clone(workers), Arc::clone(work));
        let mut worker = Self {
            workers: Arc::clone(&workers),
            stopwatch: Arc::clone(stopwatch),
            caller,
            at_work,
            as_long: None,
        };
        threads.run(Box::new(move || {
            let outcome =
                supervise(&workers.budget, quota, lease, &mut worker, move |meter| work(meter));
            match outcome {
                _ if quota != Quota::WHOLE => {}
                Ok(_) => workers.queue_timeout.note_an_answer(),
                Err(Halt::Abandoned) => workers.queue_timeout.note_a_miss(&worker.stopwatch),
                Err(_) => {}
            }
            Box::new(move || {
                // The worker is free before the caller hears, so the caller's next request finds it.
                worker.leave();
                _ = worker.caller.send(outcome);
            })
        }));
        outcome.await.unwrap_or(Err(Halt::Panicked))
    }
}

impl<T> Worker<T> {
    fn leave(&mut self) {
        (self.as_long, self.at_work) = (None, None);
    }
}

impl<T> Lane for Worker<T> {
    fn goes_on(&mut self, steps: usize) -> Result<(), Halt> {
        if steps >= LONG_STEPS {
            self.as_long.get_or_insert_with(|| self.workers.long_jobs.count());
        }
        if self.caller.is_closed() { Err(Halt::Abandoned) } else { Ok(()) }
    }

    /// Waits for memory, if the job is long and the permit for that is free. The job keeps its work
    /// and its memory. It gives up its worker, since a job in the queue may hold the memory.
    fn wait_for(&mut self, bytes: usize, lease: &mut Lease) -> Result<(), Halt> {
        let workers = Arc::clone(&self.workers);
        let wait_permit =
            self.as_long.as_ref().and_then(|_| workers.memory_wait_permit.try_acquire().ok());
        let _wait_permit = wait_permit.ok_or(Halt::ShortOf(bytes))?;
        self.leave();
        self.stopwatch.switch_to(Phase::Waiting);
        let wait = async {
            lease.grow(bytes).await;
            let _counted = workers.in_line.count();
            workers.wait_for_a_worker().await
        };
        let permit = Handle::current().block_on(async {
            tokio::select! {
                permit = wait => Ok(permit),
                () = self.caller.closed() => Err(Halt::Abandoned),
            }
        })?;
        self.stopwatch.switch_to(Phase::Working);
        self.at_work = Some((workers.running.count(), permit));
        self.goes_on(LONG_STEPS)
    }
}

//! One run of a heavy job, on a blocking thread.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::Finished;
use super::gauge::Counted;
use super::heavy::HeavyLane;
use super::share::Lease;
use super::supervisor::{Halt, Lane, Quota, STEPS_IN_A_MILLISECOND, supervise};
use crate::engine::meter::Meter;
use crate::service::http::context::{CURRENT, Context};
use crate::service::stopwatch::Phase;

/// A job is *long* once it has taken so many steps.
pub(super) const LONG_STEPS: usize = 100 * STEPS_IN_A_MILLISECOND;

pub(super) struct Worker<T> {
    lane: Arc<HeavyLane>,
    context: Arc<Context>,
    /// It is closed when the caller leaves, or its deadline passes.
    caller: oneshot::Sender<Result<Finished<T>, Halt>>,
    /// The permit of its worker. It is `None` while the job waits for memory.
    at_work: Option<(Counted, OwnedSemaphorePermit)>,
    as_long: Option<Counted>,
}

impl<T: Send + 'static> Worker<T> {
    pub async fn run(
        lane: &Arc<HeavyLane>,
        permit: OwnedSemaphorePermit,
        quota: Quota,
        lease: Lease,
        context: &Arc<Context>,
        work: &Arc<impl Fn(Meter) -> T + Send + Sync + 'static>,
    ) -> Result<Finished<T>, Halt> {
        context.stopwatch.switch_to(Phase::Working);
        let (caller, outcome) = oneshot::channel();
        let at_work = Some((lane.running.count(), permit));
        let threads = &lane.threads;
        let (lane, context, work) = (Arc::clone(lane), Arc::clone(context), Arc::clone(work));
        let mut worker = Self {
            lane: Arc::clone(&lane),
            context: Arc::clone(&context),
            caller,
            at_work,
            as_long: None,
        };
        threads.run(Box::new(move || {
            let run =
                || supervise(&lane.budget, quota, lease, &mut worker, move |meter| work(meter));
            let outcome = CURRENT.sync_scope(context, run);
            match outcome {
                _ if quota != Quota::WHOLE => {}
                Ok(_) => lane.queue_timeout.note_an_answer(),
                Err(Halt::Abandoned) => lane.queue_timeout.note_a_miss(&worker.context),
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
            self.as_long.get_or_insert_with(|| self.lane.long_jobs.count());
        }
        if self.caller.is_closed() { Err(Halt::Abandoned) } else { Ok(()) }
    }

    /// A long job keeps its work and its memory, if the permit to wait for memory is free. It lets another job have
    /// its worker meanwhile, since that job may hold the memory.
    fn wait_for(&mut self, bytes: usize, lease: &mut Lease) -> Result<(), Halt> {
        let lane = Arc::clone(&self.lane);
        let wait_permit =
            self.as_long.as_ref().and_then(|_| lane.memory_wait_permit.try_acquire().ok());
        let _wait_permit = wait_permit.ok_or(Halt::ShortOf(bytes))?;
        self.leave();
        self.context.stopwatch.switch_to(Phase::Waiting);
        let wait = async {
            lease.grow(bytes).await;
            let _counted = lane.in_line.count();
            lane.wait_for_a_worker().await
        };
        let permit = Handle::current().block_on(async {
            tokio::select! {
                permit = wait => Ok(permit),
                () = self.caller.closed() => Err(Halt::Abandoned),
            }
        })?;
        self.context.stopwatch.switch_to(Phase::Working);
        self.at_work = Some((lane.running.count(), permit));
        self.goes_on(LONG_STEPS)
    }
}

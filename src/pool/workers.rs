//! Carries out the scheduler's orders, with blocking threads, a lock and a clock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use hashbrown::HashMap;
use tokio::runtime::Handle;
use tokio::sync::{Notify, oneshot};
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::Instant;

use super::resident::Resident;
use super::run::{self, Outcome};
use super::scheduler::{Ending, Id, Lane, Order, Scheduler, Start, Store};
use super::{Finished, Lease, Refusal};
use crate::context::{CURRENT, Context};
use crate::meter::Meter;
use crate::stopwatch::Phase;

const NO_PANIC: &str = "no work runs under the lock";

pub(super) struct Workers {
    pub budget: usize,
    pub resident: Resident,
    /// It is told whenever an upload begins to wait.
    pub upload_waits: Notify,
    /// It is told whenever a paused job may go on, or must stop.
    unpaused: Condvar,
    state: Mutex<State>,
    runtime: Handle,
    began: Instant,
    ids: AtomicU64,
}

struct State {
    scheduler: Scheduler,
    queued: HashMap<Id, Box<dyn Job>>,
    /// Each flag stops its job when it is set.
    running: HashMap<Id, Arc<AtomicBool>>,
    uploads: HashMap<Id, oneshot::Sender<()>>,
    /// For each lane, the workers that are starting, or are between two jobs.
    idle: [usize; Lane::ALL.len()],
    paused: usize,
}

impl Workers {
    pub fn new(scheduler: Scheduler, budget: usize) -> Arc<Self> {
        let state = State {
            scheduler,
            queued: HashMap::new(),
            running: HashMap::new(),
            uploads: HashMap::new(),
            idle: [0; _],
            paused: 0,
        };
        Arc::new(Self {
            budget,
            resident: Resident::new(budget),
            upload_waits: Notify::new(),
            unpaused: Condvar::new(),
            state: Mutex::new(state),
            runtime: Handle::current(),
            began: Instant::now(),
            ids: AtomicU64::new(0),
        })
    }

    pub fn new_id(&self, context: &Context) -> Id {
        Id { arrived: context.arrived - self.began, number: self.ids.fetch_add(1, Relaxed) }
    }

    /// Tells the scheduler of an event.
    pub fn tell<T>(self: &Arc<Self>, event: impl FnOnce(&mut Scheduler) -> T) -> T {
        self.change(|state| event(&mut state.scheduler))
    }

    /// Has a job `join` a lane, and waits for its result. `None` if the lane drops it.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        context: &Arc<Context>,
        join: impl FnOnce(&mut Scheduler, Id) -> Result<(), Refusal>,
        work: impl FnMut(Meter) -> T + Send + 'static,
    ) -> Result<Option<Finished<T>>, Refusal> {
        context.stopwatch.switch_to(Phase::Waiting);
        let lease = Lease::new(self, context);
        let (caller, result) = oneshot::channel();
        // A job that is refused stays here, so that it is dropped outside the lock.
        let mut job = Some(Box::new(TypedJob { context: Arc::clone(context), work, caller }));
        self.change(|state| {
            join(&mut state.scheduler, lease.id)?;
            state.queued.extend(job.take().map(|job| (lease.id, job as Box<dyn Job>)));
            Ok::<_, Refusal>(())
        })?;
        let Ok(result) = result.await else { return Ok(None) };
        Ok(Some(Finished { result: result?, lease }))
    }

    /// `None` if the upload holds `length` bytes now. Otherwise it must wait, and then has its
    /// `full` length.
    pub fn upload(
        self: &Arc<Self>,
        id: Id,
        store: Store,
        length: usize,
        full: usize,
    ) -> Result<Option<oneshot::Receiver<()>>, Refusal> {
        self.change(|state| {
            if state.scheduler.try_upload(id, store, length, full) {
                return Ok(None);
            }
            state.scheduler.wait_to_upload(id, store, full)?;
            let (admit, admitted) = oneshot::channel();
            state.uploads.insert(id, admit);
            self.upload_waits.notify_waiters();
            Ok(Some(admitted))
        })
    }

    /// Blocks a heavy job's thread, until the job has its memory or is stopped.
    pub fn wait_while_paused(&self, id: Id) {
        let mut state = self.lock();
        state.paused += 1;
        let is_paused = |state: &mut State| state.scheduler.is_paused(id);
        self.unpaused.wait_while(state, is_paused).expect(NO_PANIC).paused -= 1;
    }

    pub fn leave(self: &Arc<Self>, id: Id) {
        // The job is dropped outside the lock, since its body has a lease of its own.
        let _withdrawn = self.change(|state| {
            state.scheduler.leave(id);
            state.uploads.remove(&id);
            state.queued.remove(&id)
        });
    }

    /// Every event goes through here, so that no order is missed.
    fn change<T>(self: &Arc<Self>, event: impl FnOnce(&mut State) -> T) -> T {
        let now = self.began.elapsed();
        let mut guard = self.lock();
        let state = &mut *guard;
        state.scheduler.now = now;
        let result = event(state);

        let mut is_called = [false; Lane::ALL.len()];
        let may_unpause = state.paused > 0;
        for order in state.scheduler.orders.drain(..) {
            match order {
                Order::Call(lane) if state.idle[lane as usize] == 0 => {
                    state.idle[lane as usize] = 1;
                    is_called[lane as usize] = true;
                }
                Order::Stop(id) => state.running[&id].store(true, Relaxed),
                Order::Admit(id) => _ = state.uploads.remove(&id).map(|admit| admit.send(())),
                Order::Call(_) | Order::Resume(_) => {}
            }
            if may_unpause && matches!(order, Order::Stop(_) | Order::Resume(_)) {
                self.unpaused.notify_all();
            }
        }
        drop(guard);
        for lane in Lane::ALL.into_iter().filter(|&lane| is_called[lane as usize]) {
            self.call(lane);
        }
        result
    }

    fn call(self: &Arc<Self>, lane: Lane) {
        let workers = Arc::clone(self);
        self.runtime.spawn(async move {
            // Waking a thread costs more than a small search. So requests that have already arrived
            // get to join the queue first, and the worker stays until the queue is empty.
            yield_now().await;
            spawn_blocking(move || workers.work(lane));
        });
    }

    fn work(self: &Arc<Self>, lane: Lane) {
        let must_stop = Arc::new(AtomicBool::new(false));
        let take_a_job = |state: &mut State| {
            state.idle[lane as usize] -= 1;
            let start = state.scheduler.start(lane)?;
            must_stop.store(false, Relaxed);
            state.running.insert(start.id, Arc::clone(&must_stop));
            Some((state.queued.remove(&start.id).expect("a job that starts was queued"), start))
        };
        while let Some((job, start)) = self.change(take_a_job) {
            job.run(self, &start, &must_stop);
        }
    }

    /// Ends a run. It takes the `job` if that will run again.
    fn end(self: &Arc<Self>, start: &Start, job: &mut Option<Box<dyn Job>>) {
        let Start { id, ration, .. } = *start;
        self.change(|state| {
            state.running.remove(&id);
            state.idle[ration.lane as usize] += 1;
            if state.scheduler.end(id, ration.lane, job.is_none()) == Ending::Queued {
                state.queued.extend(job.take().map(|job| (id, job)));
            }
        });
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(NO_PANIC)
    }
}

/// Work of any type, as the queue holds it.
trait Job: Send {
    fn run(self: Box<Self>, workers: &Arc<Workers>, start: &Start, must_stop: &AtomicBool);
}

struct TypedJob<W, T> {
    context: Arc<Context>,
    work: W,
    caller: oneshot::Sender<Result<T, Refusal>>,
}

impl<W: FnMut(Meter) -> T + Send + 'static, T: Send + 'static> Job for TypedJob<W, T> {
    fn run(mut self: Box<Self>, workers: &Arc<Workers>, start: &Start, must_stop: &AtomicBool) {
        let Self { context, work, caller } = &mut *self;
        context.stopwatch.switch_to(Phase::Working);
        let supervise = || run::supervise(workers, start, context, must_stop, work);
        let result = match CURRENT.sync_scope(Arc::clone(context), supervise) {
            Outcome::Done(result) => Ok(result),
            Outcome::Panicked => Err(Refusal::Panicked),
            Outcome::Stopped => {
                // Work that the deadline has stopped is not lost to the service's own choice.
                if !caller.is_closed() {
                    context.stopwatch.count_work_as_waiting();
                }
                return workers.end(start, &mut Some(self));
            }
        };
        // The worker is free before the caller hears, so the caller's next request finds a place.
        workers.end(start, &mut None);
        _ = self.caller.send(result);
    }
}

//! The lane in which small requests are tried first. Its jobs never wait for memory, or run long.
//!
//! Even tries add up when hundreds of heavy requests come at once. So a lane that is behind gives
//! each job only a brief try at first, and *defers* those that need more.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::Instant;

use super::budget::Budget;
use super::share::{Buffer, Share};
use super::supervisor::{Halt, Lane, Quota, supervise};
use super::{Finished, Refusal};
use crate::engine::meter::Meter;

/// A request that is this old when its turn comes shows that the lane is behind.
pub(super) const BEHIND: Duration = Duration::from_millis(2);

type CheapJob = Box<dyn FnOnce(&CheapLane) + Send>;

pub struct CheapLane {
    workers: usize,
    budget: Arc<Budget>,
    state: Mutex<Queues>,
}

/// The jobs that wait. Each connection has one request at a time, and that bounds them.
#[derive(Default)]
struct Queues {
    fresh: VecDeque<CheapJob>,
    deferred: VecDeque<CheapJob>,
    running: usize,
    /// Whether a worker is on its way.
    is_called: bool,
}

/// The supervision of a cheap run. It is soon over, so it is never stopped for its caller.
struct Unwatched;

impl Lane for Unwatched {}

/// How a try in the cheap lane ended.
pub enum Tried<T> {
    Finished(Finished<T>),
    /// The request isn't cheap, or its memory isn't free. This is its body.
    NotCheap(Buffer),
}

impl CheapLane {
    /// Runs `check` on this thread, so that a mistake takes no worker, and then `work` on a worker.
    ///
    /// `work` gets what `check` has read from the body. It gets `None` if `check` leaves the reading
    /// to the worker, or if there is no memory for what it reads to wait in.
    pub async fn try_run<C: Send + 'static, T: Send + 'static, E: From<Refusal>>(
        self: &Arc<Self>,
        arrived: Instant,
        mut body: Buffer,
        check: impl Fn(&[u8], Meter) -> Result<Option<C>, E>,
        work: impl Fn(&[u8], Option<C>, Meter) -> T + Clone + Send + 'static,
    ) -> Result<Tried<T>, E> {
        let mut is_deferred = false;
        loop {
            // A run uses the checked request up, so a second one checks it again.
            let check = |meter: Meter| check(body.as_ref(), meter);
            let (request, _memory) = match self.run(Quota::CHEAP, &self.budget.small, check) {
                Ok(checked) => (checked.result?, Some(checked.lease)),
                Err(Halt::ShortOf(_)) => (None, None),
                Err(halt) => return not_cheap(halt, body),
            };
            let (caller, receiver) = oneshot::channel();
            let work = work.clone();
            let job = move |lane: &Self| {
                let is_brief = !is_deferred && arrived.elapsed() > BEHIND;
                let quota = if is_brief { Quota::BRIEF } else { Quota::CHEAP };
                if !caller.is_closed() {
                    let work = |meter: Meter| work(body.as_ref(), request, meter);
                    let outcome = lane.run(quota, &lane.budget.cheap, work);
                    _ = caller.send((body, is_brief, outcome));
                }
            };
            self.push(Box::new(job), is_deferred);
            let (same_body, is_brief, outcome) = receiver.await.map_err(|_| Refusal::Panicked)?;
            body = same_body;
            match outcome {
                Ok(finished) => return Ok(Tried::Finished(finished)),
                Err(Halt::OverQuota) if is_brief => is_deferred = true,
                Err(halt) => return not_cheap(halt, body),
            }
        }
    }

    pub(super) fn new(workers: usize, budget: &Arc<Budget>) -> Self {
        Self { workers, budget: Arc::clone(budget), state: Mutex::default() }
    }

    pub(super) fn waiting_and_running(&self) -> (usize, usize) {
        let state = self.state();
        (state.fresh.len() + state.deferred.len(), state.running)
    }

    fn run<T>(
        &self,
        quota: Quota,
        share: &Arc<Share>,
        work: impl FnOnce(Meter) -> T,
    ) -> Result<Finished<T>, Halt> {
        supervise(&self.budget, quota, share.lease(), &mut Unwatched, work)
    }

    fn push(self: &Arc<Self>, job: CheapJob, is_deferred: bool) {
        let mut state = self.state();
        if is_deferred { &mut state.deferred } else { &mut state.fresh }.push_back(job);
        if state.is_called || state.running == self.workers {
            return;
        }
        state.is_called = true;
        drop(state);
        let lane = Arc::clone(self);
        tokio::spawn(async move {
            // Waking a thread costs more than a small search. So requests that have already arrived
            // get to join the queue first, and the worker stays until the queues are empty.
            yield_now().await;
            spawn_blocking(move || lane.drain());
        });
    }

    /// Runs jobs until the queues are empty. Each round has all the fresh jobs and one deferred
    /// job, so neither kind starves the other.
    fn drain(&self) {
        let mut round = VecDeque::new();
        let mut state = self.state();
        state.is_called = false;
        state.running += 1;
        while !(state.fresh.is_empty() && state.deferred.is_empty()) {
            std::mem::swap(&mut round, &mut state.fresh);
            round.extend(state.deferred.pop_front());
            drop(state);
            round.drain(..).for_each(|job| job(self));
            state = self.state();
        }
        state.running -= 1;
    }

    fn state(&self) -> MutexGuard<'_, Queues> {
        self.state.lock().expect("no job runs under the lock")
    }
}

fn not_cheap<T, E: From<Refusal>>(halt: Halt, body: Buffer) -> Result<Tried<T>, E> {
    match halt {
        Halt::Panicked => Err(Refusal::Panicked.into()),
        _ => Ok(Tried::NotCheap(body)),
    }
}

//! A lane's bounded queue, and the blocking workers that drain it.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::Instant;

use super::Refusal;
use super::memory::Share;
use super::need::Need;
use super::run::{self, Cost, Grant, Outcome, Ration};
use super::waiting::{Place, Start, WaitingJobs};
use crate::context::{CURRENT, Context};
use crate::meter::Meter;
use crate::stopwatch::Phase;

/// While the next job waits for memory, one worker looks this often whether there is enough.
const MEMORY_POLL: Duration = Duration::from_millis(2);

/// It catches its own panics.
type Task = Box<dyn FnOnce(Grant, &Ration) -> Report + Send>;

struct Report {
    cost: Cost,
    /// Whether its caller was still there at the end.
    was_in_time: bool,
}

pub(super) struct WorkQueue {
    pub memory: Arc<Share>,
    pub ration: Ration,
    max_workers: usize,
    max_tickets: usize,
    state: Mutex<State>,
}

struct State {
    waiting: WaitingJobs<Task>,
    tickets: usize,
    /// Workers that are starting, or looking for a job.
    idle: usize,
    running: usize,
}

impl WorkQueue {
    pub fn new(
        max_workers: usize,
        max_waiting: usize,
        time_limit: Duration,
        memory: Arc<Share>,
        ration: Ration,
    ) -> Arc<Self> {
        let max_tickets = max_workers.saturating_add(max_waiting);
        let state =
            State { waiting: WaitingJobs::new(time_limit), tickets: 0, idle: 0, running: 0 };
        Arc::new(Self { memory, ration, max_workers, max_tickets, state: Mutex::new(state) })
    }

    pub fn admit(self: &Arc<Self>) -> Result<Ticket<'_>, Refusal> {
        let mut state = self.state();
        if state.tickets == self.max_tickets {
            return Err(Refusal::QueueFull);
        }
        state.tickets += 1;
        Ok(Ticket { queue: self, place: None })
    }

    pub fn running(&self) -> usize {
        self.state().running
    }

    pub fn waiting(&self) -> usize {
        self.state().waiting.len()
    }

    /// Unlocks the state, and starts a worker if a waiting job has none.
    fn call_worker(self: &Arc<Self>, mut state: MutexGuard<State>) {
        if state.waiting.len() <= state.idle || state.idle + state.running == self.max_workers {
            return;
        }
        state.idle += 1;
        drop(state);
        let queue = Arc::clone(self);
        tokio::spawn(async move {
            // Waking a thread costs more than a small search. So requests that have already arrived
            // get to join the queue first, and the worker stays until the queue is empty.
            yield_now().await;
            spawn_blocking(move || queue.work());
        });
    }

    fn work(self: Arc<Self>) {
        let mut state = self.state();
        loop {
            let is_any_running = state.running > 0;
            match state.waiting.take_next(&self.memory, is_any_running) {
                Some(Start { task, grant, waited }) => {
                    state.idle -= 1;
                    state.running += 1;
                    self.call_worker(state);
                    let Report { cost, was_in_time } = task(grant, &self.ration);
                    state = self.state();
                    state.running -= 1;
                    state.idle += 1;
                    state.waiting.note_run(cost, waited, was_in_time);
                }
                None if state.waiting.len() > 0 && state.idle == 1 => {
                    drop(state);
                    std::thread::sleep(MEMORY_POLL);
                    state = self.state();
                }
                None => {
                    state.idle -= 1;
                    return;
                }
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no task runs under the lock")
    }
}

/// A request's right to wait and to run. Dropping it withdraws a job that is still waiting.
pub(super) struct Ticket<'a> {
    queue: &'a Arc<WorkQueue>,
    place: Option<Place>,
}

impl Ticket<'_> {
    /// Runs `work` once, on a worker. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        &mut self,
        context: &Arc<Context>,
        need: Need,
        work: impl FnOnce(Meter) -> T + Send + 'static,
    ) -> Outcome<T> {
        context.stopwatch.switch_to(Phase::Waiting);
        let arrived = context.arrived;
        let context = Arc::clone(context);
        let (caller, outcome) = oneshot::channel();
        let task = move |grant, ration: &Ration| {
            context.stopwatch.switch_to(Phase::Working);
            let supervise = || run::supervise(grant, ration, || !caller.is_closed(), work);
            let (outcome, cost) = CURRENT.sync_scope(context, supervise);
            Report { cost, was_in_time: caller.send(outcome).is_ok() }
        };
        self.submit(Box::new(task), need, arrived);
        let outcome = outcome.await.unwrap_or(Outcome::Panicked);
        self.place = None;
        outcome
    }

    fn submit(&mut self, task: Task, need: Need, arrived: Instant) {
        let mut state = self.queue.state();
        self.place = Some(state.waiting.add(task, need, arrived));
        self.queue.call_worker(state);
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut state = self.queue.state();
        state.tickets -= 1;
        let withdrawn = self.place.and_then(|place| state.waiting.withdraw(place));
        // Freeing a large body takes too long to do under the lock.
        drop(state);
        drop(withdrawn);
    }
}

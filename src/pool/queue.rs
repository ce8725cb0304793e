//! A bounded queue, and the blocking workers that drain it.
//!
//! First come, first served collapses under overload: once the wait nears the deadline, every task
//! starts and none finishes. So when the oldest has waited long, the newest goes first.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::Instant;

/// A task catches its own panics.
type Task = Box<dyn FnOnce() + Send>;

pub(super) struct WorkQueue {
    max_workers: usize,
    max_tickets: usize,
    long_wait: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    workers: usize,
    /// Any task can be withdrawn, so they are kept by key.
    waiting: BTreeMap<(Turn, u64), (Instant, Task)>,
    tickets_held: usize,
    tickets_issued: u64,
}

/// A request that has had a worker goes ahead of new ones, so that its work isn't wasted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Again,
    First,
}

impl WorkQueue {
    pub fn new(max_workers: usize, max_waiting: usize, long_wait: Duration) -> Arc<Self> {
        let max_tickets = max_workers.saturating_add(max_waiting);
        Arc::new(Self { max_workers, max_tickets, long_wait, state: Mutex::default() })
    }

    /// `None` if the queue is full.
    pub fn admit(self: &Arc<Self>) -> Option<Ticket> {
        let mut state = self.state();
        (state.tickets_held < self.max_tickets).then(|| {
            state.tickets_held += 1;
            state.tickets_issued += 1;
            Ticket { queue: Arc::clone(self), number: state.tickets_issued, turn: None }
        })
    }

    pub fn workers(&self) -> usize {
        self.state().workers
    }

    pub fn waiting(&self) -> usize {
        self.state().waiting.len()
    }

    /// Waking a thread costs more than a small search. So requests that have already arrived get
    /// to join the queue first, and the worker stays until it is empty.
    async fn start_worker(self: Arc<Self>, first: Task) {
        tokio::task::yield_now().await;
        tokio::task::spawn_blocking(move || {
            first();
            while let Some(task) = self.next_or_retire() {
                task();
            }
        });
    }

    fn next_or_retire(&self) -> Option<Task> {
        let mut state = self.state();
        let next = match state.waiting.first_key_value() {
            Some(((Turn::First, _), (since, _))) if since.elapsed() > self.long_wait => {
                state.waiting.pop_last()
            }
            _ => state.waiting.pop_first(),
        };
        state.workers -= usize::from(next.is_none());
        next.map(|(_, (_, task))| task)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no task runs under the lock")
    }
}

/// A request's place, waiting or at work. Dropping it withdraws its task, so a hang-up frees both.
pub(super) struct Ticket {
    queue: Arc<WorkQueue>,
    number: u64,
    /// That of its last task.
    turn: Option<Turn>,
}

impl Ticket {
    pub fn long_wait(&self) -> Duration {
        self.queue.long_wait
    }

    pub fn submit(&mut self, task: Task) {
        let turn = *self.turn.insert(if self.turn.is_some() { Turn::Again } else { Turn::First });
        let mut state = self.queue.state();
        if state.workers < self.queue.max_workers {
            state.workers += 1;
            drop(state);
            tokio::spawn(Arc::clone(&self.queue).start_worker(task));
        } else {
            state.waiting.insert((turn, self.number), (Instant::now(), task));
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut state = self.queue.state();
        state.tickets_held -= 1;
        let withdrawn = self.turn.and_then(|turn| state.waiting.remove(&(turn, self.number)));
        // Freeing a large body takes too long to do under the lock.
        drop(state);
        drop(withdrawn);
    }
}

//! A bounded queue, and the blocking workers that drain it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::Refusal;

/// A job catches its own panics.
type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Lane {
    max_workers: usize,
    max_waiting: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    workers: usize,
    /// By ticket number: first come, first served, and any can be withdrawn.
    waiting: BTreeMap<u64, Job>,
    tickets_issued: u64,
}

impl Lane {
    pub fn new(max_workers: usize, max_waiting: usize) -> Arc<Self> {
        Arc::new(Self { max_workers, max_waiting, state: Mutex::default() })
    }

    pub fn submit(self: &Arc<Self>, job: Job) -> Result<Ticket<'_>, Refusal> {
        let mut state = self.state();
        state.tickets_issued += 1;
        let number = state.tickets_issued;
        if state.workers < self.max_workers {
            state.workers += 1;
            drop(state);
            tokio::spawn(Arc::clone(self).start_worker(job));
        } else if state.waiting.len() < self.max_waiting {
            state.waiting.insert(number, job);
        } else {
            return Err(Refusal::QueueFull);
        }
        Ok(Ticket { lane: self, number })
    }

    pub fn workers(&self) -> usize {
        self.state().workers
    }

    pub fn waiting(&self) -> usize {
        self.state().waiting.len()
    }

    /// Waking a thread costs more than a small search. So requests that have already arrived get
    /// to join the queue first, and the worker stays until it is empty.
    async fn start_worker(self: Arc<Self>, first: Job) {
        tokio::task::yield_now().await;
        tokio::task::spawn_blocking(move || {
            first();
            while let Some(job) = self.next_or_retire() {
                job();
            }
        });
    }

    fn next_or_retire(&self) -> Option<Job> {
        let mut state = self.state();
        let next = state.waiting.pop_first();
        state.workers -= usize::from(next.is_none());
        next.map(|(_, job)| job)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job runs under the lock")
    }
}

/// A job's place in the queue. Dropping it withdraws the job, so a hang-up frees the place.
pub(super) struct Ticket<'a> {
    lane: &'a Lane,
    number: u64,
}

impl Ticket<'_> {
    /// Whether the job was still waiting.
    pub fn withdraw(&self) -> bool {
        let job = self.lane.state().waiting.remove(&self.number);
        job.is_some()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.withdraw();
    }
}

//! The heavy lane's jobs: which starts, which waits for memory, and which gives way.
//!
//! Nothing is guessed. A job starts with no memory, and asks for more as it goes. If there is none:
//!
//! - A long job *pauses*. It keeps its worker, its memory and its work.
//! - Any other job goes back to the queue, and starts again when what it asked for is free.
//! - The oldest job that waits for memory has a *claim*. Younger jobs must leave room for it, and
//!   are stopped if that frees enough. So the oldest always gets on, and there is no deadlock.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::time::Duration;

use super::patience::{Patience, in_order};
use super::share::Share;
use super::{Ending, Id, Order, Time};

pub struct HeavyLane {
    workers: usize,
    pub share: Share,
    pub patience: Patience,
    queued: BTreeMap<Id, Job>,
    /// Each of these has a worker.
    started: BTreeMap<Id, Started>,
    /// The job that the spare worker has taken from the queue. It is `None` if it was abandoned.
    tried: Option<(Id, Option<Job>)>,
}

#[derive(Clone, Copy)]
struct Job {
    /// The most memory that it has asked for.
    need: usize,
    /// Whether the spare worker should try it.
    may_be_short: bool,
}

struct Started {
    job: Job,
    state: State,
    waited: Duration,
    is_long: bool,
    is_abandoned: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Paused,
    Stopping,
}

/// The memory that is kept for the oldest job that waits for some.
struct Claim {
    id: Id,
    /// How much more it needs.
    lack: usize,
    /// Whether stopping younger jobs would free enough. If not, it waits for older ones to end, or
    /// for replies to be read.
    is_within_reach: bool,
    /// How much more the younger jobs may take.
    left_over: usize,
}

/// What the scheduler is told.
impl HeavyLane {
    pub fn new(workers: usize, bytes: usize, deadline: Duration) -> Self {
        Self {
            workers,
            share: Share::new(bytes),
            patience: Patience::new(deadline),
            queued: BTreeMap::new(),
            started: BTreeMap::new(),
            tried: None,
        }
    }

    pub fn waiting(&self) -> usize {
        self.queued.len()
    }

    pub fn running(&self) -> usize {
        self.started.len() + usize::from(self.tried.is_some())
    }

    /// Those of the running jobs that wait for memory.
    pub fn pausing(&self) -> usize {
        self.paused().count()
    }

    pub fn is_paused(&self, id: Id) -> bool {
        self.started.get(&id).is_some_and(|started| started.state == State::Paused)
    }

    pub fn join(&mut self, id: Id, may_be_short: bool) {
        self.queued.insert(id, Job { need: 0, may_be_short });
    }

    /// The job that a free worker should take.
    pub fn next(&self, now: Time) -> Option<Id> {
        if self.started.len() == self.workers {
            return None;
        }
        let claim = self.claim(now);
        let mut queue = in_order(&self.queued, self.patience.oldest_in_time(now));
        queue.find(|&(&id, job)| job.need <= self.room_for(id, claim.as_ref())).map(|(&id, _)| id)
    }

    /// Returns the job, and the memory that it starts with.
    pub fn start(&mut self, now: Time) -> Option<(Id, usize)> {
        let (id, job) = self.queued.remove_entry(&self.next(now)?)?;
        self.share.set(id, job.need);
        let waited = now.saturating_sub(id.arrived);
        let state = State::Running;
        self.started
            .insert(id, Started { job, state, waited, is_long: false, is_abandoned: false });
        Some((id, job.need))
    }

    /// The job that the spare worker should take. Trying jobs while none is long would only add to
    /// the work of a long queue.
    pub fn next_to_try(&self, now: Time) -> Option<Id> {
        if self.tried.is_some() || !self.started.values().any(|started| started.is_long) {
            return None;
        }
        let mut queue = in_order(&self.queued, self.patience.oldest_in_time(now));
        // A job that can start for good needs no try.
        let next = self.next(now);
        queue.find(|&(&id, job)| job.may_be_short && Some(id) != next).map(|(&id, _)| id)
    }

    pub fn start_a_try(&mut self, now: Time) -> Option<Id> {
        let (id, job) = self.queued.remove_entry(&self.next_to_try(now)?)?;
        self.tried = Some((id, Some(job)));
        Some(id)
    }

    pub fn end_a_try(&mut self, is_done: bool) -> Ending {
        match self.tried.take() {
            Some((_, Some(_))) if is_done => Ending::Done,
            Some((id, Some(job))) => {
                self.queued.insert(id, Job { may_be_short: false, ..job });
                Ending::Queued
            }
            _ => Ending::Dropped,
        }
    }

    pub fn note_long(&mut self, id: Id) {
        let started = self.started_job(id);
        started.is_long = true;
        started.job.may_be_short = false;
    }

    /// The job pauses until `settle` resumes it or stops it, which may be at once.
    pub fn ask(&mut self, id: Id, bytes: usize) {
        let started = self.started_job(id);
        started.job.need = bytes;
        if started.state == State::Running {
            started.state = State::Paused;
        }
    }

    pub fn end(&mut self, id: Id, is_done: bool) -> Ending {
        let started = self.started.remove(&id).expect("only a job that has started ends");
        if started.is_abandoned {
            self.patience.note_a_miss(started.waited);
            Ending::Dropped
        } else if is_done {
            self.patience.note_an_answer();
            Ending::Done
        } else {
            self.queued.insert(id, started.job);
            Ending::Queued
        }
    }

    /// Returns whether the job is running, and so has to be stopped.
    pub fn abandon(&mut self, id: Id) -> bool {
        self.queued.remove(&id);
        if let Some(started) = self.started.get_mut(&id) {
            started.is_abandoned = true;
            started.state = State::Stopping;
            return true;
        }
        let tried = self.tried.as_mut().filter(|(tried, _)| *tried == id);
        tried.map(|(_, job)| *job = None).is_some()
    }

    fn started_job(&mut self, id: Id) -> &mut Started {
        self.started.get_mut(&id).expect("only a job that has started reports")
    }
}

/// Who gets the memory.
impl HeavyLane {
    /// Resumes or stops the jobs that should be, after any change.
    pub fn settle(&mut self, now: Time, orders: &mut Vec<Order>) {
        // Each order may move the claim to another job.
        while let Some(order) = self.next_order(now) {
            match order {
                Order::Resume(id) => {
                    let started = self.started_job(id);
                    started.state = State::Running;
                    let need = started.job.need;
                    self.share.set(id, need);
                }
                Order::Stop(id) => self.started_job(id).state = State::Stopping,
                Order::Call(_) | Order::Admit(_) => unreachable!("they are about no started job"),
            }
            orders.push(order);
        }
    }

    fn next_order(&self, now: Time) -> Option<Order> {
        let claim = self.claim(now);
        let claim = claim.as_ref();
        for (&id, paused) in self.paused() {
            if self.share.lack(id, paused.job.need) <= self.room_for(id, claim) {
                return Some(Order::Resume(id));
            }
            let is_about_to_get_it =
                claim.is_some_and(|claim| claim.id == id && claim.is_within_reach);
            if !paused.is_long && !is_about_to_get_it {
                return Some(Order::Stop(id));
            }
        }
        self.in_the_way_of(claim.filter(|claim| claim.is_within_reach)?).map(Order::Stop)
    }

    /// The youngest job that must stop, so that a claim gets its worker and its memory.
    fn in_the_way_of(&self, claim: &Claim) -> Option<Id> {
        let is_stopping = |(_, started): &(&Id, &Started)| started.state == State::Stopping;
        let stopping = || self.started.iter().filter(is_stopping);
        let mut younger = self.younger_than(claim.id).rev().filter(|job| !is_stopping(job));

        let workers_kept = self.started.len() - stopping().count();
        if self.queued.contains_key(&claim.id) && workers_kept == self.workers {
            // A job that is running will free its worker anyway.
            return younger.find(|(_, started)| started.state == State::Paused).map(|(&id, _)| id);
        }
        let coming: usize = stopping().map(|(&id, _)| self.share.held_by(id)).sum();
        if claim.lack <= self.share.free() + coming {
            return None;
        }
        younger.map(|(&id, _)| id).find(|&id| self.share.held_by(id) > 0)
    }

    /// A queued job that is late has no claim, since it would hardly finish in time.
    fn claim(&self, now: Time) -> Option<Claim> {
        let in_time = self.queued.range(self.patience.oldest_in_time(now)..);
        let queued = in_time.map(|(&id, job)| (id, job.need)).find(|&(_, need)| need > 0);
        let paused = self.paused().map(|(&id, paused)| (id, paused.job.need)).next();
        let (id, need) = queued.into_iter().chain(paused).min()?;

        let share = &self.share;
        let lack = share.lack(id, need);
        let can_be_freed: usize = self.younger_than(id).map(|(&id, _)| share.held_by(id)).sum();
        let is_within_reach = lack <= share.free() + can_be_freed;
        // While it waits for older ones anyway, it only has to fit beside the younger ones.
        let left_over = if is_within_reach {
            share.free().saturating_sub(lack)
        } else {
            share.size.saturating_sub(need + share.held_by_younger_than(id))
        };
        Some(Claim { id, lack, is_within_reach, left_over })
    }

    /// How much more a job may take.
    fn room_for(&self, id: Id, claim: Option<&Claim>) -> usize {
        match claim {
            Some(claim) if claim.id < id => claim.left_over.min(self.share.free()),
            _ => self.share.free(),
        }
    }

    fn paused(&self) -> impl Iterator<Item = (&Id, &Started)> {
        self.started.iter().filter(|(_, started)| started.state == State::Paused)
    }

    fn younger_than(&self, id: Id) -> impl DoubleEndedIterator<Item = (&Id, &Started)> {
        self.started.range((Excluded(id), Unbounded))
    }
}

//! Every decision of the pool: who starts, who waits, and who gives way.
//!
//! There are no threads and no clock here. The scheduler is told what has happened and when, and
//! answers with [`Order`]s. So a seeded simulation can play it, and check its four promises:
//!
//! 1. A short request never waits out a long one.
//! 2. No request waits while a worker and the memory that it needs are free, unless that is kept
//!    for an older one.
//! 3. Nobody is passed over for ever, whether for a worker, for memory or for room to upload.
//! 4. Long work isn't thrown away for a younger request.

mod bodies;
mod cheap;
mod heavy;
mod patience;
mod ration;
mod share;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::{Load, Refusal};
use bodies::Bodies;
use cheap::CheapLane;
use heavy::HeavyLane;
pub use ration::{LONG_STEPS, Lane, Ration};

/// The budget's shares, in eighths. Bodies have one of their own, or they could leave no memory to
/// be answered with.
const CHEAP_EIGHTHS: usize = 1;
pub const BACKLOG_EIGHTHS: usize = 2;
pub const HEAVY_EIGHTHS: usize = 5;

/// Parts of the cheap share, by how much of it is free.
const CROWDED_DIVISOR: usize = 2;
const LEFT_BY_A_TRY_DIVISOR: usize = 4;
const NEARLY_FULL_DIVISOR: usize = 8;

/// The time since the pool was made.
pub type Time = Duration;

/// Names a body or a job. Ids sort by the age of their request, the oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub arrived: Time,
    pub number: u64,
}

/// The share that a body is held in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// For small bodies, and for all runs and replies outside the heavy lane.
    Cheap,
    /// For the bodies of heavy requests, from their arrival until their answer.
    Backlog,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// A worker of this lane should call `start`.
    Call(Lane),
    /// This job has the memory that it asked for.
    Resume(Id),
    /// This job's run must end.
    Stop(Id),
    /// This upload has room for all of its body.
    Admit(Id),
}

pub struct Start {
    pub id: Id,
    pub ration: Ration,
    /// The memory that it has from the beginning.
    pub bytes: usize,
}

/// What becomes of a job whose run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It keeps its memory, for the reply.
    Done,
    /// It will run again.
    Queued,
    /// Its caller is gone, or it is too much for the cheap lane.
    Dropped,
}

pub struct Scheduler {
    /// The time of the latest event. Whoever reports an event sets it first.
    pub now: Time,
    /// Whoever reports an event carries these out afterwards.
    pub orders: Vec<Order>,
    cheap: CheapLane,
    heavy: HeavyLane,
    cheap_store: Bodies,
    backlog: Bodies,
    /// The most heavy jobs, together with the uploads that wait for the backlog.
    places: usize,
}

pub fn share_of(budget: usize, eighths: usize) -> usize {
    budget / 8 * eighths
}

impl Scheduler {
    pub fn new(workers: usize, max_queue: usize, budget: usize, deadline: Duration) -> Self {
        Self {
            now: Time::ZERO,
            orders: Vec::new(),
            cheap: CheapLane::new(workers, deadline),
            heavy: HeavyLane::new(workers, share_of(budget, HEAVY_EIGHTHS), deadline),
            cheap_store: Bodies::new(share_of(budget, CHEAP_EIGHTHS)),
            backlog: Bodies::new(share_of(budget, BACKLOG_EIGHTHS)),
            places: workers.saturating_add(max_queue),
        }
    }

    pub fn load(&self) -> Load {
        let uploads = self.cheap_store.waiting.len() + self.backlog.waiting.len();
        let paused = self.heavy.pausing();
        Load {
            waiting: self.cheap.waiting() + self.heavy.waiting() + paused + uploads,
            running: self.cheap.running() + self.heavy.running() - paused,
            memory: self.cheap_store.share.used()
                + self.backlog.share.used()
                + self.heavy.share.used(),
        }
    }

    /// Keeps only so many bytes for a body or a reply.
    pub fn shrink(&mut self, id: Id, bytes: usize) {
        if self.cheap_store.share.shrink(id, bytes) {
            self.admit(Store::Cheap);
        } else if self.backlog.share.shrink(id, bytes) {
            self.admit(Store::Backlog);
        } else if self.heavy.share.shrink(id, bytes) {
            self.settle();
        }
    }

    /// Nobody wants this body, job or reply any more. A job that is running keeps its memory until
    /// it has stopped.
    pub fn leave(&mut self, id: Id) {
        for store in [Store::Cheap, Store::Backlog] {
            if self.store(store).0.waiting.remove(&id).is_some() {
                self.admit(store);
            }
        }
        let waiting = self.heavy.waiting();
        let is_heavy_and_running = self.heavy.abandon(id);
        if is_heavy_and_running || self.cheap.abandon(id) {
            self.orders.push(Order::Stop(id));
        } else {
            self.shrink(id, 0);
        }
        if is_heavy_and_running || self.heavy.waiting() < waiting {
            self.settle();
        }
    }

    fn take_a_place(&self) -> Result<(), Refusal> {
        let taken = self.heavy.waiting() + self.heavy.running() + self.backlog.waiting.len();
        if taken < self.places { Ok(()) } else { Err(Refusal::QueueFull) }
    }
}

/// Bodies.
impl Scheduler {
    /// Lets an upload hold `length` bytes, if it could go on to its `full` length.
    pub fn try_upload(&mut self, id: Id, store: Store, length: usize, full: usize) -> bool {
        let (bodies, oldest_in_time) = self.store(store);
        bodies.try_grow(id, length, full, oldest_in_time)
    }

    /// The upload waits for [`Order::Admit`].
    pub fn wait_to_upload(&mut self, id: Id, store: Store, full: usize) -> Result<(), Refusal> {
        if store == Store::Backlog {
            self.take_a_place()?;
        }
        self.store(store).0.waiting.insert(id, full);
        Ok(())
    }

    pub fn has_waiting_uploads(&self, store: Store) -> bool {
        let bodies = if store == Store::Cheap { &self.cheap_store } else { &self.backlog };
        !bodies.waiting.is_empty()
    }

    fn admit(&mut self, store: Store) {
        let mut orders = std::mem::take(&mut self.orders);
        let (bodies, oldest_in_time) = self.store(store);
        bodies.admit(oldest_in_time, &mut orders);
        self.orders = orders;
    }

    /// Uploads are served with the patience of the lane that they are going to.
    fn store(&mut self, store: Store) -> (&mut Bodies, Id) {
        match store {
            Store::Cheap => (&mut self.cheap_store, self.cheap.patience.oldest_in_time(self.now)),
            Store::Backlog => (&mut self.backlog, self.heavy.patience.oldest_in_time(self.now)),
        }
    }
}

/// Jobs.
impl Scheduler {
    pub fn join_cheap(&mut self, id: Id) {
        self.cheap.join(id, self.now);
        self.call_a_cheap_worker();
    }

    pub fn join_heavy(&mut self, id: Id, body: Id, may_be_short: bool) -> Result<(), Refusal> {
        self.take_a_place()?;
        self.move_to_the_backlog_if_crowded(body)?;
        self.heavy.join(id, may_be_short);
        self.settle();
        Ok(())
    }

    /// Small bodies that wait for the heavy lane mustn't crowd out cheap requests. The spare worker
    /// alone can fill over half of their share, so that is no reason yet to refuse one.
    fn move_to_the_backlog_if_crowded(&mut self, body: Id) -> Result<(), Refusal> {
        let cheap = &self.cheap_store.share;
        let (length, free, size) = (cheap.held_by(body), cheap.free(), cheap.size);
        if length == 0 || free >= size / CROWDED_DIVISOR {
            return Ok(());
        }
        if self.try_upload(body, Store::Backlog, length, length) {
            self.cheap_store.share.set(body, 0);
            self.admit(Store::Cheap);
        } else if free < size / NEARLY_FULL_DIVISOR {
            return Err(Refusal::BacklogFull);
        }
        Ok(())
    }

    /// The next job for a free worker of this lane.
    pub fn start(&mut self, lane: Lane) -> Option<Start> {
        let (id, ration, bytes) = match lane {
            Lane::Cheap => self.cheap.start(self.now).map(|(id, ration)| (id, ration, 0))?,
            Lane::Spare => (self.heavy.start_a_try(self.now)?, Ration::SHORT, 0),
            Lane::Heavy => {
                self.heavy.start(self.now).map(|(id, bytes)| (id, Ration::WHOLE, bytes))?
            }
        };
        self.after_a_change_in(lane);
        Some(Start { id, ration, bytes })
    }

    /// Lets a run outside the heavy lane hold so many bytes, if they are free.
    pub fn try_hold(&mut self, id: Id, lane: Lane, bytes: usize) -> bool {
        let share = &mut self.cheap_store.share;
        let kept = if lane == Lane::Spare { share.size / LEFT_BY_A_TRY_DIVISOR } else { 0 };
        let fits = share.lack(id, bytes).saturating_add(kept) <= share.free();
        if fits {
            share.set(id, bytes);
        }
        fits
    }

    /// A run in the heavy lane wants to hold so many bytes. It waits for [`Order::Resume`] or
    /// [`Order::Stop`], either of which may come at once.
    pub fn ask(&mut self, id: Id, bytes: usize) {
        self.heavy.ask(id, bytes);
        self.settle();
    }

    pub fn is_paused(&self, id: Id) -> bool {
        self.heavy.is_paused(id)
    }

    /// A run in the heavy lane has taken [`LONG_STEPS`].
    pub fn note_long(&mut self, id: Id) {
        self.heavy.note_long(id);
        self.settle();
    }

    /// A run has ended, either because it `is_done` or because it was stopped.
    pub fn end(&mut self, id: Id, lane: Lane, is_done: bool) -> Ending {
        let ending = match lane {
            Lane::Cheap => self.cheap.end(id, is_done, self.now),
            Lane::Spare => self.heavy.end_a_try(is_done),
            Lane::Heavy => self.heavy.end(id, is_done),
        };
        if ending != Ending::Done {
            self.shrink(id, 0);
        }
        self.after_a_change_in(lane);
        ending
    }

    fn after_a_change_in(&mut self, lane: Lane) {
        if lane == Lane::Cheap { self.call_a_cheap_worker() } else { self.settle() }
    }

    fn call_a_cheap_worker(&mut self) {
        if self.cheap.can_start() {
            self.orders.push(Order::Call(Lane::Cheap));
        }
    }

    fn settle(&mut self) {
        self.heavy.settle(self.now, &mut self.orders);
        if self.heavy.next(self.now).is_some() {
            self.orders.push(Order::Call(Lane::Heavy));
        }
        if self.heavy.next_to_try(self.now).is_some() {
            self.orders.push(Order::Call(Lane::Spare));
        }
    }
}

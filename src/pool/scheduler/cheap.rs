//! The cheap lane's jobs. None of them waits for memory, or runs for long.

use std::collections::BTreeMap;
use std::time::Duration;

use super::patience::{Patience, in_order};
use super::{Ending, Id, Ration, Time};

/// A job that has waited this long shows that the lane is behind.
const BEHIND: Duration = Duration::from_millis(2);
/// After a brief run, a job lets those pass that arrive within this part of the deadline after it.
const DEFERRAL_DIVISOR: u32 = 10;

pub struct CheapLane {
    workers: usize,
    deferral: Duration,
    pub patience: Patience,
    /// By its place in the queue, each job's own id and the time at which it joined. The place of
    /// a deferred job is that of a later arrival. Each connection has one request at a time, and
    /// that bounds this queue.
    queued: BTreeMap<Id, (Id, Time)>,
    running: BTreeMap<Id, Running>,
}

struct Running {
    ration: Ration,
    waited: Duration,
    is_abandoned: bool,
}

impl CheapLane {
    pub fn new(workers: usize, deadline: Duration) -> Self {
        Self {
            workers,
            deferral: deadline / DEFERRAL_DIVISOR,
            patience: Patience::new(deadline),
            queued: BTreeMap::new(),
            running: BTreeMap::new(),
        }
    }

    pub fn waiting(&self) -> usize {
        self.queued.len()
    }

    pub fn running(&self) -> usize {
        self.running.len()
    }

    pub fn join(&mut self, id: Id, now: Time) {
        self.queued.insert(id, (id, now));
    }

    pub fn can_start(&self) -> bool {
        self.running.len() < self.workers && !self.queued.is_empty()
    }

    pub fn start(&mut self, now: Time) -> Option<(Id, Ration)> {
        if !self.can_start() {
            return None;
        }
        let (&place, _) = in_order(&self.queued, self.patience.oldest_in_time(now)).next()?;
        let (id, joined) = self.queued.remove(&place)?;
        let waited = now.saturating_sub(joined);
        let is_deferred = place != id;
        let ration = if waited > BEHIND && !is_deferred { Ration::BRIEF } else { Ration::CHEAP };
        self.running.insert(id, Running { ration, waited, is_abandoned: false });
        Some((id, ration))
    }

    pub fn end(&mut self, id: Id, is_done: bool, now: Time) -> Ending {
        let Running { ration, waited, is_abandoned } =
            self.running.remove(&id).expect("only a job that has started ends");
        if is_abandoned {
            self.patience.note_a_miss(waited);
            Ending::Dropped
        } else if is_done {
            self.patience.note_an_answer();
            Ending::Done
        } else if ration == Ration::BRIEF {
            self.queued.insert(self.deferred_place(id), (id, now));
            Ending::Queued
        } else {
            Ending::Dropped
        }
    }

    /// Returns whether the job is running, and so has to be stopped.
    pub fn abandon(&mut self, id: Id) -> bool {
        self.queued.remove(&id);
        self.queued.remove(&self.deferred_place(id));
        self.running.get_mut(&id).map(|running| running.is_abandoned = true).is_some()
    }

    fn deferred_place(&self, id: Id) -> Id {
        Id { arrived: id.arrived + self.deferral, ..id }
    }
}

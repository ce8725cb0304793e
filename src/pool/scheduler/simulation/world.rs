//! Callers and workers around a scheduler. They act only on its orders, and keep their own account
//! of the memory. A worker notices a stop only at its next report, as a real one does.

use std::time::Duration;

use fastrand::Rng;

use super::mix::{BUDGET, Habit, LONG_TICKS, MOST_CALLERS, STEPS_IN_A_TICK};
use super::promises;
use crate::pool::scheduler::{Ending, Id, Lane, Order, Ration, Scheduler, Start, Store};

pub const TICK: Duration = Duration::from_millis(5);

pub struct World {
    pub scheduler: Scheduler,
    pub workers: usize,
    pub requests: Vec<Request>,
    pub tick: usize,
    /// The lanes whose worker has been called, and hasn't come yet.
    pub calls: Vec<Lane>,
    deadline_ticks: usize,
    ids: u64,
    rng: Rng,
}

/// The current request of one caller.
#[derive(Debug)]
pub struct Request {
    pub habit: Habit,
    pub phase: Phase,
    pub began: usize,
    pub body: Id,
    pub job: Id,
    pub sent: usize,
    pub body_held: usize,
    /// The memory of its run or its reply, and the lane that it came from.
    pub held: (usize, Lane),
    /// The most memory that it has asked the heavy lane for.
    pub need: usize,
    /// The ticks that it has spent in the queue while a long job ran.
    pub ticks_behind_long_jobs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    AwayUntil(usize),
    Sending,
    WaitingToSend,
    Queued,
    Working(Run),
    ReadingUntil(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub ration: Ration,
    pub ticks: usize,
    pub is_paused: bool,
    pub must_stop: bool,
    pub is_abandoned: bool,
}

impl Request {
    fn new(habit: Habit, phase: Phase, began: usize, [body, job]: [Id; 2]) -> Self {
        let held = (0, Lane::Cheap);
        Self {
            habit,
            phase,
            began,
            body,
            job,
            sent: 0,
            body_held: 0,
            held,
            need: 0,
            ticks_behind_long_jobs: 0,
        }
    }

    pub fn store(&self) -> Store {
        if self.habit.is_cheap() { Store::Cheap } else { Store::Backlog }
    }

    pub fn run(&self) -> Option<Run> {
        if let Phase::Working(run) = self.phase { Some(run) } else { None }
    }

    fn run_mut(&mut self) -> &mut Run {
        let Phase::Working(run) = &mut self.phase else { panic!("the request isn't running") };
        run
    }
}

impl World {
    pub fn new(seed: u64, deadline_ticks: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let workers = rng.choice([1, 2, 3, 8]).unwrap();
        let deadline = TICK * deadline_ticks.try_into().unwrap();
        let nobody = [Id { arrived: Duration::MAX, number: 0 }; 2];
        let callers = rng.usize(2..=MOST_CALLERS);
        // Like callers take turns at holding the same memory, so that it is never all free at once.
        let kinds = rng.choice([2, 3, MOST_CALLERS]).unwrap();
        let habits: Vec<_> = (0..kinds).map(|_| Habit::any(&mut rng)).collect();
        let caller = |nth| {
            let habit = habits[if nth == 0 { 0 } else { rng.usize(1..kinds) }].clone();
            Request::new(habit, Phase::AwayUntil(rng.usize(..60)), 0, nobody)
        };
        Self {
            scheduler: Scheduler::new(workers, MOST_CALLERS, BUDGET, deadline),
            workers,
            requests: (0..callers).map(caller).collect(),
            tick: 0,
            calls: Vec::new(),
            deadline_ticks,
            ids: 0,
            rng,
        }
    }

    /// Everyone acts once, in any order. New requests are only sent while `is_open`.
    pub fn play_a_tick(&mut self, is_open: bool) {
        self.tick += 1;
        self.scheduler.now += TICK;
        let mut callers: Vec<_> = (0..self.requests.len()).collect();
        self.rng.shuffle(&mut callers);
        for caller in callers {
            self.act(caller, is_open);
            if self.rng.bool() {
                self.bring_workers();
            }
        }
        self.bring_workers();
        promises::check_a_tick(self);
    }

    fn act(&mut self, caller: usize, is_open: bool) {
        let request = &self.requests[caller];
        let most_ticks =
            request.habit.hangs_up_after.unwrap_or(usize::MAX).min(self.deadline_ticks);
        let has_given_up = self.tick - request.began > most_ticks;
        match request.phase {
            Phase::AwayUntil(tick) if is_open && tick <= self.tick => self.begin(caller),
            Phase::ReadingUntil(tick) if tick <= self.tick => self.leave(caller),
            Phase::AwayUntil(_) | Phase::ReadingUntil(_) => return,
            Phase::Working(run) if has_given_up && !run.is_abandoned => {
                let job = request.job;
                self.requests[caller].run_mut().is_abandoned = true;
                self.scheduler.leave(job);
            }
            Phase::Working(run) => self.work(caller, run),
            _ if has_given_up => self.leave(caller),
            Phase::Sending => self.send(caller),
            Phase::WaitingToSend | Phase::Queued => return,
        }
        self.follow_orders();
    }

    fn begin(&mut self, caller: usize) {
        self.ids += 2;
        let ids = [self.ids, self.ids + 1].map(|number| Id { arrived: self.scheduler.now, number });
        let request = &mut self.requests[caller];
        *request = Request::new(request.habit.clone(), Phase::Sending, self.tick, ids);
    }

    fn send(&mut self, caller: usize) {
        let (request, scheduler) = (&mut self.requests[caller], &mut self.scheduler);
        let (full, store) = (request.habit.body, request.store());
        let length = full.min(request.sent + request.habit.bytes_sent_in_a_tick);
        if length > request.body_held && !scheduler.try_upload(request.body, store, length, full) {
            request.phase = Phase::WaitingToSend;
            return scheduler.wait_to_upload(request.body, store, full).unwrap();
        }
        request.sent = length;
        request.body_held = request.body_held.max(length);
        if length == full {
            request.phase = Phase::Queued;
            if request.habit.is_cheap() {
                scheduler.join_cheap(request.job);
            } else {
                scheduler
                    .join_heavy(request.job, request.body, request.habit.may_be_short)
                    .unwrap();
            }
        }
    }

    fn work(&mut self, caller: usize, run: Run) {
        let (request, scheduler) = (&mut self.requests[caller], &mut self.scheduler);
        let lane = run.ration.lane;
        // A job that is told to stop at its very end may finish all the same.
        let Some(&bytes) = request.habit.memory.get(run.ticks) else {
            return self.end(caller, true);
        };
        if run.must_stop || (run.ticks + 1) * STEPS_IN_A_TICK > run.ration.steps {
            return self.end(caller, false);
        }
        if run.is_paused {
            return;
        }
        if bytes > request.held.0 && lane == Lane::Heavy {
            request.need = bytes;
            request.run_mut().is_paused = true;
            return scheduler.ask(request.job, bytes);
        }
        if bytes > request.held.0 && !scheduler.try_hold(request.job, lane, bytes) {
            return self.end(caller, false);
        }
        request.held.0 = request.held.0.max(bytes);
        request.run_mut().ticks += 1;
        if run.ticks + 1 == LONG_TICKS {
            scheduler.note_long(request.job);
        }
    }

    fn end(&mut self, caller: usize, is_done: bool) {
        let request = &mut self.requests[caller];
        let lane = request.run_mut().ration.lane;
        match self.scheduler.end(request.job, lane, is_done) {
            Ending::Done => {
                request.phase = Phase::ReadingUntil(self.tick + request.habit.ticks_to_read);
                request.held.0 = request.held.0.min(request.habit.reply);
                request.body_held = 0;
                self.scheduler.shrink(request.job, request.held.0);
                self.scheduler.leave(request.body);
            }
            Ending::Queued => (request.phase, request.held.0) = (Phase::Queued, 0),
            Ending::Dropped => self.leave(caller),
        }
    }

    fn leave(&mut self, caller: usize) {
        let request = &mut self.requests[caller];
        request.phase = Phase::AwayUntil(self.tick + request.habit.pause);
        (request.body_held, request.held.0) = (0, 0);
        self.scheduler.leave(request.job);
        self.scheduler.leave(request.body);
    }

    fn bring_workers(&mut self) {
        while let Some(lane) = self.calls.pop() {
            let Some(Start { id, ration, bytes }) = self.scheduler.start(lane) else { continue };
            let request = self.request(id);
            assert_eq!(request.phase, Phase::Queued);
            let run =
                Run { ration, ticks: 0, is_paused: false, must_stop: false, is_abandoned: false };
            (request.phase, request.held) = (Phase::Working(run), (bytes, lane));
            self.follow_orders();
        }
    }

    fn follow_orders(&mut self) {
        for order in std::mem::take(&mut self.scheduler.orders) {
            match order {
                Order::Call(lane) if self.calls.contains(&lane) => {}
                Order::Call(lane) => self.calls.push(lane),
                Order::Resume(id) => {
                    let request = self.request(id);
                    request.run_mut().is_paused = false;
                    request.held.0 = request.need;
                }
                Order::Stop(id) => {
                    promises::check_a_stop(self, id);
                    self.request(id).run_mut().must_stop = true;
                }
                Order::Admit(id) => {
                    let request = self.request(id);
                    (request.phase, request.body_held) = (Phase::Sending, request.habit.body);
                }
            }
        }
        promises::check_an_event(self);
    }

    fn request(&mut self, id: Id) -> &mut Request {
        self.requests.iter_mut().find(|request| request.body == id || request.job == id).unwrap()
    }
}

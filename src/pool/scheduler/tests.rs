//! The rules that the promises leave open.

use super::*;

const DEADLINE: Duration = Duration::from_secs(100);
const BUDGET: usize = 8_000;
const HEAVY: usize = BUDGET / 8 * HEAVY_EIGHTHS;
const NO_BODY: Id = Id { arrived: Time::ZERO, number: 0 };

struct Bench {
    scheduler: Scheduler,
    ids: u64,
}

impl Bench {
    fn new(workers: usize) -> Self {
        Self { scheduler: Scheduler::new(workers, 2, BUDGET, DEADLINE), ids: 0 }
    }

    fn id(&mut self) -> Id {
        self.ids += 1;
        Id { arrived: self.scheduler.now, number: self.ids }
    }

    /// Lets so many hundredths of the deadline pass.
    fn wait(&mut self, hundredths: u32) {
        self.scheduler.now += DEADLINE / 100 * hundredths;
    }

    fn join(&mut self) -> Id {
        let id = self.id();
        self.scheduler.join_heavy(id, NO_BODY, true).unwrap();
        id
    }

    fn start(&mut self, lane: Lane) -> Option<Id> {
        self.scheduler.start(lane).map(|start| start.id)
    }

    /// Starts a new job, which asks for memory. Returns it with its orders.
    fn start_needing(&mut self, bytes: usize) -> (Id, Vec<Order>) {
        let id = self.join();
        assert_eq!(self.start(Lane::Heavy), Some(id));
        self.scheduler.orders.clear();
        self.scheduler.ask(id, bytes);
        (id, self.scheduler.orders.clone())
    }

    /// Whether an older job goes before a new one, when it has waited so long.
    fn is_patient_for(&mut self, hundredths: u32) -> bool {
        let old = self.join();
        self.wait(hundredths);
        let new = self.join();
        let first = self.scheduler.heavy.next(self.scheduler.now);
        self.scheduler.leave(old);
        self.scheduler.leave(new);
        first == Some(old)
    }

    /// Runs a job after it has waited so long.
    fn finish_after(&mut self, hundredths: u32, is_in_time: bool) {
        let id = self.join();
        self.wait(hundredths);
        self.start(Lane::Heavy);
        if !is_in_time {
            self.scheduler.leave(id);
        }
        self.scheduler.end(id, Lane::Heavy, is_in_time);
    }
}

#[test]
fn jobs_go_in_order_until_that_makes_them_late() {
    let mut bench = Bench::new(1);
    assert!(bench.is_patient_for(70) && !bench.is_patient_for(80));

    // A job that was too long in itself says nothing about the queue.
    bench.finish_after(0, false);
    assert!(bench.is_patient_for(70));
    (0..5).for_each(|_| bench.finish_after(50, false));
    assert!(bench.is_patient_for(9) && !bench.is_patient_for(11));

    (0..64).for_each(|_| bench.finish_after(0, true));
    assert!(bench.is_patient_for(70));
}

#[test]
fn a_cheap_lane_that_is_behind_defers_a_job_once_and_not_for_ever() {
    let mut bench = Bench::new(1);
    let join = |bench: &mut Bench| {
        let id = bench.id();
        bench.scheduler.join_cheap(id);
        id
    };
    let run = |bench: &mut Bench, is_done| {
        let Start { id, ration, .. } = bench.scheduler.start(Lane::Cheap).unwrap();
        (id, ration, bench.scheduler.end(id, Lane::Cheap, is_done))
    };
    let deferred = join(&mut bench);
    bench.wait(9);
    assert_eq!(run(&mut bench, false), (deferred, Ration::BRIEF, Ending::Queued));
    let soon_after = join(&mut bench);
    bench.wait(2);
    let long_after = join(&mut bench);
    assert_eq!(run(&mut bench, true), (soon_after, Ration::BRIEF, Ending::Done));
    assert_eq!(run(&mut bench, false), (deferred, Ration::CHEAP, Ending::Dropped));
    assert_eq!(run(&mut bench, true), (long_after, Ration::CHEAP, Ending::Done));
}

#[test]
fn waiting_jobs_are_tried_once_and_only_while_a_long_one_runs() {
    let mut bench = Bench::new(1);
    let (running, _) = bench.start_needing(1);
    let waiting = bench.join();
    assert_eq!(bench.start(Lane::Spare), None);
    bench.scheduler.note_long(running);
    assert_eq!(bench.start(Lane::Spare), Some(waiting));
    assert_eq!(bench.scheduler.end(waiting, Lane::Spare, false), Ending::Queued);
    assert_eq!(bench.start(Lane::Spare), None);
}

#[test]
fn a_job_that_needs_little_passes_one_that_waits_for_a_slow_reader() {
    let mut bench = Bench::new(1);
    let (unread, _) = bench.start_needing(HEAVY - HEAVY / 100);
    bench.scheduler.end(unread, Lane::Heavy, true);
    let (large, orders) = bench.start_needing(HEAVY / 10);
    assert_eq!(orders, [Order::Stop(large)]);
    bench.scheduler.end(large, Lane::Heavy, false);

    let (small, orders) = bench.start_needing(HEAVY / 100);
    assert_eq!(orders, [Order::Resume(small)]);
}

#[test]
fn a_long_job_keeps_its_work_while_it_waits_and_stops_no_more_jobs_than_it_must() {
    let mut bench = Bench::new(3);
    let [long, older, youngest] = [(); 3].map(|()| bench.start_needing(HEAVY / 4).0);
    bench.scheduler.note_long(long);
    bench.scheduler.orders.clear();
    bench.scheduler.ask(long, HEAVY / 4 * 3);
    assert_eq!(bench.scheduler.orders, [Order::Stop(youngest)]);

    // It finishes all the same, so now the other one is in the way.
    bench.scheduler.end(youngest, Lane::Heavy, true);
    bench.scheduler.end(older, Lane::Heavy, false);
    assert_eq!(bench.scheduler.orders[1..3], [Order::Stop(older), Order::Resume(long)]);
}

#[test]
fn uploads_that_wait_count_as_queued() {
    let mut bench = Bench::new(1);
    for _ in 0..3 {
        let id = bench.id();
        bench.scheduler.wait_to_upload(id, Store::Backlog, 1).unwrap();
    }
    let id = bench.id();
    assert_eq!(bench.scheduler.join_heavy(id, NO_BODY, true), Err(Refusal::QueueFull));
    assert_eq!(bench.scheduler.load().waiting, 3);
}

#[test]
fn a_small_body_that_has_no_room_to_wait_is_refused_only_to_spare_cheap_requests() {
    const CHEAP: usize = BUDGET / 8 * CHEAP_EIGHTHS;
    let mut bench = Bench::new(2);
    let [tried, backlog] = [(); 2].map(|()| bench.id());
    let nearly_all = share_of(BUDGET, BACKLOG_EIGHTHS) - 1;
    assert!(bench.scheduler.try_upload(backlog, Store::Backlog, nearly_all, nearly_all));
    assert!(!bench.scheduler.try_hold(tried, Lane::Spare, CHEAP / 4 * 3 + 1));
    assert!(bench.scheduler.try_hold(tried, Lane::Spare, CHEAP / 4 * 3));

    // The first moves to the backlog, and the second stays.
    let outcomes = [1, CHEAP / 8, 1].map(|bytes| {
        let [body, job] = [(); 2].map(|()| bench.id());
        assert!(bench.scheduler.try_upload(body, Store::Cheap, bytes, bytes));
        bench.scheduler.join_heavy(job, body, true)
    });
    assert_eq!(outcomes, [Ok(()), Ok(()), Err(Refusal::BacklogFull)]);
}

//! The four promises, and the limits. They are judged by the world's own account.

use super::mix::{BUDGET, LONG_TICKS, MOST_CALLERS, SHORT_TICKS};
use super::world::{Phase, Request, Run, World};
use crate::pool::scheduler::{BACKLOG_EIGHTHS, HEAVY_EIGHTHS, Id, Lane, Store, share_of};

/// A short request waits for at most one try of each other caller. A try takes a tick to begin and
/// one to end.
const TICKS_OF_ALL_TRIES: usize = MOST_CALLERS * (SHORT_TICKS + 2);
/// All the callers together have far less than this to do, even one at a time.
const FOR_EVER: usize = 4_000;

pub fn check_an_event(world: &World) {
    let held = |request: &Request| request.body_held + request.held.0;
    assert_eq!(world.scheduler.load().memory, world.requests.iter().map(held).sum::<usize>());
    for (lane, workers) in
        [(Lane::Cheap, world.workers), (Lane::Spare, 1), (Lane::Heavy, world.workers)]
    {
        assert!(runs_in(world, lane).count() <= workers, "too many run in {lane:?}");
    }
    check_that_nobody_waits_in_vain(world);
}

pub fn check_a_tick(world: &mut World) {
    let has_a_long_job = runs_in(world, Lane::Heavy).any(|run| run.ticks >= LONG_TICKS);
    for request in &mut world.requests {
        if has_a_long_job && request.phase == Phase::Queued && request.habit.is_short() {
            request.ticks_behind_long_jobs += 1;
        }
        let is_held_up = request.ticks_behind_long_jobs > TICKS_OF_ALL_TRIES;
        assert!(!is_held_up, "promise 1: a short request waits out a long one: {request:?}");

        let is_away = matches!(request.phase, Phase::AwayUntil(_));
        let is_starved = !is_away && world.tick - request.began > FOR_EVER;
        assert!(!is_starved, "promise 3: a request is passed over for ever: {request:?}");
    }
}

pub fn check_a_stop(world: &World, id: Id) {
    let request = world.requests.iter().find(|request| request.job == id).unwrap();
    let run = request.run().unwrap();
    let is_for_an_older_one = older_than(world, request).any(|older| lack(older) > 0);
    let is_fair = run.ticks < LONG_TICKS || run.is_abandoned || is_for_an_older_one;
    assert!(is_fair, "promise 4: long work is thrown away for no older request: {request:?}");
}

fn check_that_nobody_waits_in_vain(world: &World) {
    let in_heavy_lane =
        |request: &Request| if request.held.1 == Lane::Heavy { request.held.0 } else { 0 };
    let heavy_used: usize = world.requests.iter().map(in_heavy_lane).sum();
    let heavy_free = share_of(BUDGET, HEAVY_EIGHTHS).checked_sub(heavy_used).unwrap();
    let in_backlog = world.requests.iter().filter(|request| request.store() == Store::Backlog);
    let backlog_used: usize = in_backlog.map(|request| request.body_held).sum();
    let backlog_free = share_of(BUDGET, BACKLOG_EIGHTHS).checked_sub(backlog_used).unwrap();
    let has_idle_worker =
        |lane| runs_in(world, lane).count() < world.workers && !world.calls.contains(&lane);

    for request in &world.requests {
        let has_room = |lack: fn(&Request) -> usize, free| {
            lack(request) + older_than(world, request).map(lack).max().unwrap_or(0) <= free
        };
        let could_go_on = match request.phase {
            Phase::WaitingToSend => has_room(lack_of_room_to_send, backlog_free),
            Phase::Queued if request.habit.is_cheap() => has_idle_worker(Lane::Cheap),
            Phase::Queued => {
                has_idle_worker(Lane::Heavy) && (request.need == 0 || has_room(lack, heavy_free))
            }
            Phase::Working(run) if run.is_paused && !run.must_stop => has_room(lack, heavy_free),
            _ => false,
        };
        assert!(!could_go_on, "promise 2: a request waits for nothing: {request:?}");
    }
}

/// The memory that a request waits for in the heavy lane.
fn lack(request: &Request) -> usize {
    match request.phase {
        Phase::Queued => request.need,
        Phase::Working(run) if run.is_paused => request.need - request.held.0,
        _ => 0,
    }
}

fn lack_of_room_to_send(request: &Request) -> usize {
    if request.phase == Phase::WaitingToSend { request.habit.body - request.body_held } else { 0 }
}

fn older_than<'a>(world: &'a World, request: &'a Request) -> impl Iterator<Item = &'a Request> {
    world.requests.iter().filter(|other| other.job < request.job)
}

fn runs_in(world: &World, lane: Lane) -> impl Iterator<Item = Run> {
    world.requests.iter().filter_map(Request::run).filter(move |run| run.ration.lane == lane)
}

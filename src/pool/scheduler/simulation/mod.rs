//! The pool's referee. It plays seeded mixes of callers against the scheduler, and checks the
//! promises after every event. A failure names its seed, which replays it.

mod mix;
mod promises;
mod world;

use std::ops::Range;
use std::panic::catch_unwind;

use world::{Phase, World};

/// The requests that are sent by this tick must all end while new ones keep coming.
const WATCHED_TICKS: usize = 100;

fn play(seed: u64, deadline_ticks: usize) {
    let mut world = World::new(seed, deadline_ticks);
    let is_under_way = |world: &World, sent_by: usize| {
        let mut requests = world.requests.iter();
        requests.any(|request| {
            request.began <= sent_by && !matches!(request.phase, Phase::AwayUntil(_))
        })
    };
    while world.tick < WATCHED_TICKS || is_under_way(&world, WATCHED_TICKS) {
        world.play_a_tick(true);
    }
    while is_under_way(&world, usize::MAX) {
        world.play_a_tick(false);
    }
    let load = world.scheduler.load();
    assert_eq!([load.waiting, load.running, load.memory], [0; 3]);
}

fn play_all(seeds: Range<u64>, deadline_ticks: usize) {
    for seed in seeds {
        assert!(catch_unwind(|| play(seed, deadline_ticks)).is_ok(), "seed {seed}");
    }
}

#[test]
fn the_promises_hold_while_there_is_time_for_everyone() {
    play_all(0..2_000, 1_000_000);
}

/// Late requests are passed over on purpose here, until their deadline ends them.
#[test]
fn the_promises_hold_while_many_requests_miss_their_deadline() {
    play_all(0..2_000, 120);
}

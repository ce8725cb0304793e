//! The cheap lane, and the first promise.

use std::sync::Mutex;

use tokio::time::{Instant, advance};

use super::*;
use crate::service::pool::cheap::BEHIND;
use crate::service::pool::supervisor::Quota;

#[tokio::test(start_paused = true)]
async fn a_cheap_request_is_answered_while_heavy_ones_have_every_slot_and_all_their_memory() {
    let pool = &pool(1);
    let mut heavy = Vec::new();
    for _ in 0..=MAX_QUEUE {
        heavy.push(Call::send(pool, Work::held(0, [HEAVY; 2])).await);
    }
    until(|| pool.load().memory == HEAVY).await;
    assert_eq!(
        Call::send(pool, Work::quick(0)).await.outcome().await.err(),
        Some(Refusal::QueueFull)
    );
    let cheap = |meter: Meter| Work::quick(1000).run(meter);
    assert_eq!(try_cheap(pool, &Stopwatch::start(), cheap).await, Ok(Some(Ok(()))));
}

#[tokio::test(start_paused = true)]
async fn small_bodies_that_wait_for_the_heavy_lane_leave_half_of_their_share() {
    let pool = &Arc::new(Pool::new(1, 1000, BUDGET, DEADLINE));
    let count = pool.budget.small.size / SMALL_BODY;
    let mut waiting = Vec::new();
    for _ in 0..count {
        waiting.push(Call::with_body(pool, SMALL_BODY, Work::held(0, [0; 2])).await);
    }
    until_load_is(pool, 1, count - 1).await;
    assert_eq!(pool.budget.small.used(), pool.budget.small.size / 2);
}

#[tokio::test(start_paused = true)]
async fn work_is_stopped_exactly_at_its_quota_on_the_spot_and_on_a_worker() {
    let pool = &pool(1);
    let Quota { steps, bytes } = Quota::CHEAP;
    for (steps, bytes, is_cheap) in
        [(steps, bytes, true), (steps + 1, 0, false), (0, bytes + 1, false)]
    {
        let work = move |mut meter: Meter| {
            meter.foresee(steps).and_then(|()| meter.set_aside(bytes, || {}))
        };
        assert_eq!(try_cheap(pool, &Stopwatch::start(), work).await.unwrap().is_some(), is_cheap);
        let check = |_: &[u8], meter: Meter| Ok::<_, Refusal>(Some(work(meter)));
        let checked = pool.cheap.try_run(Instant::now(), no_body(pool), check, |_, _, _| ()).await;
        assert_eq!(matches!(checked, Ok(Tried::Finished(_))), is_cheap);
    }
}

#[tokio::test(start_paused = true)]
async fn a_cheap_request_is_answered_while_waiting_bodies_fill_their_share() {
    let pool = &pool(1);
    let mut waiting = pool.budget.small.lease();
    waiting.grow(pool.budget.small.size).await;
    let allocate = |mut meter: Meter| meter.set_aside(Quota::CHEAP.bytes, || {});
    let check = |_: &[u8], meter: Meter| Ok::<_, Refusal>(Some(allocate(meter)));
    let work = move |_: &[u8], checked, meter: Meter| (checked, allocate(meter));
    let tried = pool.cheap.try_run(Instant::now(), no_body(pool), check, work).await;
    assert!(matches!(tried, Ok(Tried::Finished(Finished { result: (None, Ok(())), .. }))));
}

#[tokio::test(start_paused = true)]
async fn requests_that_arrive_together_share_one_thread() {
    let (pool, stopwatch) = (&pool(4), &Stopwatch::start());
    let look = || try_cheap(pool, stopwatch, |_| std::thread::current().id());
    let (first, second, third) = tokio::join!(look(), look(), look());
    assert!(first.unwrap().is_some());
    assert_eq!([second, third], [first; 2]);
}

/// The order in which a costly cheap job and then a tiny one are answered.
async fn answers_after(wait: Duration) -> Vec<usize> {
    let (pool, stopwatch) = (&pool(1), &Stopwatch::start());
    let answered = Arc::new(Mutex::new(Vec::new()));
    let job = |steps| {
        let answered = Arc::clone(&answered);
        move |mut meter: Meter| meter.spend(steps).map(|()| answered.lock().unwrap().push(steps))
    };
    advance(wait).await;
    let [costly, tiny] =
        [Quota::CHEAP.steps, 1].map(|steps| try_cheap(pool, stopwatch, job(steps)));
    assert_eq!(tokio::join!(biased; costly, tiny), (Ok(Some(Ok(()))), Ok(Some(Ok(())))));
    answered.lock().unwrap().clone()
}

#[tokio::test(start_paused = true)]
async fn only_a_lane_that_is_behind_lets_the_cheapest_go_first() {
    assert_eq!(answers_after(BEHIND).await, [Quota::CHEAP.steps, 1]);
    assert_eq!(answers_after(2 * BEHIND).await, [1, Quota::CHEAP.steps]);
}

//! The heavy lane, and the second and third promises.

use std::sync::mpsc;

use tokio::time::advance;

use super::*;
use crate::service::pool::supervisor::Quota;
use crate::service::pool::threads::Threads;
use crate::service::pool::upload::SHORT_BODY;

#[tokio::test(start_paused = true)]
async fn a_short_request_is_tried_once_a_running_job_is_long_and_no_sooner() {
    let pool = &pool(1);
    let running = Call::send(pool, Work::held(LONG_STEPS - 1, [1; 2])).await;
    until(|| pool.load().memory > 0).await;
    let mut short = Call::send(pool, Work::held(Quota::SHORT.steps, [0; 2])).await;
    assert_eq!((pool.load().running, pool.load().waiting), (1, 1));
    running.work.steps.store(LONG_STEPS, SeqCst);
    short.answer().await;
    assert_eq!(short.runs(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_short_request_whose_try_lacked_memory_is_tried_again_when_that_is_free() {
    let pool = &pool(1);
    let unread = Call::send(pool, Work::quick(HEAVY)).await.answer().await;
    let _long = Call::send(pool, Work::long()).await;
    let mut short = Call::send(pool, Work::quick(HEAVY / 2)).await;
    until(|| pool.budget.heavy.waiting.get() == 1).await;
    drop(unread);
    short.answer().await;
}

#[tokio::test(start_paused = true)]
async fn workers_are_given_in_the_order_of_arrival_even_after_a_try_on_the_spare_one() {
    let pool = &pool(1);
    let mut requests = vec![Call::send(pool, Work::long()).await];
    for length in [0, SHORT_BODY + 1, 0, SHORT_BODY + 1] {
        requests.push(Call::with_body(pool, length, Work::long()).await);
    }
    let mut runs = [1, 1, 0, 1, 0];
    for turn in 0..runs.len() {
        until(|| requests.iter().map(Call::runs).eq(runs)).await;
        until_load_is(pool, 1, runs.len() - 1 - turn).await;
        requests[turn].answer().await;
        if let Some(next) = runs.get_mut(turn + 1) {
            *next += 1;
        }
    }
}

/// Whether a request is refused that has waited for this part of the deadline.
async fn is_refused(pool: &Arc<Pool>, waited: f64, others: usize) -> bool {
    let mut running = Call::send(pool, Work::held(0, [0; 2])).await;
    let mut late = Call::send(pool, Work::quick(0)).await;
    advance(DEADLINE.mul_f64(waited)).await;
    let mut behind = Vec::new();
    for _ in 0..others {
        behind.push(Call::send(pool, Work::quick(0)).await);
    }
    running.answer().await;
    let refusal = late.outcome().await.err();
    until_load_is(pool, 0, 0).await;
    refusal == Some(Refusal::WaitedTooLong)
}

#[tokio::test(start_paused = true)]
async fn a_late_request_is_refused_unless_nobody_else_waits() {
    assert!(!is_refused(&pool(1), 0.74, 1).await);
    assert!(is_refused(&pool(1), 0.76, 1).await);
    assert!(!is_refused(&pool(1), 0.99, 0).await);
}

/// A caller waits for this part of the deadline, and hangs up once its job has started.
async fn miss_after(pool: &Arc<Pool>, waited: f64) {
    let mut running = Call::send(pool, Work::held(0, [0; 2])).await;
    let missing = Call::send(pool, Work::held(0, [0; 2])).await;
    advance(DEADLINE.mul_f64(waited)).await;
    running.answer().await;
    until(|| missing.runs() == 1).await;
    drop(missing);
    until_load_is(pool, 0, 0).await;
}

#[tokio::test(start_paused = true)]
async fn the_queue_timeout_is_whole_again_after_an_idle_deadline() {
    for (idle, is_still_short) in [(0.4, true), (1.0, false)] {
        let pool = &pool(1);
        miss_after(pool, 0.2).await;
        advance(DEADLINE.mul_f64(idle)).await;
        assert_eq!(is_refused(pool, 0.5, 1).await, is_still_short);
    }
}

#[tokio::test(start_paused = true)]
async fn the_queue_timeout_halves_after_a_late_start_and_grows_with_answers() {
    for (waited, is_a_late_start) in [(0.05, false), (0.2, true)] {
        let pool = &pool(1);
        miss_after(pool, waited).await;
        assert_eq!(is_refused(pool, 0.45, 1).await, is_a_late_start);

        for _ in 0..10 {
            Call::send(pool, Work::quick(0)).await.answer().await;
        }
        assert!(!is_refused(pool, 0.45, 1).await);
    }
}

#[tokio::test(start_paused = true)]
async fn a_job_that_is_short_of_memory_leaves_its_worker_and_runs_again_unless_it_is_long() {
    for (steps, kept_bytes, runs) in [(LONG_STEPS - 1, 0, 2), (LONG_STEPS, 1, 1)] {
        let pool = &pool(1);
        let unread = Call::send(pool, Work::quick(HEAVY / 2)).await.answer().await;
        let mut large = Call::send(pool, Work::held(steps, [1, HEAVY])).await;
        large.let_go();
        until(|| pool.budget.heavy.waiting.get() == 1).await;
        assert_eq!(pool.load().memory, unread.bytes() + kept_bytes);
        until_load_is(pool, 0, 1).await;

        Call::send(pool, Work::quick(1000)).await.answer().await;
        drop(unread);
        large.answer().await;
        assert_eq!(large.runs(), runs);
    }
}

#[tokio::test(start_paused = true)]
async fn two_long_jobs_that_need_each_others_memory_are_both_answered() {
    let pool = &pool(2);
    let work = || Work::held(LONG_STEPS, [HEAVY / 3, HEAVY]);
    let (mut first, mut second) = (Call::send(pool, work()).await, Call::send(pool, work()).await);
    until(|| pool.load().memory >= HEAVY / 3 * 2).await;
    first.let_go();
    until_load_is(pool, 1, 1).await;
    second.let_go();
    first.answer().await;
    second.answer().await;
    assert_eq!([first.runs(), second.runs()], [1, 2]);
}

#[tokio::test(start_paused = true)]
async fn a_hang_up_frees_the_memory_wait_permit() {
    let pool = &pool(1);
    let _unread = Call::send(pool, Work::quick(HEAVY)).await.answer().await;
    let large = Call::send(pool, Work::held(LONG_STEPS, [1; 2])).await;
    until(|| pool.heavy.workers.memory_wait_permit.available_permits() == 0).await;
    drop(large);
    until(|| pool.heavy.free_permits() == [1 + MAX_QUEUE, 1, 1, 1]).await;
}

#[tokio::test(start_paused = true)]
async fn only_what_the_heavy_share_could_never_hold_is_refused() {
    let pool = &pool(1);
    Call::send(pool, Work::quick(HEAVY)).await.answer().await;
    let never_fits = Err(Stop::OutOfMemory { limit: BUDGET, least_limit: BUDGET + 16 });
    assert_eq!(
        Call::send(pool, Work::quick(HEAVY + 1)).await.outcome().await.unwrap().result,
        never_fits
    );
}

#[tokio::test(start_paused = true)]
async fn a_panic_fails_one_request_in_either_lane_and_gives_everything_back() {
    let (pool, stopwatch) = (&pool(1), &Stopwatch::start());
    let fail = |meter: Meter| {
        Work::quick(1000).run(meter).unwrap();
        panic!("on purpose");
    };
    assert_eq!(try_cheap::<()>(pool, stopwatch, fail).await, Err(Refusal::Panicked));
    let body = Upload::new(pool, stopwatch, Some(0), 0).finish();
    assert_eq!(
        pool.heavy.run::<()>(stopwatch, body, move |_, meter| fail(meter)).await.err(),
        Some(Refusal::Panicked)
    );
    Call::send(pool, Work::quick(HEAVY)).await.answer().await;
}

#[tokio::test(start_paused = true)]
async fn the_time_of_a_stopped_run_counts_as_waiting() {
    let pool = &pool(1);
    let _unread = Call::send(pool, Work::quick(HEAVY)).await.answer().await;
    let large = Call::send(pool, Work::held(0, [0, HEAVY])).await;
    until(|| large.runs() == 1).await;
    advance(DEADLINE / 2).await;
    assert_eq!(large.stopwatch.times().working, DEADLINE / 2);

    large.let_go();
    until(|| pool.budget.heavy.waiting.get() == 1).await;
    let times = large.stopwatch.times();
    assert_eq!((times.waiting, times.working), (DEADLINE / 2, Duration::ZERO));
}

#[tokio::test]
async fn a_job_that_follows_another_gets_its_thread() {
    let threads = Arc::new(Threads::default());
    let (sender, seen) = mpsc::channel();
    let look = move || sender.send(std::thread::current().id()).unwrap();
    let same_threads = Arc::clone(&threads);
    threads.run(Box::new(move || {
        look();
        Box::new(move || same_threads.run(Box::new(move || Box::new(look))))
    }));
    assert_eq!(seen.recv().unwrap(), seen.recv().unwrap());
}

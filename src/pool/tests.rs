//! What can't be shown through HTTP, or only with a real clock that would make it flaky.

use std::future::Future;
use std::pin::pin;
use std::sync::Mutex;
use std::task::{Context as TaskContext, Waker};

use tokio::time::{Instant, advance, sleep, timeout};

use super::need::MOST_STOPS;
use super::run::Cost;
use super::waiting::WaitingJobs;
use super::*;
use crate::context::CURRENT;

const DEADLINE: Duration = Duration::from_secs(100);
const BUDGET: usize = 64 << 20;
const HEAVY: usize = BUDGET / 8 * HEAVY_EIGHTHS;
const BACKLOG: usize = BUDGET / 8 * BACKLOG_EIGHTHS;

fn pool() -> Pool {
    Pool::new(1, 10, BUDGET, DEADLINE)
}

fn context() -> Arc<Context> {
    Context::new(&axum::http::Request::new(()), "/")
}

async fn run_heavy<T: Send + 'static>(
    pool: &Pool,
    work: impl Fn(Meter) -> T + Copy + Send + 'static,
) -> Result<T, Refusal> {
    let body = pool.backlog.lease().hold(Vec::new());
    Ok(pool.run_heavy(&context(), body, move |_, meter| work(meter)).await?.result)
}

/// `None` if the work is heavy.
fn result<T>(tried: Result<Tried<T>, Refusal>) -> Option<T> {
    match tried.unwrap() {
        Tried::Done(finished) => Some(finished.result),
        Tried::Heavy => None,
        Tried::CutShort => panic!("it was cut short"),
    }
}

/// Uses so many steps and bytes.
fn using(steps: usize, bytes: usize) -> impl Fn(Meter) -> Result<(), Stop> + Copy {
    move |mut meter| {
        meter.spend(steps)?;
        meter.set_aside(bytes, || {})
    }
}

#[tokio::test]
async fn a_panic_fails_one_request_wherever_it_runs_and_gives_everything_back() {
    let pool = pool();
    let fail = |meter: Meter| {
        using(0, 1000)(meter).unwrap();
        panic!("on purpose");
    };
    assert_eq!(pool.try_here(fail).err(), Some(Refusal::Panicked));
    assert_eq!(
        pool.try_cheap(&context(), Attempt::Deferred, fail).await.err(),
        Some(Refusal::Panicked)
    );
    assert_eq!(run_heavy(&pool, fail).await, Err(Refusal::Panicked));
    assert_eq!(run_heavy(&pool, |_| 7).await, Ok(7));
    assert_eq!(pool.load().memory, 0);
}

#[tokio::test]
async fn work_runs_in_the_context_of_its_request() {
    let context = context();
    let seen = pool().try_cheap(&context, Attempt::First, |_| CURRENT.get().id.clone()).await;
    assert_eq!(result(seen), Some(context.id.clone()));
}

#[tokio::test]
async fn the_cheap_lane_stops_work_exactly_at_its_ration() {
    let pool = pool();
    for (steps, bytes, is_cheap) in
        [(CHEAP_STEPS, CHEAP_BYTES, true), (CHEAP_STEPS + 1, 0, false), (0, CHEAP_BYTES + 1, false)]
    {
        let work = using(steps, bytes);
        assert_eq!(result(pool.try_here(work)).is_some(), is_cheap);
        assert_eq!(
            result(pool.try_cheap(&context(), Attempt::Deferred, work).await).is_some(),
            is_cheap
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_cheap_lane_that_is_behind_cuts_only_a_first_try_short() {
    let pool = pool();
    let context = context();
    let late = async |attempt, steps| {
        let mut waiting = pin!(pool.try_cheap(&context, attempt, using(steps, 0)));
        assert!(is_pending(&mut waiting));
        advance(Duration::from_millis(3)).await;
        waiting.await
    };
    assert_eq!(result(late(Attempt::First, 100).await), Some(Ok(())));
    assert!(matches!(late(Attempt::First, CHEAP_STEPS).await, Ok(Tried::CutShort)));
    assert_eq!(result(late(Attempt::First, CHEAP_STEPS + 1).await), None);
    assert_eq!(result(late(Attempt::Deferred, CHEAP_STEPS).await), Some(Ok(())));
}

#[tokio::test]
async fn only_what_the_heavy_share_could_never_hold_is_refused() {
    let pool = pool();
    let never_fits = Err(Stop::NeverFits { budget: BUDGET });
    assert_eq!(run_heavy(&pool, using(0, HEAVY)).await, Ok(Ok(())));
    assert_eq!(run_heavy(&pool, using(0, HEAVY + 1)).await, Ok(never_fits));
    assert_eq!(result(pool.try_here(using(0, HEAVY + 1))), Some(never_fits));
}

#[tokio::test]
async fn work_that_is_always_short_of_memory_runs_only_a_few_times() {
    static RUNS: Mutex<u32> = Mutex::new(0);
    static POOL: std::sync::LazyLock<Pool> = std::sync::LazyLock::new(pool);
    // A rival takes all that is free, and the work then asks for one byte more than it was given.
    let outcome = run_heavy(&POOL, |meter| {
        *RUNS.lock().unwrap() += 1;
        let share = &POOL.heavy.memory;
        let rival = share.try_lease(share.free()).unwrap();
        using(0, HEAVY.min(HEAVY - rival.bytes() + 1))(meter)
    });
    assert_eq!(outcome.await, Ok(Ok(())));
    assert!((2..=MOST_STOPS + 1).contains(&*RUNS.lock().unwrap()));
}

/// A lane's waiting jobs, each of which is only a name.
struct Lane {
    jobs: WaitingJobs<&'static str>,
    memory: Arc<Share>,
}

impl Lane {
    fn new() -> Self {
        Self { jobs: WaitingJobs::new(DEADLINE), memory: Share::new(BUDGET, HEAVY_EIGHTHS) }
    }

    fn add(&mut self, name: &'static str, need: Need) {
        self.jobs.add(name, need, Instant::now());
    }

    fn next(&mut self, is_any_running: bool) -> Option<&'static str> {
        self.jobs.take_next(&self.memory, is_any_running).map(|start| start.task)
    }

    /// Which of two jobs goes first, when the older has waited this part of the deadline.
    async fn first_after(&mut self, wait: f64) -> &'static str {
        self.add("old", Need::Unknown);
        advance(DEADLINE.mul_f64(wait)).await;
        self.add("new", Need::Unknown);
        let first = self.next(false).unwrap();
        self.next(false).unwrap();
        first
    }
}

#[tokio::test(start_paused = true)]
async fn jobs_go_in_order_until_that_makes_them_late() {
    let mut lane = Lane::new();
    assert_eq!(lane.first_after(0.7).await, "old");
    assert_eq!(lane.first_after(0.8).await, "new");

    // A job that was too long in itself says nothing about the queue.
    lane.jobs.note_run(Cost::default(), Duration::ZERO, false);
    assert_eq!(lane.first_after(0.7).await, "old");
    for _ in 0..5 {
        lane.jobs.note_run(Cost::default(), DEADLINE / 2, false);
    }
    assert_eq!(lane.first_after(0.09).await, "old");
    assert_eq!(lane.first_after(0.11).await, "new");

    for _ in 0..64 {
        lane.jobs.note_run(Cost::default(), Duration::ZERO, true);
    }
    assert_eq!(lane.first_after(0.7).await, "old");
}

#[tokio::test(start_paused = true)]
async fn a_deferred_job_lets_newer_ones_pass_but_not_for_ever() {
    let mut lane = Lane::new();
    lane.add("deferred", Need::Deferred);
    advance(DEADLINE.mul_f64(0.09)).await;
    lane.add("soon after", Need::Little);
    advance(DEADLINE.mul_f64(0.02)).await;
    lane.add("long after", Need::Little);
    let order = [(); 3].map(|()| lane.next(true).unwrap());
    assert_eq!(order, ["soon after", "deferred", "long after"]);
}

#[tokio::test(start_paused = true)]
async fn new_jobs_do_not_take_the_memory_that_a_stopped_one_waits_for() {
    let mut lane = Lane::new();
    let held = lane.memory.try_lease(HEAVY / 2).unwrap();
    lane.add("small", Need::Unknown);
    lane.add("other", Need::Unknown);
    lane.add("large", Need::Unknown.after_stop(HEAVY / 4 * 3, HEAVY));
    assert_eq!(lane.next(true), None);

    // With nothing running, a reply holds the memory, and one job at a time may pass.
    let passer = lane.jobs.take_next(&lane.memory, false).unwrap();
    assert_eq!((passer.task, passer.grant.ceiling), ("small", HEAVY / 16));
    drop(held);
    assert_eq!([lane.next(true), lane.next(true)], [Some("large"), Some("other")]);
}

#[tokio::test(start_paused = true)]
async fn unread_replies_that_hold_nearly_all_the_memory_do_not_stop_small_jobs() {
    let mut lane = Lane::new();
    let _replies = lane.memory.try_lease(HEAVY - HEAVY / 100).unwrap();
    lane.add("large", Need::Unknown.after_stop(HEAVY / 10, HEAVY));
    lane.add("small", Need::Unknown);
    assert_eq!([lane.next(false), lane.next(false)], [Some("small"), None]);
}

#[tokio::test(start_paused = true)]
async fn a_new_job_waits_for_as_much_memory_as_the_last_one_took() {
    let mut lane = Lane::new();
    lane.jobs.note_run(Cost { steps: 100, peak_bytes: HEAVY / 2 }, Duration::ZERO, true);
    let _held = lane.memory.try_lease(HEAVY / 2 + 1).unwrap();
    lane.add("new", Need::Unknown);
    assert_eq!([lane.next(true), lane.next(false)], [None, Some("new")]);
}

#[tokio::test]
async fn a_job_that_is_unlike_the_last_one_gives_back_what_it_does_not_use() {
    static POOL: std::sync::LazyLock<Pool> = std::sync::LazyLock::new(pool);
    run_heavy(&POOL, using(100_000, HEAVY)).await.unwrap().unwrap();
    let held = run_heavy(&POOL, |mut meter| {
        [100_000, 200_000].map(|steps| meter.spend(steps).map(|()| POOL.load().memory))
    });
    assert_eq!(held.await, Ok([Ok(HEAVY), Ok(0)]));
}

fn is_pending(future: impl Future) -> bool {
    pin!(future).poll(&mut TaskContext::from_waker(Waker::noop())).is_pending()
}

#[tokio::test(start_paused = true)]
async fn an_upload_grows_only_while_all_of_it_would_fit() {
    let (pool, context) = (pool(), context());
    let quarter = vec![0; BACKLOG / 4];
    let [mut first, mut second] =
        [(); 2].map(|()| Upload::new(&pool, &context, Some(BACKLOG / 4 * 3), BUDGET));
    first.append(&quarter).await.unwrap();
    first.append(&quarter).await.unwrap();
    assert!(is_pending(second.append(&quarter)));
    first.append(&quarter).await.unwrap();

    let finish_first = async {
        sleep(DEADLINE / 4).await;
        drop(first);
    };
    assert_eq!(tokio::join!(second.append(&quarter), finish_first).0, Ok(()));
    assert_eq!(context.stopwatch.times().waiting, DEADLINE / 4);
}

/// Whether an upload that grows by `step` five times a second is told to make way.
async fn is_evicted(step: usize, does_another_wait: bool) -> bool {
    let (pool, context) = (pool(), context());
    let mut upload = Upload::new(&pool, &context, Some(BACKLOG), BUDGET);
    upload.append(&vec![0; BACKLOG / 2]).await.unwrap();
    pool.backlog.waiters.send_replace(does_another_wait.into());
    for _ in 0..3 {
        if timeout(Duration::from_millis(200), upload.evicted()).await.is_ok() {
            return true;
        }
        upload.append(&vec![0; step]).await.unwrap();
    }
    false
}

#[tokio::test(start_paused = true)]
async fn only_an_upload_that_falls_behind_is_evicted_and_only_for_another() {
    assert!(is_evicted(BACKLOG / 2 / 1000, true).await);
    assert!(!is_evicted(BACKLOG / 2 / 700, true).await);
    assert!(!is_evicted(0, false).await);
}

#[tokio::test(start_paused = true)]
async fn a_chunked_upload_moves_to_the_backlog_once_it_is_not_small() {
    let (pool, context) = (pool(), context());
    let mut upload = Upload::new(&pool, &context, None, 40_000);
    let text = b"0123456789".repeat(4000);
    for (part, expected) in
        [(0..16_384, [16_384, 0]), (16_384..16_385, [0, 16_385]), (16_385..40_000, [0, 40_000])]
    {
        upload.append(&text[part]).await.unwrap();
        assert_eq!([pool.cheap.memory.used(), pool.backlog.used()], expected);
    }
    let body = upload.finish();
    assert_eq!((body.as_ref(), body.bytes.capacity()), (&text[..], text.len()));
}

#[tokio::test]
async fn small_bodies_that_wait_leave_half_the_cheap_share_free() {
    let pool = pool();
    let body = |bytes| pool.cheap.memory.try_lease(bytes).unwrap().hold(vec![0; bytes]);
    let _waiting = body(pool.cheap.memory.size / 2);
    let _backlog = pool.backlog.try_lease(BACKLOG - 1).unwrap();
    assert!(pool.run_heavy(&context(), body(1), |_, _| {}).await.is_ok());
    assert_eq!(
        pool.run_heavy(&context(), body(2), |_, _| {}).await.err(),
        Some(Refusal::BacklogFull)
    );
}

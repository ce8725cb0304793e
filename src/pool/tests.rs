//! The pool with its threads. What it decides is tested with the scheduler.

use std::future::Future;
use std::pin::pin;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context as TaskContext, Waker};

use tokio::task::yield_now;
use tokio::time::{advance, sleep, timeout};

use super::scheduler::{BACKLOG_EIGHTHS, HEAVY_EIGHTHS, LONG_STEPS};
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
    context: &Arc<Context>,
    work: impl Fn(Meter) -> T + Send + 'static,
) -> Result<Finished<T>, Refusal> {
    let body = Arc::new(Upload::new(pool, context, Some(0), 0).finish());
    pool.run_heavy(context, body, move |_, meter| work(meter)).await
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
    let (pool, context) = (&pool(), &context());
    let fail = |meter: Meter| {
        using(0, 1000)(meter).unwrap();
        panic!("on purpose");
    };
    assert_eq!(pool.try_here(context, fail).err(), Some(Refusal::Panicked));
    assert_eq!(pool.try_cheap(context, fail).await.err(), Some(Refusal::Panicked));
    assert_eq!(run_heavy(pool, context, fail).await.err(), Some(Refusal::Panicked));
    assert_eq!(run_heavy(pool, context, |_| 7).await.unwrap().result, 7);
    assert_eq!(pool.load().memory, 0);
}

#[tokio::test]
async fn work_runs_in_the_context_of_its_request() {
    let context = context();
    let seen = pool().try_cheap(&context, |_| CURRENT.get().id.clone()).await;
    assert_eq!(seen.unwrap().unwrap().result, context.id);
}

#[tokio::test]
async fn the_cheap_lane_stops_work_exactly_at_its_ration() {
    let (pool, context) = (pool(), &context());
    let Ration { steps, bytes, .. } = Ration::CHEAP;
    for (steps, bytes, is_cheap) in
        [(steps, bytes, true), (steps + 1, 0, false), (0, bytes + 1, false)]
    {
        let work = using(steps, bytes);
        assert_eq!(pool.try_here(context, work).unwrap().is_some(), is_cheap);
        assert_eq!(pool.try_cheap(context, work).await.unwrap().is_some(), is_cheap);
    }
}

#[tokio::test]
async fn only_what_the_heavy_share_could_never_hold_is_refused() {
    let (pool, context) = (&pool(), &context());
    let never_fits = Err(Stop::NeverFits { budget: BUDGET, least_budget: BUDGET + 8 });
    assert_eq!(run_heavy(pool, context, using(0, HEAVY)).await.unwrap().result, Ok(()));
    assert_eq!(run_heavy(pool, context, using(0, HEAVY + 1)).await.unwrap().result, never_fits);
    assert_eq!(pool.try_here(context, using(0, HEAVY + 1)).unwrap().unwrap().result, never_fits);
}

/// How often a job runs that is short of memory after so many steps.
async fn runs_when_short_after(steps: usize) -> usize {
    let (pool, context) = (&pool(), &context());
    let unread = run_heavy(pool, context, using(0, HEAVY)).await.unwrap();
    let runs = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&runs);
    let job = run_heavy(pool, context, move |meter| {
        counted.fetch_add(1, Relaxed);
        using(steps, 1)(meter)
    });
    let read_slowly = async {
        // The job's thread takes real time, so the clock goes on until the job is seen to wait.
        let waited = || context.stopwatch.times().waiting;
        while runs.load(Relaxed) == 0 {
            yield_now().await;
        }
        let before = waited();
        while waited() == before {
            advance(Duration::from_nanos(1)).await;
        }
        drop(unread);
    };
    assert_eq!(tokio::join!(job, read_slowly).0.unwrap().result, Ok(()));
    runs.load(Relaxed)
}

#[tokio::test(start_paused = true)]
async fn a_job_that_is_short_of_memory_runs_again_unless_it_is_long() {
    assert_eq!(runs_when_short_after(LONG_STEPS - 1).await, 2);
    assert_eq!(runs_when_short_after(LONG_STEPS).await, 1);
}

#[tokio::test]
async fn foreseen_steps_stop_a_run_that_could_not_afford_them_but_do_not_make_it_long() {
    let (pool, context) = (&pool(), &context());
    let foresee =
        |mut meter: Meter| meter.foresee(LONG_STEPS).and_then(|()| meter.set_aside(1, || {}));
    assert!(pool.try_here(context, foresee).unwrap().is_none());

    let _unread = run_heavy(pool, context, using(0, HEAVY)).await.unwrap();
    // A long job would keep the only worker, and the next one would never run.
    tokio::select! {
        biased;
        _ = run_heavy(pool, context, foresee) => panic!("it has no memory"),
        next = run_heavy(pool, context, |_| 7) => assert_eq!(next.unwrap().result, 7),
    }
}

#[tokio::test(start_paused = true)]
async fn the_time_of_a_stopped_run_counts_as_waiting() {
    let stopwatch = &context().stopwatch;
    stopwatch.switch_to(crate::stopwatch::Phase::Working);
    advance(DEADLINE).await;
    stopwatch.count_work_as_waiting();
    assert_eq!((stopwatch.times().waiting, stopwatch.times().working), (DEADLINE, Duration::ZERO));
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
    let finish_first = async {
        first.append(&quarter).await.unwrap();
        sleep(DEADLINE / 4).await;
        drop(first);
    };
    assert_eq!(tokio::join!(biased; second.append(&quarter), finish_first).0, Ok(()));
    assert_eq!(context.stopwatch.times().waiting, DEADLINE / 4);
}

/// Whether an upload that grows by `step` five times a second is told to make way.
async fn is_evicted(step: usize, does_another_wait: bool) -> bool {
    let (pool, context) = (pool(), context());
    let [mut upload, mut another] =
        [(); 2].map(|()| Upload::new(&pool, &context, Some(BACKLOG), BUDGET));
    upload.append(&vec![0; BACKLOG / 2]).await.unwrap();
    assert!(!does_another_wait || is_pending(another.append(b" ")));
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
    let mut whole_backlog = Upload::new(&pool, &context, Some(BACKLOG), BUDGET);
    whole_backlog.append(&vec![0; BACKLOG]).await.unwrap();
    let text = b"0123456789".repeat(4000);
    let (small, rest) = text.split_at(SMALL_BODY);
    let mut upload = Upload::new(&pool, &context, None, 2 * text.len());
    upload.append(small).await.unwrap();

    let make_room = async {
        assert_eq!((pool.load().waiting, pool.load().memory), (1, BACKLOG));
        drop(whole_backlog);
    };
    tokio::join!(biased; upload.append(rest), make_room).0.unwrap();
    let body = upload.finish();
    assert_eq!((body.bytes(), pool.load().memory), (&text[..], text.len()));
}

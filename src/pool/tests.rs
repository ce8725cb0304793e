//! What can't be shown through HTTP, or only with a real clock that would make it flaky.

use std::sync::mpsc;

use tokio::sync::oneshot;
use tokio::task::{JoinHandle, yield_now};
use tokio::time::advance;

use super::*;
use crate::context::{CURRENT, Context};
use crate::meter::{Meter, Stop};

const DEADLINE: Duration = Duration::from_secs(100);
const BUDGET: usize = 8 << 20;

fn pool(max_queue: usize) -> Pool {
    Pool::new(1, max_queue, BUDGET, DEADLINE)
}

async fn heavy(pool: &Pool) -> Job {
    pool.admit(Instant::now(), 0, usize::MAX).await.unwrap()
}

/// Work that, once it has begun, keeps its worker until it is released.
struct Held {
    begun: oneshot::Receiver<()>,
    release: mpsc::Sender<()>,
    outcome: JoinHandle<Result<((), Job), Refusal>>,
}

impl Held {
    async fn submit(job: Job) -> Self {
        let ((announce, begun), (release, released)) = (oneshot::channel(), mpsc::channel());
        let outcome = tokio::spawn(job.run(move |_| {
            let _ = (announce.send(()), released.recv());
        }));
        yield_now().await;
        Self { begun, release, outcome }
    }

    async fn start(job: Job) -> Self {
        let mut held = Self::submit(job).await;
        (&mut held.begun).await.unwrap();
        held
    }

    async fn finish(self) -> Job {
        drop(self.release);
        self.outcome.await.unwrap().unwrap().1
    }

    async fn refusal(self) -> Option<Refusal> {
        self.outcome.await.unwrap().err()
    }
}

async fn until_idle(pool: &Pool) {
    while pool.load().workers > 0 {
        yield_now().await;
    }
}

#[tokio::test]
async fn a_panic_fails_one_job_and_gives_everything_back() {
    let pool = pool(0);
    let work = |fails: bool| {
        move |mut meter: Meter| {
            meter.reserve::<u8>(1000).unwrap();
            assert!(!fails, "on purpose");
            7
        }
    };
    assert_eq!(heavy(&pool).await.run(work(true)).await.err(), Some(Refusal::Panicked));
    assert_eq!(heavy(&pool).await.run(work(false)).await.map(|(result, _)| result), Ok(7));
    until_idle(&pool).await;
    assert_eq!(pool.load().memory, 0);
}

#[tokio::test]
async fn work_runs_in_the_context_of_its_request() {
    let (pool, context) = (pool(0), Context::new(&axum::http::Request::new(()), "/"));
    let work = heavy(&pool).await.run(|_| CURRENT.get().id.clone());
    let (seen, _) = CURRENT.scope(Arc::clone(&context), work).await.unwrap();
    assert_eq!(seen, context.id);
}

#[tokio::test(start_paused = true)]
async fn the_deadline_stops_running_work_and_refuses_waiting_work() {
    let pool = pool(1);
    let (running, waiting) =
        (Held::start(heavy(&pool).await).await, Held::submit(heavy(&pool).await).await);
    assert_eq!(pool.admit(Instant::now(), 0, usize::MAX).await.err(), Some(Refusal::QueueFull));
    advance(DEADLINE.mul_f64(0.99)).await;
    assert!(!running.outcome.is_finished() && !waiting.outcome.is_finished());
    advance(DEADLINE / 50).await;
    assert_eq!(waiting.refusal().await, Some(Refusal::NoWorkerInTime));
    assert_eq!(running.refusal().await, Some(Refusal::DeadlinePassed(DEADLINE)));
}

#[tokio::test(start_paused = true)]
async fn a_job_that_has_had_a_worker_goes_ahead_of_new_ones() {
    let pool = pool(2);
    let checked = Held::start(heavy(&pool).await).await.finish().await;
    let running = Held::start(heavy(&pool).await).await;
    let (mut new, mut again) =
        (Held::submit(heavy(&pool).await).await, Held::submit(checked).await);
    running.finish().await;
    tokio::select! {
        _ = &mut again.begun => {}
        _ = &mut new.begun => panic!("the new job went first"),
    }
}

#[tokio::test(start_paused = true)]
async fn each_share_of_the_memory_admits_its_size_and_no_more() {
    let (pool, never_fits) = (pool(9), Stop::NeverFits { budget: BUDGET });
    for (micros, share) in [(CHEAP_MICROS, BUDGET / 8), (CHEAP_MICROS + 1, BUDGET / 4)] {
        let admit = |bytes| pool.admit(Instant::now(), bytes, micros);
        assert_eq!(admit(share + 1).await.err(), Some(never_fits.into()));
        let _jobs = [admit(share - 1).await.unwrap(), admit(1).await.unwrap()];
        assert_eq!(pool.load().memory, share);
        assert_eq!(admit(1).await.err(), Some(Stop::MemoryFull.into()));
    }
    // What a job held while it waited counts toward its lane's share once it runs.
    let job = pool.admit(Instant::now(), 1000, usize::MAX).await.unwrap();
    let asked = job.run(|mut meter| [BUDGET / 8 * 5 - 1000, 1].map(|n| meter.reserve::<u8>(n)));
    let (asked, job) = asked.await.unwrap();
    assert_eq!(asked, [Ok(()), Err(never_fits)]);
    let _reply = job.finish().hold(vec![0; 10]);
    assert_eq!(pool.load().memory, 10);
}

#[tokio::test(start_paused = true)]
async fn the_oldest_goes_first_until_it_has_waited_long_and_then_the_newest() {
    for (wait, oldest_goes_first) in [(DEADLINE / 10, true), (DEADLINE / 9, false)] {
        let pool = pool(2);
        let running = Held::start(heavy(&pool).await).await;
        let mut old = Held::submit(heavy(&pool).await).await;
        advance(wait).await;
        let mut new = Held::submit(heavy(&pool).await).await;
        running.finish().await;
        let went_first = tokio::select! { _ = &mut old.begun => true, _ = &mut new.begun => false };
        assert_eq!(went_first, oldest_goes_first);
    }
}

#[tokio::test(start_paused = true)]
async fn work_that_is_stopped_after_a_long_wait_is_refused_as_overload() {
    let stopped = Refusal::DeadlinePassed(DEADLINE);
    for (wait, refusal) in [(DEADLINE / 10, stopped), (DEADLINE / 9, Refusal::NoWorkerInTime)] {
        let pool = pool(1);
        let running = Held::start(heavy(&pool).await).await;
        let mut late = Held::submit(heavy(&pool).await).await;
        advance(wait).await;
        running.finish().await;
        (&mut late.begun).await.unwrap();
        advance(DEADLINE).await;
        assert_eq!(late.refusal().await, Some(refusal));
    }
}

#[test]
fn a_refused_lease_makes_way_at_once() {
    let memory = MemoryPool::new(80, 1);
    let [mut first, mut second] = [(); 2].map(|()| memory.lease());
    assert_eq!([first.grow_to(5), second.grow_to(5)], [Ok(()); 2]);
    assert_eq!([first.try_grow_to(6), second.try_grow_to(6)], [Err(Stop::MemoryFull); 2]);
    assert_eq!([first.grow_to(10), second.grow_to(10)], [Err(Stop::MemoryFull), Ok(())]);
}

/// A large upload grows by `step` five times a second, while another request is short of memory.
async fn is_evicted(step: usize) -> bool {
    let pool = pool(0);
    let mut upload = pool.upload(BUDGET);
    upload.append(&vec![0; BUDGET / 8]).await.unwrap();
    for _ in 0..3 {
        let short = async {
            for _ in 0..20 {
                tokio::time::sleep(Duration::from_millis(10)).await;
                assert_eq!(pool.backlog.lease().try_grow_to(BUDGET / 4), Err(Stop::MemoryFull));
            }
        };
        tokio::select! {
            () = upload.evicted() => return true,
            () = short => upload.append(&vec![0; step]).await.unwrap(),
        }
    }
    false
}

#[tokio::test(start_paused = true)]
async fn only_an_upload_that_falls_behind_is_evicted_and_only_in_a_shortage() {
    assert!(is_evicted(BUDGET / 8 / 50).await);
    assert!(!is_evicted(BUDGET / 8 / 25).await);
    let pool = pool(0);
    let mut stalled = pool.upload(BUDGET);
    stalled.append(&vec![0; BUDGET / 8]).await.unwrap();
    let mut other = pool.upload(BUDGET);
    let roomy = async {
        tokio::time::sleep(DEADLINE).await;
        other.append(&vec![0; BUDGET / 16]).await.unwrap();
        tokio::time::sleep(DEADLINE).await;
    };
    tokio::select! { () = stalled.evicted() => panic!("there was room for both"), () = roomy => {} }
}

#[tokio::test(start_paused = true)]
async fn an_upload_moves_to_the_backlog_once_it_is_not_small() {
    let pool = pool(0);
    let (mut upload, text) = (pool.upload(40_000), b"0123456789".repeat(4000));
    let used = || [&pool.cheap.memory, &pool.backlog].map(|share| *share.used());
    for (part, expected) in
        [(0..16_384, [16_384, 0]), (16_384..16_385, [0, 16_385]), (16_385..40_000, [0, 40_000])]
    {
        upload.append(&text[part.clone()]).await.unwrap();
        assert_eq!((upload.len(), used()), (part.end, expected));
    }
    let body = upload.finish();
    assert_eq!((body.as_ref(), body.bytes.capacity()), (&text[..], text.len()));
}

#[tokio::test(start_paused = true)]
async fn the_load_counts_running_and_waiting_work() {
    let pool = pool(2);
    let running = Held::start(heavy(&pool).await).await;
    let _waiting = [Held::submit(heavy(&pool).await).await, Held::submit(heavy(&pool).await).await];
    assert_eq!((pool.load().workers, pool.load().waiting), (1, 2));
    drop(running);
}

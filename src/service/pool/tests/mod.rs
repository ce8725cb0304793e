//! The real pool, on tokio's paused clock, with work that each test controls.

mod cheap;
mod heavy;
mod mixes;
mod shares;
mod uploads;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use tokio::task::{JoinHandle, yield_now};

use super::worker::LONG_STEPS;
use super::*;
use crate::engine::meter::Meter;
use crate::service::stopwatch::Stopwatch;

const DEADLINE: Duration = Duration::from_secs(100);
const BUDGET: usize = 64 << 20;
const HEAVY: usize = BUDGET / 8 * 5;
const BACKLOG: usize = BUDGET / 8 * 2;
const MAX_QUEUE: usize = 10;
/// Threads take real time, which the paused clock doesn't see.
const MOMENT: Duration = Duration::from_micros(100);
/// Only a failing test ever waits this many moments.
const MOST_MOMENTS: usize = 200_000;

fn pool(workers: usize) -> Arc<Pool> {
    Arc::new(Pool::new(workers, MAX_QUEUE, BUDGET, DEADLINE))
}

/// Lets the tasks and the threads go on, but not the clock.
async fn until(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..MOST_MOMENTS {
        yield_now().await;
        if has_happened() {
            return;
        }
        std::thread::sleep(MOMENT);
    }
    panic!("it never happened");
}

async fn until_load_is(pool: &Pool, running: usize, waiting: usize) {
    until(|| (pool.load().running, pool.load().waiting) == (running, waiting)).await;
}

/// Work that spends its `steps`, takes its first bytes, waits until it may go on, and takes the rest.
#[derive(Default)]
struct Work {
    steps: AtomicUsize,
    bytes: [usize; 2],
    is_held: AtomicBool,
    runs: AtomicUsize,
}

impl Work {
    fn quick(bytes: usize) -> Self {
        Self { bytes: [0, bytes], ..Self::default() }
    }

    fn held(steps: usize, bytes: [usize; 2]) -> Self {
        Self { steps: steps.into(), bytes, is_held: true.into(), runs: 0.into() }
    }

    fn long() -> Self {
        Self::held(LONG_STEPS, [0, 0])
    }

    fn run(&self, mut meter: Meter) -> Result<(), Stop> {
        self.runs.fetch_add(1, SeqCst);
        loop {
            let was_held = self.is_held.load(SeqCst);
            meter.spend(self.steps.load(SeqCst) - meter.steps())?;
            meter.set_aside(self.bytes[0], || {})?;
            if !was_held {
                return meter.set_aside(self.bytes[1], || {});
            }
            std::thread::sleep(MOMENT);
        }
    }
}

type CallResult = Result<Finished<Result<(), Stop>>, Refusal>;

/// A heavy request. Dropping it is its caller's hang-up.
struct Call {
    work: Arc<Work>,
    stopwatch: Arc<Stopwatch>,
    task: JoinHandle<CallResult>,
}

impl Call {
    async fn send(pool: &Arc<Pool>, work: Work) -> Self {
        Self::with_body(pool, 0, work).await
    }

    async fn with_body(pool: &Arc<Pool>, length: usize, work: Work) -> Self {
        let work = Arc::new(work);
        let stopwatch = Stopwatch::start();
        let call = run_heavy(Arc::clone(pool), Arc::clone(&stopwatch), length, Arc::clone(&work));
        let task = tokio::spawn(call);
        yield_now().await;
        Self { work, stopwatch, task }
    }

    fn runs(&self) -> usize {
        self.work.runs.load(SeqCst)
    }

    fn let_go(&self) {
        self.work.is_held.store(false, SeqCst);
    }

    async fn outcome(&mut self) -> CallResult {
        self.let_go();
        until(|| self.task.is_finished()).await;
        (&mut self.task).await.unwrap()
    }

    /// The memory of its reply, which nobody has read.
    async fn answer(&mut self) -> Lease {
        let Finished { result, lease, .. } = self.outcome().await.unwrap();
        assert_eq!(result, Ok(()));
        lease
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn run_heavy(
    pool: Arc<Pool>,
    stopwatch: Arc<Stopwatch>,
    length: usize,
    work: Arc<Work>,
) -> CallResult {
    let mut upload = Upload::new(&pool, &stopwatch, Some(length), length);
    upload.append(&vec![0; length]).await?;
    pool.heavy.run(&stopwatch, upload.finish(), move |_, meter| work.run(meter)).await
}

async fn try_cheap<T: Send + 'static>(
    pool: &Pool,
    stopwatch: &Arc<Stopwatch>,
    work: impl Fn(Meter) -> T + Clone + Send + 'static,
) -> Result<Option<T>, Refusal> {
    let check = |_: &[u8], _: Meter| Ok::<_, Refusal>(Some(()));
    let work = move |_: &[u8], _, meter: Meter| work(meter);
    Ok(match pool.cheap.try_run(stopwatch.started, no_body(pool), check, work).await? {
        Tried::Finished(finished) => Some(finished.result),
        Tried::NotCheap(_) => None,
    })
}

fn no_body(pool: &Pool) -> Buffer {
    pool.budget.small.lease().hold(Vec::new())
}

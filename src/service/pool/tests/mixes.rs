//! Seeded mixes of requests, hang-ups and slow readers. The threads make each run a little different.

use fastrand::Rng;
use tokio::time::{Instant, advance, sleep, timeout};

use super::*;
use crate::service::pool::supervisor::Quota;
use crate::service::pool::upload::SHORT_BODY;

const MIXES: u64 = 30;
const REQUESTS: usize = 30;
const TICK: Duration = Duration::from_millis(20);
/// It is so far off that only a request that is stuck meets it.
const FAR_DEADLINE: Duration = Duration::from_secs(3600);

async fn any_caller(pool: Arc<Pool>, mut rng: Rng) {
    sleep(rng.u32(..20) * TICK).await;
    let length = rng.choice([0, SMALL_BODY, SHORT_BODY, BACKLOG / 3, BACKLOG / 2]).unwrap();
    let steps = rng.choice([0, Quota::SHORT.steps + 1, LONG_STEPS]).unwrap();
    let most = rng.choice([1000, HEAVY / 4, HEAVY / 2, HEAVY]).unwrap();
    let work = Arc::new(Work::held(steps, [rng.usize(..=most), most]));
    let hangs_up = rng.u8(..4) == 0;
    let waits = if hangs_up { rng.u32(..20) * TICK } else { FAR_DEADLINE };

    let request = timeout(waits, run_heavy(pool, Stopwatch::start(), length, Arc::clone(&work)));
    let let_go = async {
        sleep(rng.u32(..10) * TICK).await;
        work.is_held.store(false, SeqCst);
    };
    match tokio::join!(request, let_go).0 {
        Ok(Ok(Finished { result, lease, .. })) => {
            assert_eq!(result, Ok(()));
            assert!(lease.bytes() >= most);
            sleep(rng.choice([0, 0, 15]).unwrap() * TICK).await;
        }
        Ok(Err(refusal)) => assert_eq!(refusal, Refusal::QueueFull),
        Err(_) => assert!(hangs_up, "it was stuck until its deadline"),
    }
}

#[tokio::test(start_paused = true)]
async fn every_request_ends_within_the_budget_and_all_permits_come_back() {
    for seed in 0..MIXES {
        let mut rng = Rng::with_seed(seed);
        let (workers, max_queue) = (rng.usize(1..5), rng.usize(5..REQUESTS));
        let pool = Arc::new(Pool::new(workers, max_queue, BUDGET, FAR_DEADLINE));
        let callers =
            [(); REQUESTS].map(|()| tokio::spawn(any_caller(Arc::clone(&pool), rng.fork())));
        let began = Instant::now();
        while !callers.iter().all(JoinHandle::is_finished) {
            assert!(began.elapsed() < 2 * FAR_DEADLINE, "seed {seed}");
            assert!(
                pool.budget.shares().iter().all(|share| share.used() <= share.size),
                "seed {seed}"
            );
            assert!(pool.load().running <= workers + 1, "seed {seed}");
            std::thread::sleep(MOMENT);
            advance(TICK).await;
        }
        for caller in callers {
            caller.await.unwrap();
        }
        until(|| pool.heavy.free_permits() == [workers + max_queue, workers, 1, 1]).await;
        until_load_is(&pool, 0, 0).await;
        until(|| pool.load().memory == 0).await;
    }
}

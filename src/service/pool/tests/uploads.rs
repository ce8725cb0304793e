//! Bodies on their way in.

use std::pin::{Pin, pin};
use std::task::{Context, Waker};

use tokio::time::{sleep, timeout};

use super::*;
use crate::service::pool::upload::SHORT_BODY;

fn is_pending(future: Pin<&mut impl Future>) -> bool {
    future.poll(&mut Context::from_waker(Waker::noop())).is_pending()
}

#[tokio::test(start_paused = true)]
async fn an_upload_grows_only_while_all_of_it_would_fit() {
    let (pool, stopwatch) = (pool(1), Stopwatch::start());
    let quarter = vec![0; BACKLOG / 4];
    let [mut first, mut second] =
        [(); 2].map(|()| Upload::new(&pool, &stopwatch, Some(BACKLOG / 4 * 3), BUDGET));
    first.append(&quarter).await.unwrap();
    first.append(&quarter).await.unwrap();
    let finish_first = async {
        assert_eq!(pool.load().memory, BACKLOG / 4 * 3);
        first.append(&quarter).await.unwrap();
        sleep(DEADLINE / 4).await;
        drop(first);
    };
    assert_eq!(tokio::join!(biased; second.append(&quarter), finish_first).0, Ok(()));
    assert_eq!(stopwatch.times().waiting, DEADLINE / 4);
}

/// Whether an upload that grows by `step` five times a second is told to make way.
async fn is_evicted(step: usize, does_another_wait: bool) -> bool {
    let (pool, stopwatch) = (pool(1), Stopwatch::start());
    let [mut upload, mut another] =
        [(); 2].map(|()| Upload::new(&pool, &stopwatch, Some(BACKLOG), BUDGET));
    upload.append(&vec![0; BACKLOG / 2 + 1]).await.unwrap();
    let mut waiting = pin!(another.append(b" "));
    assert!(!does_another_wait || is_pending(waiting.as_mut()));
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
    assert!(is_evicted(BACKLOG / 1000, true).await);
    assert!(!is_evicted(BACKLOG / 700, true).await);
    assert!(!is_evicted(0, false).await);
}

#[tokio::test(start_paused = true)]
async fn a_chunked_upload_moves_to_the_backlog_once_it_is_not_small() {
    let (pool, stopwatch) = (pool(1), Stopwatch::start());
    let mut whole_backlog = Upload::new(&pool, &stopwatch, Some(BACKLOG), BUDGET);
    whole_backlog.append(&vec![0; BACKLOG]).await.unwrap();
    let text = b"0123456789".repeat(4000);
    let (small, rest) = text.split_at(SMALL_BODY);
    let mut upload = Upload::new(&pool, &stopwatch, None, 2 * text.len());
    upload.append(small).await.unwrap();

    let make_room = async {
        assert_eq!((pool.load().waiting, pool.load().memory), (1, BACKLOG));
        drop(whole_backlog);
    };
    tokio::join!(biased; upload.append(rest), make_room).0.unwrap();
    let body = upload.finish();
    assert_eq!((body.as_ref(), pool.load().memory), (&text[..], body.bytes.capacity()));
}

#[tokio::test(start_paused = true)]
async fn all_that_an_upload_reserves_is_counted_and_that_is_at_most_twice_its_length() {
    const PART: usize = 100_003;
    let (pool, stopwatch) = (pool(1), Stopwatch::start());
    for (parts, is_chunked) in (1..BACKLOG / PART).step_by(7).flat_map(|n| [(n, false), (n, true)])
    {
        let mut upload = Upload::new(&pool, &stopwatch, (!is_chunked).then_some(BACKLOG), BUDGET);
        for _ in 0..parts {
            upload.append(&vec![0; PART]).await.unwrap();
        }
        let counted = pool.load().memory;
        assert_eq!(upload.finish().bytes.capacity(), counted);
        assert!(counted <= 2 * parts * PART);
    }
}

#[tokio::test(start_paused = true)]
async fn a_short_chunked_upload_needs_no_room_for_a_long_one() {
    let (pool, stopwatch) = (pool(1), Stopwatch::start());
    let mut waiting = Upload::new(&pool, &stopwatch, Some(BACKLOG - SHORT_BODY), BUDGET);
    waiting.append(&vec![0; BACKLOG - SHORT_BODY]).await.unwrap();
    let mut chunked = Upload::new(&pool, &stopwatch, None, BUDGET);
    timeout(DEADLINE, chunked.append(&vec![0; SHORT_BODY])).await.unwrap().unwrap();
}

#[tokio::test(start_paused = true)]
async fn chunked_uploads_that_all_turn_out_long_do_not_wait_for_each_other() {
    let pool = &Arc::new(Pool::new(1, 1000, BUDGET, DEADLINE));
    let upload = |pool: Arc<Pool>| async move {
        let stopwatch = Stopwatch::start();
        let mut upload = Upload::new(&pool, &stopwatch, None, BUDGET);
        for _ in 0..2 {
            upload.append(&vec![0; SHORT_BODY]).await?;
            sleep(DEADLINE / 100).await;
        }
        Ok(())
    };
    let callers = [(); BACKLOG / SHORT_BODY].map(|()| tokio::spawn(upload(Arc::clone(pool))));
    let mut received = 0;
    for caller in callers {
        match timeout(DEADLINE, caller).await.unwrap().unwrap() {
            Ok(()) => received += 1,
            Err(refusal) => assert_eq!(Refusal::BacklogFull, refusal),
        }
    }
    assert!(received >= pool.budget.small.size / 2 / SHORT_BODY, "{received}");
}

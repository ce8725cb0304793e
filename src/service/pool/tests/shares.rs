//! Who gets memory that is short.

use tokio::time::{Instant, sleep, timeout};

use super::*;
use crate::service::pool::share::{Share, TURN};

const SIZE: usize = 3200;

async fn lease_of(share: &Arc<Share>, bytes: usize) -> Lease {
    let mut lease = share.lease();
    lease.grow(bytes).await;
    lease
}

#[tokio::test(start_paused = true)]
async fn a_stream_of_smaller_leases_does_not_starve_a_large_one() {
    let share = &Share::new(SIZE);
    // Their ends are spread over three turns, and each is followed by the next at once.
    for nth in 0..6 {
        let share = Arc::clone(share);
        tokio::spawn(async move {
            sleep(nth * TURN / 2).await;
            loop {
                let _lease = lease_of(&share, SIZE / 6).await;
                sleep(3 * TURN).await;
            }
        });
    }
    sleep(10 * TURN + TURN / 4).await;
    timeout(4 * TURN, lease_of(share, SIZE)).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn behind_a_slow_holder_small_leases_pass_at_once_and_large_ones_within_a_turn() {
    let share = &Share::new(SIZE);
    let _unread = lease_of(share, SIZE / 4).await;
    let others = async {
        let began = Instant::now();
        let _small = lease_of(share, SIZE / 32).await;
        assert_eq!(began.elapsed(), Duration::ZERO);
        timeout(TURN + TURN / 2, lease_of(share, SIZE / 2)).await.unwrap();
    };
    tokio::select! {
        biased;
        _ = lease_of(share, SIZE) => panic!("it doesn't fit"),
        () = others => {}
    }
    // A waiter that has left holds nobody back.
    assert!(share.lease().try_grow(SIZE / 2, SIZE / 2));
}

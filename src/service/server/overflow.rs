//! A few slots for connections past the cap, so that probes are answered and queries get a
//! readable 503.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};
use tokio::time::sleep;

/// A connection that is older than this is closed when a new one needs its slot. So idle or slow
/// clients can't keep a probe out.
const LEAST_STAY: Duration = Duration::from_millis(25);

pub(super) struct OverflowSlots {
    slots: Arc<Semaphore>,
    crowded: Arc<Notify>,
}

impl OverflowSlots {
    pub fn new(count: usize) -> Self {
        Self { slots: Arc::new(Semaphore::new(count)), crowded: Arc::default() }
    }

    /// Waits for a slot, and then serves the connection in a task of its own.
    pub async fn serve(&self, connection: impl Future<Output = ()> + Send + 'static) {
        if self.slots.available_permits() == 0 {
            self.crowded.notify_one();
        }
        let slot = Arc::clone(&self.slots).acquire_owned().await;
        // If a connection left by itself, nobody has taken the notice. It mustn't close a later one.
        pin!(self.crowded.notified()).enable();

        let crowded = Arc::clone(&self.crowded);
        tokio::spawn(async move {
            let must_make_way = async {
                sleep(LEAST_STAY).await;
                crowded.notified().await;
            };
            tokio::select! {
                biased;
                () = connection => {}
                () = must_make_way => {}
            }
            drop(slot);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_connection_is_closed_only_while_another_needs_its_slot() {
        let overflow = OverflowSlots::new(1);
        overflow.serve(sleep(LEAST_STAY / 2)).await;
        overflow.serve(std::future::pending()).await;
        sleep(100 * LEAST_STAY).await;
        assert_eq!(overflow.slots.available_permits(), 0);

        overflow.serve(async {}).await;
        sleep(LEAST_STAY).await;
        assert_eq!(overflow.slots.available_permits(), 1);
    }
}

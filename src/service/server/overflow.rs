//! A few places for connections past the cap, so that probes are answered and queries get a
//! readable 503.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore};
use tokio::time::sleep;

/// A connection that is older than this is closed when a new one needs its place. So idle or slow
/// clients can't keep a probe out.
const LEAST_STAY: Duration = Duration::from_millis(25);

pub(super) struct OverflowPlaces {
    places: Arc<Semaphore>,
    crowded: Arc<Notify>,
}

impl OverflowPlaces {
    pub fn new(count: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(count)), crowded: Arc::default() }
    }

    /// Waits for a place, and then serves the connection in a task of its own.
    pub async fn serve(&self, connection: impl Future<Output = ()> + Send + 'static) {
        if self.places.available_permits() == 0 {
            self.crowded.notify_one();
        }
        let place = Arc::clone(&self.places).acquire_owned().await;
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
            drop(place);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_connection_is_closed_only_while_another_needs_its_place() {
        let overflow = OverflowPlaces::new(1);
        overflow.serve(sleep(LEAST_STAY / 2)).await;
        overflow.serve(std::future::pending()).await;
        sleep(100 * LEAST_STAY).await;
        assert_eq!(overflow.places.available_permits(), 0);

        overflow.serve(async {}).await;
        sleep(LEAST_STAY).await;
        assert_eq!(overflow.places.available_permits(), 1);
    }
}

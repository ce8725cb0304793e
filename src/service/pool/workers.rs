//! What all runs of the heavy lane share.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::budget::Budget;
use super::gauge::Gauge;
use super::queue_timeout::QueueTimeout;
use super::threads::Threads;

/// The heavy lane's workers. Their semaphore is fair: it serves in the order of arrival.
pub(super) struct Workers {
    pub budget: Arc<Budget>,
    pub permits: Arc<Semaphore>,
    /// The permit to wait for memory while holding some. There is only one, so no two jobs wait
    /// for each other.
    pub memory_wait_permit: Semaphore,
    pub threads: Arc<Threads>,
    pub queue_timeout: QueueTimeout,
    pub in_line: Gauge,
    pub running: Gauge,
    pub long_jobs: Gauge,
}

impl Workers {
    pub fn new(count: usize, budget: &Arc<Budget>, deadline: Duration) -> Self {
        Self {
            budget: Arc::clone(budget),
            permits: Arc::new(Semaphore::new(count)),
            memory_wait_permit: Semaphore::new(1),
            threads: Arc::default(),
            queue_timeout: QueueTimeout::new(deadline),
            in_line: Gauge::default(),
            running: Gauge::default(),
            long_jobs: Gauge::default(),
        }
    }

    pub async fn wait_for_a_worker(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.permits).acquire_owned().await.expect("it is never closed")
    }
}

//! Counts the jobs that are in some state, even if their futures are dropped there.

use tokio::sync::watch;

#[derive(Default)]
pub(super) struct Gauge(watch::Sender<usize>);

/// One job in a gauge. It is counted until it is dropped.
pub(super) struct Counted(watch::Sender<usize>);

impl Gauge {
    pub fn count(&self) -> Counted {
        self.0.send_modify(|count| *count += 1);
        Counted(self.0.clone())
    }

    pub fn get(&self) -> usize {
        *self.0.borrow()
    }

    pub async fn wait_for_any(&self) {
        let mut counts = self.0.subscribe();
        counts.wait_for(|&count| count > 0).await.expect("the gauge outlives its borrow");
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}

//! The state that all requests share.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::metrics::Metrics;
use crate::service::pool::Pool;
use crate::service::settings::Settings;

pub struct App {
    pub settings: Settings,
    pub(super) pool: Pool,
    pub metrics: Metrics,
    draining: AtomicBool,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let Settings { workers, max_queue, max_memory, deadline, .. } = settings;
        let pool = Pool::new(workers, max_queue, max_memory, deadline);
        Self { settings, pool, metrics: Metrics::new(), draining: AtomicBool::new(false) }
    }

    pub fn begin_draining(&self) {
        self.draining.store(true, Relaxed);
    }

    pub(super) fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }
}

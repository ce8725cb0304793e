//! What Prometheus scrapes. The names are part of the contract.

use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::pool::Load;

const SECONDS: [f64; 16] = [
    25e-6, 1e-4, 25e-5, 5e-4, 1e-3, 25e-4, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0,
];

type Label = [(&'static str, String); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteAndStatus {
    route: String,
    status: u16,
}

pub(super) struct Metrics {
    requests: Family<RouteAndStatus, Counter>,
    durations: Family<Label, Histogram>,
    batch_queries: Family<Label, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let metrics = Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            batch_queries: Family::default(),
        };
        // Both series exist from the start, so that a rate sees the first batch.
        metrics.count_batch(0, 0);
        metrics
    }

    pub fn count_request(&self, route: &str, status: u16, duration: Duration) {
        self.requests.get_or_create(&RouteAndStatus { route: route.into(), status }).inc();
        self.durations.get_or_create(&[("route", route.into())]).observe(duration.as_secs_f64());
    }

    pub fn count_batch(&self, answered: u64, failed: u64) {
        for (outcome, queries) in [("answered", answered), ("failed", failed)] {
            self.batch_queries.get_or_create(&[("outcome", outcome.into())]).inc_by(queries);
        }
    }

    /// The registry is made for each scrape, so the pool needs to know nothing of metrics.
    pub fn page(&self, load: &Load) -> impl IntoResponse + use<> {
        let Metrics { requests, durations, batch_queries } = self;
        let mut registry = Registry::with_prefix("knight_distance");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register(
            "request_duration_seconds",
            "Time from headers to answer",
            durations.clone(),
        );
        registry.register("batch_queries", "Queries in answered batches", batch_queries.clone());
        for (name, help, value) in [
            ("queue_depth", "Requests waiting for a worker", load.waiting),
            ("busy_workers", "Workers running a request", load.workers),
            ("memory_bytes", "Memory held for bodies, searches and replies", load.memory),
        ] {
            registry.register(name, help, ConstGauge::new(value as u64));
        }
        let mut page = String::new();
        prometheus_text::encode(&mut page, &registry).expect("writing to a string can't fail");
        ([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], page)
    }
}

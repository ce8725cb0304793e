//! What Prometheus scrapes. The names are part of the contract.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::log::DROPPED_LINES;
use crate::api::flag;
use crate::api::{Code, ROUTES, Tally};
use crate::service::pool::Load;
use crate::service::settings::Settings;

const SECONDS: [f64; 16] = [
    25e-6, 1e-4, 25e-5, 5e-4, 1e-3, 25e-4, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0,
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteAndStatus {
    route: &'static str,
    status: u16,
}

/// A label's name and its value.
type OneLabel = [(&'static str, &'static str); 1];

pub struct Metrics {
    requests: Family<RouteAndStatus, Counter>,
    durations: Family<OneLabel, Histogram>,
    problems: Family<OneLabel, Counter>,
    batch_queries: Family<OneLabel, Counter>,
    pub(super) unread_replies: Counter,
    /// A count of the open connections. Each open connection holds a clone.
    connections: Arc<()>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let metrics = Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            problems: Family::default(),
            batch_queries: Family::default(),
            unread_replies: Counter::default(),
            connections: Arc::default(),
        };
        // These series exist from the start, so that a rate sees the first failure.
        for route in ROUTES.iter().map(|route| route.path) {
            for code in [Code::Internal, Code::Overloaded, Code::DeadlineExceeded] {
                let status = code.heading().status;
                metrics.requests.get_or_create(&RouteAndStatus { route, status }).inc_by(0);
            }
        }
        for code in Code::ALL {
            metrics.count_problems(code, 0);
        }
        metrics.count_batch(Tally::default());
        metrics
    }

    /// The connection is counted until the result is dropped.
    pub fn count_connection(&self) -> Arc<()> {
        Arc::clone(&self.connections)
    }

    pub fn open_connections(&self) -> usize {
        Arc::strong_count(&self.connections) - 1
    }

    pub(super) fn count_request(&self, route: &'static str, status: u16, duration: Duration) {
        self.requests.get_or_create(&RouteAndStatus { route, status }).inc();
        self.durations.get_or_create(&[("route", route)]).observe(duration.as_secs_f64());
    }

    pub(super) fn count_problems(&self, code: Code, count: u64) {
        self.problems.get_or_create(&[("code", code.heading().code)]).inc_by(count);
    }

    pub(super) fn count_batch(&self, Tally { answered, failed }: Tally) {
        for (outcome, queries) in [("answered", answered), ("failed", failed)] {
            self.batch_queries.get_or_create(&[("outcome", outcome)]).inc_by(queries);
        }
    }

    /// The registry is made for each scrape, so the pool needs to know nothing of metrics.
    pub(super) fn page(&self, load: &Load, settings: &Settings) -> impl IntoResponse + use<> {
        let Self { requests, durations, problems, batch_queries, unread_replies, .. } = self;
        let mut registry = Registry::default();
        let ours = registry.sub_registry_with_prefix("knight_distance");
        ours.register("requests", "Requests answered", requests.clone());
        ours.register("request_duration_seconds", "Time from headers to answer", durations.clone());
        ours.register("problems", "Requests that failed, by their code", problems.clone());
        ours.register("batch_queries", "Queries in answered batches", batch_queries.clone());
        ours.register("unread_replies", "Replies that were cut off", unread_replies.clone());
        ours.register("limit", "The limits that load is measured against", limits(settings));
        let dropped = ConstCounter::new(DROPPED_LINES.load(Relaxed));
        ours.register("dropped_log_lines", "Log lines that were not written", dropped);
        for (name, help, value) in [
            ("queue_depth", "Requests waiting for a worker or for memory", load.waiting),
            ("busy_workers", "Workers running a request", load.running),
            ("memory_bytes", "Memory held for bodies, searches and replies", load.memory),
            ("connections", "Open connections", self.open_connections()),
        ] {
            ours.register(name, help, ConstGauge::new(value as u64));
        }
        let version = ("version".into(), env!("CARGO_PKG_VERSION").into());
        ours.sub_registry_with_label(version).register(
            "build_info",
            "Always 1",
            ConstGauge::new(1),
        );
        // Where /proc isn't mounted, these are left out.
        #[cfg(target_os = "linux")]
        let _ = super::process::register(registry.sub_registry_with_prefix("process"));
        let mut page = String::new();
        prometheus_text::encode(&mut page, &registry).expect("writing to a string can't fail");
        ([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], page)
    }
}

fn limits(settings: &Settings) -> Family<OneLabel, Gauge> {
    let limits = Family::<OneLabel, Gauge>::default();
    for (setting, value) in [
        ("workers", settings.workers),
        ("max-queue", settings.max_queue),
        (flag::MEMORY, settings.max_memory),
        ("max-connections", settings.max_connections),
    ] {
        limits.get_or_create(&[("setting", setting)]).set(value.try_into().unwrap_or(i64::MAX));
    }
    limits
}

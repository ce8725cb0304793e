//! The routes, and the state that they share.

mod cors;
mod failure;
mod log;
mod metrics;
mod pages;
mod query;
mod stamp;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::{Request, State};
use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::pool::Pool;
use crate::settings::Settings;
use crate::wire::{Code, Problem, Question};
use metrics::Metrics;

pub struct App {
    pub settings: Settings,
    pool: Pool,
    metrics: Metrics,
    draining: AtomicBool,
}

impl App {
    pub fn new(settings: Settings) -> Self {
        let Settings { workers, max_queue, max_memory, .. } = settings;
        let pool = Pool::new(workers, max_queue, max_memory, settings.limits());
        Self { settings, pool, metrics: Metrics::new(), draining: AtomicBool::new(false) }
    }

    pub fn begin_draining(&self) {
        self.draining.store(true, Relaxed);
    }

    fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }
}

/// Whether a connection is within `--max-connections`. One that isn't has its queries refused.
#[derive(Clone, Copy)]
pub enum Admission {
    Regular,
    Surplus,
}

pub fn router(app: &Arc<App>, admission: Admission) -> Router {
    let ask = |question| match admission {
        Admission::Regular => {
            post(move |State(app), request: Request| query::answer(app, question, request))
        }
        Admission::Surplus => post(failure::too_many_connections),
    };
    let routes = pages::routes()
        .route("/v1/knight/distance", ask(Question::Distance))
        .route("/v1/knight/path", ask(Question::Path))
        .route("/v1/knight/map", ask(Question::Map))
        .route("/v1/knight/batch", ask(Question::Batch { max_queries: app.settings.max_batch }))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics::scrape))
        .fallback(failure::not_found)
        .method_not_allowed_fallback(failure::method_not_allowed)
        .with_state(Arc::clone(app));
    cors::allow(&app.settings.cors_origin, routes)
        .layer((middleware::from_fn_with_state(Arc::clone(app), stamp::stamp), log::layer()))
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, Problem> {
    if app.is_draining() {
        return Err(Code::Overloaded.because("this replica is shutting down: use another."));
    }
    Ok("ready\n")
}

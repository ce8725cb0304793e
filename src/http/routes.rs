//! Which path leads where.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::routing::{get, post};

use super::{App, failure, metrics, pages, query};
use crate::wire::{Code, Problem, Question};

/// Whether a connection is within `--max-connections`. One that isn't has its queries refused.
#[derive(Clone, Copy)]
pub enum Admission {
    Regular,
    Surplus,
}

/// The router, and the paths that it knows.
pub(super) fn router(app: &Arc<App>, admission: Admission) -> (Router, Vec<&'static str>) {
    let ask = |question| match admission {
        Admission::Regular => {
            post(move |State(app), request: Request| query::answer(app, question, request))
        }
        Admission::Surplus => post(failure::too_many_connections),
    };
    let table = [
        ("/v1/knight/distance", ask(Question::Distance)),
        ("/v1/knight/path", ask(Question::Path)),
        ("/v1/knight/map", ask(Question::Map)),
        ("/v1/knight/batch", ask(Question::Batch { max_queries: app.settings.max_batch })),
        ("/healthz", get("ok\n")),
        ("/readyz", get(readiness)),
        ("/metrics", get(metrics::scrape)),
    ];
    let (mut router, mut paths) = (Router::new(), Vec::new());
    for (path, handler) in table.into_iter().chain(pages::routes()) {
        router = router.route(path, handler.fallback(failure::method_not_allowed));
        paths.push(path);
    }
    (router.fallback(failure::not_found).with_state(Arc::clone(app)), paths)
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, Problem> {
    if app.is_draining() {
        return Err(Code::Overloaded.because("this replica is shutting down: use another."));
    }
    Ok("ready\n")
}

//! Which path leads where.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::answer::answer;
use super::app::App;
use super::paths::{HEALTH_PATH, METRICS_PATH, READINESS_PATH};
use super::{cors, failure, pages};
use crate::api::{
    BatchRequest, Code, DistanceRequest, MapRequest, MatrixRequest, PathRequest, Problem,
    ReachRequest, Request,
};

pub fn router(app: &Arc<App>) -> Router {
    let router = Router::new()
        .route(DistanceRequest::PATH, post(answer::<DistanceRequest>))
        .route(PathRequest::PATH, post(answer::<PathRequest>))
        .route(MapRequest::PATH, post(answer::<MapRequest>))
        .route(BatchRequest::PATH, post(answer::<BatchRequest>))
        .route(MatrixRequest::PATH, post(answer::<MatrixRequest>))
        .route(ReachRequest::PATH, post(answer::<ReachRequest>))
        .route(HEALTH_PATH, get("ok\n"))
        .route(READINESS_PATH, get(readiness))
        .route(METRICS_PATH, get(metrics))
        .merge(pages::router())
        .method_not_allowed_fallback(failure::method_not_allowed)
        .fallback(failure::not_found);
    cors::allow(&app.settings.cors_origin, router).with_state(Arc::clone(app))
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, Problem> {
    if app.is_draining() {
        return Err(Code::Overloaded.because("this replica is shutting down: use another."));
    }
    Ok("ready\n")
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    app.metrics.page(&app.pool.load(), &app.settings)
}

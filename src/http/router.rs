//! Which path leads where, and what each one does.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};

use super::app::App;
use super::checked::{Checked, Reply};
use super::{cors, failure, pages};
use crate::api::{
    BatchRequest, BatchResponse, Code, DistanceRequest, DistanceResponse, MapRequest, MapResponse,
    MatrixRequest, MatrixResponse, PathRequest, PathResponse, Problem, ReachRequest, ReachResponse,
};

pub fn router(app: &Arc<App>) -> Router {
    let router = Router::new()
        .route("/v1/knight/distance", post(distance))
        .route("/v1/knight/path", post(path))
        .route("/v1/knight/map", post(map))
        .route("/v1/knight/batch", post(batch))
        .route("/v1/knight/matrix", post(matrix))
        .route("/v1/knight/reach", post(reach))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics))
        .merge(pages::router())
        .method_not_allowed_fallback(failure::method_not_allowed)
        .fallback(failure::not_found);
    cors::allow(&app.settings.cors_origin, router).with_state(Arc::clone(app))
}

async fn distance(
    Checked(request, pool): Checked<DistanceRequest>,
) -> Result<Reply<DistanceResponse>, Problem> {
    pool.solve(move |solver| {
        let DistanceRequest { board, ends } = request;
        Ok(DistanceResponse { distance: solver.distance(&board, ends.start, ends.target)?.into() })
    })
    .await
}

async fn path(
    Checked(request, pool): Checked<PathRequest>,
) -> Result<Reply<PathResponse>, Problem> {
    pool.solve(move |solver| {
        let PathRequest { board, ends } = request;
        Ok(PathResponse::new(solver.path(&board, ends.start, ends.target)?, ends.notation))
    })
    .await
}

async fn map(Checked(request, pool): Checked<MapRequest>) -> Result<Reply<MapResponse>, Problem> {
    pool.solve(move |solver| Ok(MapResponse(solver.map(&request.board, request.start)?))).await
}

async fn batch(
    State(app): State<Arc<App>>,
    Checked(request, pool): Checked<BatchRequest>,
) -> Result<Reply<BatchResponse>, Problem> {
    pool.solve(move |solver| {
        let response = request.answer(solver)?;
        app.metrics.count_batch(response.answered(), response.failed);
        Ok(response)
    })
    .await
}

async fn matrix(
    Checked(request, pool): Checked<MatrixRequest>,
) -> Result<Reply<MatrixResponse>, Problem> {
    pool.solve(move |solver| request.answer(solver)).await
}

async fn reach(
    Checked(request, pool): Checked<ReachRequest>,
) -> Result<Reply<ReachResponse>, Problem> {
    pool.solve(move |solver| request.answer(solver)).await
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, Problem> {
    if app.is_draining() {
        return Err(Code::Overloaded.because("this replica is shutting down: use another."));
    }
    Ok("ready\n")
}

async fn metrics(State(app): State<Arc<App>>) -> impl axum::response::IntoResponse {
    app.metrics.page(&app.pool.load())
}

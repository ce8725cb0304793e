//! HTTP requests to replies: routes, bodies, problems, logs and metrics.

mod app;
mod body;
mod cors;
mod failure;
mod log;
mod metrics;
mod pages;
mod query;
mod request_id;
mod routes;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request};
use axum::response::Response;
use hyper::body::Incoming;
use hyper::service::Service as _;
use hyper_util::service::TowerToHyperService;
use tracing::Instrument;

pub use app::App;
pub use routes::Admission;

/// The router, and what every request gets around it. As axum middleware, these steps would box
/// and clone a service for each request.
pub struct Service {
    app: Arc<App>,
    paths: Vec<&'static str>,
    plain: TowerToHyperService<Router>,
    with_cors: TowerToHyperService<Router>,
}

impl Service {
    pub fn new(app: &Arc<App>, admission: Admission) -> Self {
        let (router, paths) = routes::router(app, admission);
        let with_cors = cors::allow(&app.settings.cors_origin, router.clone());
        let [plain, with_cors] = [router, with_cors].map(log::trace).map(TowerToHyperService::new);
        Self { app: Arc::clone(app), paths, plain, with_cors }
    }

    pub async fn reply_to(&self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let began = Instant::now();
        // Never the raw path: callers could then make any number of metric labels.
        let route = self.paths.iter().find(|&&path| path == request.uri().path());
        let context = log::Context::new(&request, route.unwrap_or(&"unmatched"));
        let router = if cors::applies(&request) { &self.with_cors } else { &self.plain };

        let mut response = router.call(request).instrument(context.span_if_tracing()).await?;

        let duration = began.elapsed();
        self.app.metrics.count_request(context.route, response.status().as_u16(), duration);
        if let Some(problem) = response.extensions().get() {
            context.report(problem, duration);
        }
        response.headers_mut().insert(request_id::HEADER, context.id);
        if self.app.is_draining() {
            // Clients that keep connections open move to another replica before this one closes.
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        Ok(response)
    }
}

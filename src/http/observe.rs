//! What every request gets around its handler: an id, a span, a count and perhaps a log line.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::http::header::CONNECTION;
use axum::middleware::Next;
use axum::response::Response;
use tracing::{Instrument, error_span};

use super::app::App;
use super::{log, request_id};
use crate::json::excerpt;

/// nginx's status for a caller that hung up. It is only ever counted, never sent.
const HUNG_UP: u16 = 499;

pub(super) async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let id = request_id::of(request.headers());
    // Never the raw path: callers could then make any number of metric labels.
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("unmatched", MatchedPath::as_str);
    // At the highest level, so that no filter lets a line through without it.
    let span = error_span!(
        "request",
        request_id = id.to_str().ok(),
        trace_id = request.headers().get("traceparent").and_then(request_id::trace_id),
        method = excerpt(request.method().as_str()),
        route,
    );

    let mut record = Record { app: &app, route, began: Instant::now(), status: HUNG_UP };

    let mut response = next.run(request).instrument(span.clone()).await;

    record.status = response.status().as_u16();
    // To fail the readiness probe is part of a normal shutdown.
    let problem =
        response.extensions().get().filter(|_| route != "/readyz" || record.status != 503);
    span.in_scope(|| log::reply(record.status, problem, record.began.elapsed()));
    response.headers_mut().insert(request_id::HEADER, id);
    if app.is_draining() {
        // Clients that keep connections open move to another replica before this one closes.
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// Counts a request when it is dropped. A hang-up drops it before it has a status of its own.
struct Record<'a> {
    app: &'a App,
    route: &'a str,
    began: Instant,
    status: u16,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        self.app.metrics.count_request(self.route, self.status, self.began.elapsed());
    }
}

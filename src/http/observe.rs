//! What every request gets around the router: an id, a count and perhaps a log line.
//!
//! It is no axum layer, because that would cost an eighth of the request rate.

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::Response;
use hyper::body::Incoming;
use tower::ServiceExt;

use super::app::App;
use super::{log, metrics};
use crate::context::{CURRENT, Context, REQUEST_ID};

/// nginx's status for a caller that hung up. It is only ever counted, never sent.
const HUNG_UP: u16 = 499;

pub fn context_of(request: &Request<Incoming>) -> Arc<Context> {
    Context::new(request, metrics::route_label(request.uri().path()))
}

pub async fn observe(
    app: &App,
    router: &Router,
    request: Request<Incoming>,
    context: &Arc<Context>,
) -> Response {
    let mut record = Record { app, context, status: HUNG_UP };
    let Ok(mut response) =
        CURRENT.scope(Arc::clone(context), router.clone().oneshot(request)).await;
    record.status = response.status().as_u16();

    // To fail the readiness probe is part of a normal shutdown.
    let is_not_ready =
        context.route == "/readyz" && response.status() == StatusCode::SERVICE_UNAVAILABLE;
    let problem = response.extensions().get().filter(|_| !is_not_ready);
    log::reply(context, record.status, problem);
    response.headers_mut().insert(REQUEST_ID, context.id.clone());
    if app.is_draining() {
        // Clients that keep connections open move to another replica before this one closes.
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// The connection ended before the whole reply to a request was sent.
pub fn note_unread_reply(app: &App, context: &Context) {
    app.metrics.unread_replies.inc();
    log::unread_reply(context);
}

/// Counts a request when it is dropped. A hang-up drops it before it has a status of its own.
struct Record<'a> {
    app: &'a App,
    context: &'a Context,
    status: u16,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Context { route, arrived, .. } = self.context;
        self.app.metrics.count_request(route, self.status, arrived.elapsed());
    }
}

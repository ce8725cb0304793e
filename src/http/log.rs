//! Log lines about requests: each failure at its own level, and every reply at debug.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, UNIX_EPOCH};

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, Method};
use axum::response::Response;
use tower_http::trace::TraceLayer;
use tracing::{Level, Span, debug, enabled, error, error_span, info, warn};

use super::request_id;
use crate::wire::{Code, Problem};

/// Logs every reply, if anyone wants to read them.
pub(super) fn trace(router: Router) -> Router {
    let layer = TraceLayer::new_for_http()
        .make_span_with(|_: &Request| Span::current())
        .on_response(|response: &Response, duration: Duration, _: &Span| {
            debug!(
                status = response.status().as_u16(),
                seconds = duration.as_secs_f64(),
                "replied"
            );
        })
        .on_request(())
        .on_eos(())
        .on_failure(());
    if enabled!(Level::DEBUG) { router.layer(layer) } else { router }
}

/// What each line about a request carries. A span costs more than a small search, so it is made
/// only when there is something to log.
pub(super) struct Context {
    pub id: HeaderValue,
    pub route: &'static str,
    method: Method,
    traceparent: Option<HeaderValue>,
}

impl Context {
    pub fn new<B>(request: &Request<B>, route: &'static str) -> Self {
        Self {
            id: request_id::of(request.headers()),
            route,
            method: request.method().clone(),
            traceparent: request.headers().get("traceparent").cloned(),
        }
    }

    pub fn span_if_tracing(&self) -> Span {
        if enabled!(Level::DEBUG) { self.span() } else { Span::none() }
    }

    pub fn report(&self, Problem { code: kind, detail, .. }: &Problem, duration: Duration) {
        let ((code, status, _), seconds) = (kind.describe(), duration.as_secs_f64());
        match kind {
            Code::Internal => {
                self.span().in_scope(|| error!(status, code, detail, seconds, "failed"));
            }
            Code::DeadlineExceeded => {
                self.span().in_scope(|| warn!(status, code, detail, seconds, "failed"));
            }
            Code::Overloaded => {
                if let Some(requests) = count_shed() {
                    self.span().in_scope(|| warn!(status, code, detail, requests, "shedding"));
                }
            }
            _ => self.span().in_scope(|| info!(status, code, detail, seconds, "refused")),
        }
    }

    /// At the highest level, so that no filter lets a line through without it.
    fn span(&self) -> Span {
        error_span!(
            "request",
            request_id = self.id.to_str().ok(),
            trace_id = self.traceparent.as_ref().and_then(request_id::trace_id),
            method = self.method.as_str(),
            route = self.route,
        )
    }
}

/// Counts a 503. Once a second at most, returns how many there were since it last did.
fn count_shed() -> Option<u64> {
    static UNREPORTED: AtomicU64 = AtomicU64::new(0);
    static REPORTED_AT: AtomicU64 = AtomicU64::new(0);
    UNREPORTED.fetch_add(1, Relaxed);
    let second = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    (REPORTED_AT.swap(second, Relaxed) != second).then(|| UNREPORTED.swap(0, Relaxed))
}

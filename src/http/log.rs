//! One log line for each request, at a level that follows its outcome.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, UNIX_EPOCH};

use axum::extract::Request;
use axum::response::Response;
use tower_http::trace::{HttpMakeClassifier, TraceLayer};
use tracing::{Span, debug, error, error_span, info, warn};

use super::stamp::{REQUEST_ID, route};
use crate::wire::{Code, Problem};

type MakeSpan = fn(&Request) -> Span;
type OnResponse = fn(&Response, Duration, &Span);

pub(super) fn layer() -> TraceLayer<HttpMakeClassifier, MakeSpan, (), OnResponse, (), (), ()> {
    TraceLayer::new_for_http()
        .make_span_with(span as MakeSpan)
        .on_response(log as OnResponse)
        .on_request(())
        .on_body_chunk(())
        .on_eos(())
        .on_failure(())
}

fn span(request: &Request) -> Span {
    let header = |name| request.headers().get(name)?.to_str().ok();
    // At the highest level, so that no filter lets a line through without it.
    error_span!(
        "request",
        request_id = header(REQUEST_ID.as_str()),
        trace_id = header("traceparent").and_then(trace_id),
        method = request.method().as_str(),
        route = route(request),
    )
}

fn log(response: &Response, latency: Duration, _: &Span) {
    let (status, seconds) = (response.status().as_u16(), latency.as_secs_f64());
    let Some(Problem { code: kind, detail, .. }) = response.extensions().get() else {
        return debug!(status, seconds, "answered");
    };
    let (code, ..) = kind.describe();
    match kind {
        Code::Internal => error!(status, seconds, code, detail, "failed"),
        Code::DeadlineExceeded => warn!(status, seconds, code, detail, "failed"),
        Code::Overloaded => {
            if let Some(requests) = count_shed() {
                warn!(status, seconds, code, detail, requests, "shedding");
            }
        }
        _ => info!(status, seconds, code, detail, "refused"),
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

/// The trace id of a well-formed W3C `traceparent`: `version-trace-parent-flags`.
fn trace_id(traceparent: &str) -> Option<&str> {
    let mut parts = traceparent.split('-');
    let mut hex = |length| {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        parts.next().filter(|part| part.len() == length && part.bytes().all(is_digit))
    };
    let (version, trace, parent, _flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
    let is_zero = |id: &str| id.bytes().all(|byte| byte == b'0');
    // Only later versions may have more parts.
    let fits_version = version != "ff" && (version != "00" || parts.next().is_none());
    (fits_version && !is_zero(trace) && !is_zero(parent)).then_some(trace)
}

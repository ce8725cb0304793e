//! What is known of a request while it is served: its names in the log, and where its time goes.
//!
//! A span for every request would cost a tenth of its time, so one is made only to write a line.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, LazyLock};

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Request};
use tracing::{Span, error_span};

use crate::api::json::excerpt;
use crate::service::stopwatch::Stopwatch;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 128;

tokio::task_local! {
    pub static CURRENT: Arc<Context>;
}

pub struct Context {
    pub id: HeaderValue,
    pub route: &'static str,
    pub stopwatch: Arc<Stopwatch>,
    /// The bytes of the body that have arrived.
    pub body_bytes: AtomicUsize,
    /// The steps that its answer took, as far as the meter has reported them.
    pub steps: AtomicUsize,
    method: Method,
    traceparent: Option<HeaderValue>,
}

impl Context {
    pub fn new<B>(request: &Request<B>, route: &'static str) -> Arc<Self> {
        let headers = request.headers();
        Arc::new(Self {
            id: request_id(headers),
            route,
            stopwatch: Stopwatch::start(),
            body_bytes: AtomicUsize::new(0),
            steps: AtomicUsize::new(0),
            method: request.method().clone(),
            traceparent: headers.get("traceparent").cloned(),
        })
    }

    /// The span has the highest level, so that no filter lets a line through without it.
    pub fn span(&self) -> Span {
        error_span!(
            "request",
            request_id = self.id.to_str().ok(),
            trace_id = self.traceparent.as_ref().and_then(trace_id),
            method = excerpt(self.method.as_str()),
            route = self.route,
        )
    }
}

/// The caller's id if it is short and printable, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    // It counts up from a random number, so that replicas don't collide.
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());
    let is_usable = |id: &&HeaderValue| {
        (1..=LONGEST_ID).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    match headers.get(REQUEST_ID).filter(is_usable) {
        Some(id) => id.clone(),
        None => NEXT.fetch_add(1, Relaxed).into(),
    }
}

/// The trace id of a well-formed W3C `traceparent`: `version-trace-parent-flags`.
fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut parts = traceparent.to_str().ok()?.split('-');
    let mut next_hex = |bytes: usize| {
        let is_digit = |digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
        parts.next().filter(|part| part.len() == 2 * bytes && part.bytes().all(is_digit))
    };
    let version = next_hex(size_of::<u8>())?;
    let trace = next_hex(size_of::<u128>())?;
    let parent = next_hex(size_of::<u64>())?;
    let _flags = next_hex(size_of::<u8>())?;

    let is_zero = |id: &str| id.bytes().all(|digit| digit == b'0');
    // Only later versions may have more parts, and "ff" is no version.
    let fits_version = version != "ff" && (version != "00" || parts.next().is_none());
    (fits_version && !is_zero(trace) && !is_zero(parent)).then_some(trace)
}

//! The ids by which a request is found in logs.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use axum::http::{HeaderMap, HeaderName, HeaderValue};

pub(super) const HEADER: HeaderName = HeaderName::from_static("x-request-id");

/// The caller's id if it is short and printable, else a new one.
pub(super) fn of(headers: &HeaderMap) -> HeaderValue {
    // Counts up from a random number, so that replicas don't collide.
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());
    match headers.get(HEADER) {
        Some(id)
            if matches!(id.len(), 1..=128) && id.as_bytes().iter().all(u8::is_ascii_graphic) =>
        {
            id.clone()
        }
        _ => NEXT.fetch_add(1, Relaxed).into(),
    }
}

/// The trace id of a well-formed W3C `traceparent`: `version-trace-parent-flags`.
pub(super) fn trace_id(traceparent: &HeaderValue) -> Option<&str> {
    let mut parts = traceparent.to_str().ok()?.split('-');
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

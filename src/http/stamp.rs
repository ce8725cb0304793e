//! What every reply gets: a request id, a count, and notice of a shutdown.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CONNECTION;
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;

use super::App;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub(super) async fn stamp(
    State(app): State<Arc<App>>,
    mut request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let given = request.headers().get(REQUEST_ID).filter(|id| is_usable(id.as_bytes()));
    let id = given.cloned().unwrap_or_else(new_id);
    request.headers_mut().insert(REQUEST_ID, id.clone());
    let route = route(&request).to_owned();

    let mut response = next.run(request).await;

    app.metrics.count_request(route, response.status().as_u16(), began.elapsed());
    response.headers_mut().insert(REQUEST_ID, id);
    if app.is_draining() {
        // Clients that keep connections open move to another replica before this one closes.
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// Never the raw path: callers could then make any number of metric labels.
pub(super) fn route(request: &Request) -> &str {
    request.extensions().get().map_or("unmatched", MatchedPath::as_str)
}

fn is_usable(id: &[u8]) -> bool {
    (1..=128).contains(&id.len()) && id.iter().all(u8::is_ascii_graphic)
}

/// Counts up from a random 64-bit number, so replicas don't collide.
fn new_id() -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| RandomState::new().hash_one(0).into());
    let id = format!("{:016x}", NEXT.fetch_add(1, Relaxed));
    id.try_into().expect("hex digits are a valid header value")
}

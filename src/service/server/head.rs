//! The rules of HTTP/1.1 for a request's headers that hyper doesn't check.

use axum::http::header::{CONNECTION, HOST, TRANSFER_ENCODING};
use axum::http::{Request, StatusCode, Version};
use axum::response::{IntoResponse, Response};

/// Whether a request has one `Host`, and no transfer coding but `chunked`.
pub(super) fn is_valid<B>(request: &Request<B>) -> bool {
    let headers = request.headers();
    let has_one_host = match headers.get_all(HOST).iter().count() {
        0 => request.version() == Version::HTTP_10,
        hosts => hosts == 1,
    };
    let mut codings = headers.get_all(TRANSFER_ENCODING).iter();
    let is_readable =
        codings.next().is_none_or(|coding| coding.as_bytes().eq_ignore_ascii_case(b"chunked"));
    has_one_host && is_readable && codings.next().is_none()
}

/// The reply to a request that isn't valid. It has no body, like hyper's own reply to bad HTTP.
pub(super) fn refusal() -> Response {
    (StatusCode::BAD_REQUEST, [(CONNECTION, "close")]).into_response()
}

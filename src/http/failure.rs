//! Problems as HTTP replies, and those that arise outside a query's text.

use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use crate::api::{Code, Problem};
use crate::json::excerpt;
use crate::pool::Refusal;

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.code.heading().status).expect("every code has a real status");
        let json = serde_json::to_vec(&self).expect("a problem is plain data");
        let mut response =
            (status, [(CONTENT_TYPE, "application/problem+json")], json).into_response();
        if self.code == Code::Overloaded {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        // For the log.
        response.extensions_mut().insert(self);
        response
    }
}

/// A problem found before the whole body was read. The connection can't be used again.
pub(super) struct Unread(pub Problem);

impl IntoResponse for Unread {
    fn into_response(self) -> Response {
        ([(CONNECTION, "close")], self.0).into_response()
    }
}

pub(super) async fn not_found(uri: Uri) -> Unread {
    Unread(Code::NotFound.because(format!(
        "there is no route \"{}\". POST to /v1/knight/distance, or see /openapi.yaml for the others.",
        excerpt(uri.path())
    )))
}

pub(super) async fn method_not_allowed() -> Unread {
    Unread(Code::MethodNotAllowed.because(
        "this route takes another method: POST with a JSON body under /v1, and GET elsewhere.",
    ))
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::QueueFull | Refusal::NoWorkerInTime => Self::overloaded(refusal),
            Refusal::DeadlinePassed(_) => Code::DeadlineExceeded
                .because(format!("{refusal}: ask for less at once, or raise --deadline.")),
            Refusal::Panicked => {
                Code::Internal.because(format!("{refusal}. Please report it, with the request."))
            }
            Refusal::Stopped(stop) => stop.into(),
        }
    }
}

//! Problems as HTTP replies, and those that arise outside a query's text.

use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};

use crate::pool::Refusal;
use crate::settings::Settings;
use crate::wire::{Code, Problem};

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (_, status, _) = self.code.describe();
        let status = StatusCode::from_u16(status).expect("every code has a real status");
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

pub(super) async fn not_found() -> Unread {
    Unread(Code::NotFound.because(
        "there is no such route. POST to /v1/knight/distance, or see /openapi.yaml for the others.",
    ))
}

pub(super) async fn method_not_allowed() -> Unread {
    Unread(Code::MethodNotAllowed.because(
        "this route takes another method: POST with a JSON body under /v1, and GET elsewhere.",
    ))
}

pub(super) async fn too_many_connections() -> Unread {
    Unread(overloaded("too many connections are open"))
}

pub(super) fn explain(refusal: Refusal, settings: &Settings) -> Problem {
    match refusal {
        Refusal::QueueFull => overloaded("the queue is full"),
        Refusal::MemoryFull => overloaded("the memory budget is in use"),
        Refusal::NoWorkerInTime => overloaded("no worker came free in time"),
        Refusal::NeverFits => Code::LimitExceeded
            .because("the request needs too much memory: split it, or raise --max-memory.")
            .with_limit("max-memory", settings.max_memory),
        Refusal::DeadlinePassed => Code::DeadlineExceeded.because(format!(
            "the search was stopped after {:?}: ask for less at once, or raise --deadline.",
            settings.deadline
        )),
        Refusal::Panicked => Code::Internal
            .because("the request met a bug in the service. Please report it, with the request."),
    }
}

fn overloaded(cause: &str) -> Problem {
    Code::Overloaded.because(format!("{cause}: try again shortly."))
}

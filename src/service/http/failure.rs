//! Problems as HTTP replies, and those that arise outside a query's text.

use std::time::Duration;

use axum::http::header::{ACCEPT_ENCODING, CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::encoding;
use crate::api::json::excerpt;
use crate::api::{Code, Problem};
use crate::service::http::context::Context;
use crate::service::pool::Refusal;
use crate::service::stopwatch::Times;

const RETRY_SECONDS: &str = "1";
/// The divisor of the deadline that gives the longest wait for which the service isn't to blame.
const WAIT_TO_BLAME: u32 = 10;

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.code.heading().status).expect("every code has a real status");
        let json = serde_json::to_vec(&self).expect("a problem is plain data");
        let mut response =
            (status, [(CONTENT_TYPE, "application/problem+json")], json).into_response();
        if self.code == Code::Overloaded {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static(RETRY_SECONDS));
        }
        if self.code == Code::UnsupportedEncoding {
            let accepted = HeaderValue::from_static(encoding::ACCEPTED);
            response.headers_mut().insert(ACCEPT_ENCODING, accepted);
        }
        // The log reads the problem from here.
        response.extensions_mut().insert(self);
        response
    }
}

/// A problem found before the whole body was read. The connection can't be used again.
pub(super) struct AndClose(pub Problem);

impl IntoResponse for AndClose {
    fn into_response(self) -> Response {
        ([(CONNECTION, "close")], self.0).into_response()
    }
}

pub(super) async fn not_found(uri: Uri) -> AndClose {
    AndClose(Code::NotFound.because(format!(
        "there is no route \"{}\". POST to /v1/knight/distance, or see /openapi.yaml for the others.",
        excerpt(uri.path())
    )))
}

pub(super) async fn method_not_allowed() -> AndClose {
    AndClose(Code::MethodNotAllowed.because(
        "this route takes another method: POST with a JSON body under /v1, and GET elsewhere.",
    ))
}

/// Blames whoever took the time of a request whose deadline has passed.
pub(super) fn out_of_time(context: &Context, deadline: Duration) -> Problem {
    let Times { body, waiting, working } = context.stopwatch.times();
    if waiting > deadline / WAIT_TO_BLAME {
        Refusal::WaitedTooLong.into()
    } else if body > working {
        Code::RequestTimeout.because(format!(
            "the body took too much of the {deadline:?} that a request has. Send it faster, or \
             check Content-Length."
        ))
    } else {
        Code::DeadlineExceeded.because(format!(
            "the search was stopped after {deadline:?}: ask for less at once, or raise --deadline."
        ))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::QueueFull
            | Refusal::WaitedTooLong
            | Refusal::BacklogFull
            | Refusal::Stalled => Self::overloaded(refusal),
            Refusal::Panicked => {
                Code::Internal.because(format!("{refusal}. Please report it, with the request."))
            }
            Refusal::Stopped(stop) => stop.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;
    use crate::service::stopwatch::Phase;

    #[tokio::test(start_paused = true)]
    async fn a_missed_deadline_is_blamed_on_the_service_or_else_on_the_longer_part() {
        for ([body, waiting, working], blamed) in [
            ([0, 11, 89], Code::Overloaded),
            ([89, 11, 0], Code::Overloaded),
            ([46, 10, 44], Code::RequestTimeout),
            ([44, 10, 46], Code::DeadlineExceeded),
        ] {
            let context = Context::new(&axum::http::Request::new(()), "/");
            for (phase, seconds) in
                [(Phase::Body, body), (Phase::Waiting, waiting), (Phase::Working, working)]
            {
                context.stopwatch.switch_to(phase);
                advance(Duration::from_secs(seconds)).await;
            }
            assert_eq!(out_of_time(&context, Duration::from_secs(100)).code, blamed);
        }
    }
}

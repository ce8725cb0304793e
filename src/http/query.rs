//! One query's way: read the body, run it in the pool, send the answer.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use tokio::time::{Instant, sleep, timeout_at};

use super::App;
use super::failure::{Unread, explain};
use crate::pool::{Buffer, Refusal};
use crate::wire::{Answer, Code, Problem, Question};

pub(super) async fn answer(app: Arc<App>, question: Question, request: Request) -> Response {
    let deadline = Instant::now() + app.settings.deadline;
    let body = timeout_at(deadline, read_body(&app, request)).await.unwrap_or_else(|_| {
        let detail = format!("the body didn't arrive within {:?}.", app.settings.deadline);
        Err(Code::RequestTimeout.because(detail + " Send it faster, or check Content-Length."))
    });
    match body {
        Ok(body) => run(&app, question, body, deadline).await.into_response(),
        Err(problem) => Unread(problem).into_response(),
    }
}

async fn read_body(app: &App, request: Request) -> Result<Buffer, Problem> {
    if request.headers().get(CONTENT_ENCODING).is_some_and(is_compression) {
        let detail = "the body is compressed: send it as plain text, with no Content-Encoding.";
        return Err(Code::MalformedJson.because(detail));
    }
    let max = app.settings.max_body;
    let check_length = |length: usize| {
        (length <= max).then_some(length).ok_or_else(|| {
            let detail = format!("the body is over {max} bytes: send less, or raise --max-body.");
            Code::BodyTooLarge.because(detail).with_limit("max-body", max)
        })
    };
    let refused = |refusal| explain(refusal, &app.settings);
    let mut arriving = request.into_body();
    let declared = usize::try_from(arriving.size_hint().lower()).unwrap_or(usize::MAX);
    let mut body = app.pool.new_body(check_length(declared)?);
    if matches!(body, Err(Refusal::MemoryFull)) {
        // A refused upload must still be read and discarded. This pause keeps clients that retry
        // at once from spending the processor on that.
        sleep(app.settings.deadline.min(Duration::from_secs(10)) / 40).await;
        body = app.pool.new_body(declared);
    }
    let mut body = body.map_err(refused)?;
    while let Some(frame) = poll_fn(|cx| Pin::new(&mut arriving).poll_frame(cx)).await {
        let frame = frame.map_err(|_| {
            Code::MalformedJson.because("the body broke off, or its chunks are badly framed.")
        })?;
        if let Some(bytes) = frame.data_ref() {
            check_length(body.as_ref().len() + bytes.len())?;
            app.pool.append(&mut body, bytes).map_err(refused)?;
        }
    }
    Ok(body)
}

/// Some clients put a character set in `Content-Encoding`, which does no harm.
fn is_compression(coding: &HeaderValue) -> bool {
    ["gzip", "deflate", "br", "zstd"]
        .iter()
        .any(|name| name.as_bytes().eq_ignore_ascii_case(coding.as_bytes()))
}

async fn run(
    app: &App,
    question: Question,
    body: Buffer,
    deadline: Instant,
) -> Result<impl IntoResponse + use<>, Problem> {
    let outcome = app.pool.run(body, deadline, move |body, budget| question.answer(body, budget));
    let (answer, lease) = outcome.await.map_err(|refusal| explain(refusal, &app.settings))?;
    let Answer { json, tally } = answer?;
    if let Some(tally) = tally {
        app.metrics.count_batch(tally);
    }
    let content_type = [(CONTENT_TYPE, HeaderValue::from_static("application/json"))];
    Ok((content_type, axum::body::Body::from(Bytes::from_owner(lease.hold(json)))))
}

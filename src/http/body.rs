//! Reads a request's body, within the size limit, the memory budget and the deadline.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::header::CONTENT_ENCODING;
use tokio::time::{Instant, sleep, timeout_at};

use super::App;
use super::failure::explain;
use crate::pool::{Buffer, Refusal};
use crate::wire::{Code, Problem};

/// A refused upload must still be read and discarded. Waiting this long for memory first keeps
/// clients that retry at once from spending the processor on that.
const WAIT_FOR_MEMORY: Duration = Duration::from_millis(250);

pub(super) async fn read(
    app: &App,
    request: Request,
    deadline: Instant,
) -> Result<Buffer, Problem> {
    if is_compressed(&request) {
        let detail = "the body is compressed: send it as plain text, with no Content-Encoding.";
        return Err(Code::MalformedJson.because(detail));
    }
    timeout_at(deadline, collect(app, request)).await.unwrap_or_else(|_| {
        let detail = format!("the body didn't arrive within {:?}.", app.settings.deadline);
        Err(Code::RequestTimeout.because(detail + " Send it faster, or check Content-Length."))
    })
}

/// Other codings pass: some clients put a character set in this header, which does no harm.
fn is_compressed(request: &Request) -> bool {
    request.headers().get(CONTENT_ENCODING).is_some_and(|coding| {
        matches!(
            &coding.as_bytes().to_ascii_lowercase()[..],
            b"gzip" | b"deflate" | b"br" | b"zstd"
        )
    })
}

async fn collect(App { pool, settings, .. }: &App, request: Request) -> Result<Buffer, Problem> {
    let mut arriving = request.into_body();
    let declared = usize::try_from(arriving.size_hint().lower()).unwrap_or(usize::MAX);
    check_length(declared, settings.max_body)?;
    let mut body = pool.new_body(declared);
    if matches!(body, Err(Refusal::MemoryFull)) {
        sleep(WAIT_FOR_MEMORY.min(settings.deadline / 4)).await;
        body = pool.new_body(declared);
    }
    let mut body = body.map_err(|refusal| explain(refusal, settings))?;
    while let Some(frame) = poll_fn(|cx| Pin::new(&mut arriving).poll_frame(cx)).await {
        let frame = frame.map_err(|_| {
            Code::MalformedJson.because("the body broke off, or its chunks are badly framed.")
        })?;
        if let Some(bytes) = frame.data_ref() {
            check_length(body.as_ref().len() + bytes.len(), settings.max_body)?;
            pool.append(&mut body, bytes).map_err(|refusal| explain(refusal, settings))?;
        }
    }
    Ok(body)
}

fn check_length(length: usize, max: usize) -> Result<(), Problem> {
    if length <= max {
        return Ok(());
    }
    let detail = format!("the body is over {max} bytes: send less, or raise --max-body.");
    Err(Code::BodyTooLarge.because(detail).with_limit("max-body", max))
}

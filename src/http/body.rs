//! Reads a request's body, within the size limit, the memory budget and the deadline.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep, timeout_at};

use super::app::App;
use crate::api::{Code, Problem};
use crate::meter::Stop;
use crate::pool::Buffer;

/// A refused upload must still be read and discarded. Waiting this long for memory first keeps
/// clients that retry at once from spending the processor on that.
const WAIT_FOR_MEMORY: Duration = Duration::from_millis(250);

pub(super) async fn read(app: &App, arriving: Body, began: Instant) -> Result<Buffer, Problem> {
    let deadline = app.settings.deadline;
    timeout_at(began + deadline, collect(app, arriving)).await.unwrap_or_else(|_| {
        Err(Code::RequestTimeout.because(format!(
            "the body didn't arrive within {deadline:?}. Send it faster, or check Content-Length."
        )))
    })
}

async fn collect(App { pool, settings, .. }: &App, mut arriving: Body) -> Result<Buffer, Problem> {
    let declared = usize::try_from(arriving.size_hint().lower()).unwrap_or(usize::MAX);
    check_length(declared, settings.max_body)?;
    let mut body = pool.new_body(declared);
    if matches!(body, Err(Stop::MemoryFull)) {
        sleep(WAIT_FOR_MEMORY.min(settings.deadline / 4)).await;
        body = pool.new_body(declared);
    }
    let mut body = body?;
    while let Some(frame) = arriving.frame().await {
        let frame = frame.map_err(|_| {
            Code::MalformedJson.because("the body broke off, or its chunks are badly framed.")
        })?;
        if let Some(bytes) = frame.data_ref() {
            check_length(body.as_ref().len() + bytes.len(), settings.max_body)?;
            pool.append(&mut body, bytes)?;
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

//! Reads a request's body, within the size limit, the memory budget and the deadline.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep, timeout_at};

use super::app::App;
use crate::api::{Code, Problem};
use crate::pool::Buffer;

/// A body that breaks off mostly means a hang-up. This leaves the connection time to find out.
const HANG_UP_CHECK: Duration = Duration::from_millis(100);

pub(super) async fn read(app: &App, arriving: Body, began: Instant) -> Result<Buffer, Problem> {
    let deadline = app.settings.deadline;
    timeout_at(began + deadline, collect(app, arriving)).await.unwrap_or_else(|_| {
        Err(Code::RequestTimeout.because(format!(
            "the body didn't arrive within {deadline:?}. Send it faster, or check Content-Length."
        )))
    })
}

async fn collect(App { pool, settings, .. }: &App, mut arriving: Body) -> Result<Buffer, Problem> {
    let declared = arriving.size_hint().exact().map(|n| usize::try_from(n).unwrap_or(usize::MAX));
    let final_length = check_length(declared.unwrap_or(settings.max_body), settings.max_body)?;
    let mut upload = pool.upload(final_length);
    while Some(upload.len()) != declared {
        let frame = tokio::select! {
            biased;
            frame = arriving.frame() => frame,
            () = upload.evicted() => {
                return Err(Problem::overloaded("the body stalled while memory was short"));
            }
        };
        let Some(frame) = frame else { break };
        let Ok(frame) = frame else {
            sleep(HANG_UP_CHECK).await;
            let detail = "the body broke off, or its chunks are badly framed.";
            return Err(Code::MalformedJson.because(detail));
        };
        if let Some(bytes) = frame.data_ref() {
            check_length(upload.len() + bytes.len(), settings.max_body)?;
            upload.append(bytes).await?;
        }
    }
    Ok(upload.finish())
}

fn check_length(length: usize, max: usize) -> Result<usize, Problem> {
    if length <= max {
        return Ok(length);
    }
    let detail = format!("the body is over {max} bytes: send less, or raise --max-body.");
    Err(Code::BodyTooLarge.because(detail).with_limit("max-body", max))
}

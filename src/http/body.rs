//! Reads a request's body, within the size limit, the memory budget and the deadline.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::{sleep, timeout};

use crate::api::{Code, Problem};
use crate::meter::Stop;
use crate::pool::{Buffer, Pool, Upload};

/// A body that breaks off mostly means a hang-up. This leaves the connection time to find out.
const HANG_UP_CHECK: Duration = Duration::from_millis(100);

pub(super) async fn read(
    arriving: Body,
    pool: &Pool,
    max_body: usize,
    deadline: Duration,
) -> Result<Buffer, Problem> {
    let declared = arriving.size_hint().exact().map(|n| usize::try_from(n).unwrap_or(usize::MAX));
    let mut upload = pool.upload(check_length(declared.unwrap_or(max_body), max_body)?);
    match timeout(deadline, collect(arriving, &mut upload, declared, max_body)).await {
        Ok(collected) => collected.map(|()| upload.finish()),
        Err(_) if upload.was_held_up() => Err(Stop::MemoryFull.into()),
        Err(_) => Err(Code::RequestTimeout.because(format!(
            "the body didn't arrive within {deadline:?}. Send it faster, or check Content-Length."
        ))),
    }
}

async fn collect(
    mut arriving: Body,
    upload: &mut Upload<'_>,
    declared: Option<usize>,
    max_body: usize,
) -> Result<(), Problem> {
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
            check_length(upload.len() + bytes.len(), max_body)?;
            upload.append(bytes).await?;
        }
    }
    Ok(())
}

fn check_length(length: usize, max: usize) -> Result<usize, Problem> {
    if length <= max {
        return Ok(length);
    }
    let detail = format!("the body is over {max} bytes: send less, or raise --max-body.");
    Err(Code::BodyTooLarge.because(detail).with_limit("max-body", max))
}

#[tokio::test(start_paused = true)]
async fn a_body_that_waits_for_memory_until_the_deadline_is_not_blamed() {
    let (bytes, deadline) = (vec![b' '; 1 << 20], Duration::from_millis(100));
    let pool = Pool::new(1, 0, 4 * bytes.len(), deadline);
    let send = || read(Body::from(bytes.clone()), &pool, bytes.len(), deadline);
    let _held = send().await.unwrap();
    assert_eq!(send().await.err().unwrap().code, Code::Overloaded);
}

//! Receives a request's body, within the size limit, the memory budget and the deadline.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::Uri;
use http_body_util::BodyExt;
use tokio::time::{sleep, timeout_at};

use super::app::App;
use super::encoding::Encoding;
use super::failure::{self, AndClose};
use super::observe::context_of;
use crate::api::{Code, Problem, check_body_length};
use crate::service::http::context::{CURRENT, Context};
use crate::service::pool::{Buffer, Upload};

/// A body that breaks off mostly means a hang-up. This leaves the connection time to find out.
const HANG_UP_CHECK: Duration = Duration::from_millis(100);

/// Marks a request on a connection past `--max-connections`.
#[derive(Clone, Copy)]
pub struct Overflow;

/// A whole body, counted against the memory budget, and what is known of its request.
pub(super) struct Received {
    pub body: Buffer,
    pub encoding: Encoding,
    pub context: Arc<Context>,
    pub uri: Uri,
}

impl FromRequest<Arc<App>> for Received {
    type Rejection = AndClose;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, AndClose> {
        if request.extensions().get::<Overflow>().is_some() {
            return Err(AndClose(Problem::overloaded("too many connections are open")));
        }
        let context = CURRENT.try_get().unwrap_or_else(|_| context_of(&request));
        let deadline = app.settings.deadline;
        let (head, body) = request.into_parts();
        let encoding = Encoding::of(&head.headers).map_err(AndClose)?;
        let receiving = receive(body, app, &context);
        let received = timeout_at(context.stopwatch.started + deadline, receiving).await;
        match received {
            Ok(body) => {
                Ok(Self { body: body.map_err(AndClose)?, encoding, context, uri: head.uri })
            }
            Err(_) => Err(AndClose(failure::out_of_time(&context, deadline))),
        }
    }
}

async fn receive(mut arriving: Body, app: &App, context: &Context) -> Result<Buffer, Problem> {
    let max_body = app.settings.sizes.max_body;
    let declared = arriving.size_hint().exact().map(|n| usize::try_from(n).unwrap_or(usize::MAX));
    check_body_length(declared.unwrap_or(0), max_body)?;

    let mut upload = Upload::new(&app.pool, &context.stopwatch, declared, max_body);
    while Some(upload.len()) != declared {
        let frame = tokio::select! {
            biased;
            frame = arriving.frame() => frame,
            refusal = upload.evicted() => return Err(refusal.into()),
        };
        let Some(frame) = frame else { break };
        let Ok(frame) = frame else {
            sleep(HANG_UP_CHECK).await;
            let detail = "the body broke off, or its chunks are badly framed.";
            return Err(Code::MalformedJson.because(detail));
        };
        if let Some(bytes) = frame.data_ref() {
            let length = upload.len() + bytes.len();
            context.body_bytes.store(length, Relaxed);
            check_body_length(length, max_body)?;
            upload.append(bytes).await?;
        }
    }
    Ok(upload.finish())
}

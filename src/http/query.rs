//! One query's way: read the body, answer it in the pool, send the reply.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response, Result};
use tokio::time::Instant;

use super::failure::{Unread, explain};
use super::{App, body};
use crate::wire::{Answer, Question};

pub(super) async fn answer(
    app: Arc<App>,
    question: Question,
    request: Request,
) -> Result<Response> {
    let deadline = Instant::now() + app.settings.deadline;
    let body = body::read(&app, request, deadline).await.map_err(Unread)?;

    let outcome = app.pool.run(body, deadline, move |body, budget| question.answer(body, budget));
    let (answer, lease) = outcome.await.map_err(|refusal| explain(refusal, &app.settings))?;
    let Answer { json, tally } = answer?;
    if let Some(tally) = tally {
        app.metrics.count_batch(tally);
    }

    // The reply stays on the memory budget until its last byte is sent.
    let reply = Body::from(Bytes::from_owner(lease.hold(json)));
    Ok(([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], reply).into_response())
}

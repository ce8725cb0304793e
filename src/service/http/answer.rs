//! The handler of every question: it receives a body, has it checked and answered, and replies.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout_at;

use super::app::App;
use super::body::Received;
use super::failure;
use crate::api::{Answer, Problem, Request, check_query_string};
use crate::engine::meter::Meter;
use crate::service::http::context::{CURRENT, Context};
use crate::service::pool::{Buffer, Finished, SMALL_BODY};
use crate::service::stopwatch::Phase;

/// What a worker made of a request.
type Solved = Finished<Result<Answer, Problem>>;

pub(super) async fn answer<R: Request>(
    State(app): State<Arc<App>>,
    Received { body, context, uri }: Received,
) -> Result<Reply, Problem> {
    uri.query().map_or(Ok(()), check_query_string::<R>)?;
    let deadline = app.settings.deadline;
    let solving =
        timeout_at(context.stopwatch.started + deadline, solve::<R>(&app, &context, body));
    let Ok(solved) = solving.await else { return Err(failure::out_of_time(&context, deadline)) };

    let Finished { result, lease } = solved?;
    let Answer { json, tally } = result?;
    if let Some(tally) = tally {
        app.metrics.count_batch(tally);
    }
    Ok(Reply(lease.hold(json)))
}

async fn solve<R: Request>(
    app: &App,
    context: &Arc<Context>,
    body: Buffer,
) -> Result<Solved, Problem> {
    context.stopwatch.switch_to(Phase::Waiting);
    let limits = app.settings.sizes.limits;
    let stopwatch = &context.stopwatch;
    let context = Arc::clone(context);
    if body.as_ref().len() <= SMALL_BODY {
        let check = |mut meter: Meter| {
            let request = R::parse(body.as_ref(), &limits, &mut meter)?;
            Ok::<_, Problem>((request, Arc::clone(&context)))
        };
        // With the context set on the worker's thread, a panic's log line names its request.
        let work = move |(request, context): (R, _), meter: Meter| {
            CURRENT.sync_scope(context, || request.answer_as_json(&limits, meter))
        };
        if let Some(solved) = app.pool.cheap.try_run(stopwatch.started, check, work).await? {
            return Ok(solved);
        }
    }
    let work = move |body: &[u8], meter: Meter| {
        CURRENT.sync_scope(Arc::clone(&context), || R::answer_body(body, &limits, meter))
    };
    Ok(app.pool.heavy.run(stopwatch, body, work).await?)
}

/// An answer as JSON. It stays on the memory budget until its last byte is sent.
pub(super) struct Reply(Buffer);

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let body = Body::from(Bytes::from_owner(self.0));
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}

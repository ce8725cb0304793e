//! The handler of every question: it receives a body, has it checked and answered, and replies.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout_at;

use super::app::App;
use super::body::Received;
use super::encoding::Encoding;
use super::failure;
use crate::api::{Answer, Problem, Request, check_query_string};
use crate::engine::meter::Meter;
use crate::service::http::context::{CURRENT, Context};
use crate::service::pool::{Buffer, Finished, SMALL_BODY, Tried};
use crate::service::settings::Sizes;
use crate::service::stopwatch::Phase;

/// What a worker made of a request.
type Solved = Finished<Result<Answer, Problem>>;

pub(super) async fn answer<R: Request>(
    State(app): State<Arc<App>>,
    Received { body, encoding, context, uri }: Received,
) -> Result<Reply, Problem> {
    uri.query().map_or(Ok(()), check_query_string::<R>)?;
    let deadline = app.settings.deadline;
    context.stopwatch.switch_to(Phase::Waiting);
    let solving = solve::<R>(&app, &context, body, encoding);
    let solving = timeout_at(context.stopwatch.started + deadline, solving);
    let Ok(solved) = solving.await else { return Err(failure::out_of_time(&context, deadline)) };

    let Finished { result, lease, steps } = solved?;
    context.steps.store(steps, Relaxed);
    let Answer { json, tally } = result?;
    if let Some(tally) = tally {
        app.metrics.count_batch(tally);
    }
    Ok(Reply(lease.hold(json)))
}

/// Answers a body in the cheap lane if it can be, and otherwise in the heavy lane.
async fn solve<R: Request>(
    app: &App,
    context: &Arc<Context>,
    mut body: Buffer,
    encoding: Encoding,
) -> Result<Solved, Problem> {
    let Sizes { max_body, limits } = app.settings.sizes;
    let stopwatch = &context.stopwatch;
    let check = |body: &[u8], mut meter: Meter| match encoding {
        Encoding::Identity => R::parse(body, &limits, &mut meter).map(Some),
        // Even a small stream can expand a lot, so only a worker decompresses it.
        Encoding::Gzip => Ok(None),
    };
    let context = Arc::clone(context);
    let work = move |body: &[u8], checked: Option<R>, meter: Meter| {
        // With the context set on the worker's thread, a panic's log line names its request.
        CURRENT.sync_scope(Arc::clone(&context), || match (checked, encoding) {
            (Some(request), _) => request.answer_as_json(&limits, meter),
            (None, Encoding::Identity) => R::answer_body(body, &limits, meter),
            (None, Encoding::Gzip) => R::answer_gzip(body, max_body, &limits, meter),
        })
    };
    if body.as_ref().len() <= SMALL_BODY {
        match app.pool.cheap.try_run(stopwatch.started, body, check, work.clone()).await? {
            Tried::Finished(solved) => return Ok(solved),
            Tried::NotCheap(same_body) => body = same_body,
        }
    }
    let work = move |body: &[u8], meter: Meter| work(body, None, meter);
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

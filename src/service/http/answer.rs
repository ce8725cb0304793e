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
use super::encoding::Encoding;
use super::failure;
use crate::api::{Answer, Problem, Request, check_query_string};
use crate::engine::meter::Meter;
use crate::service::http::context::{CURRENT, Context};
use crate::service::pool::{Buffer, Finished, SMALL_BODY};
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
    let solving = async {
        match encoding {
            Encoding::Identity => solve::<R>(&app, &context, body).await,
            // Few requests have gzip, so the box keeps the future of all others small.
            Encoding::Gzip => Box::pin(solve_gzip::<R>(&app, &context, body)).await,
        }
    };
    let solving = timeout_at(context.stopwatch.started + deadline, solving);
    let Ok(solved) = solving.await else { return Err(failure::out_of_time(&context, deadline)) };

    let Finished { result, lease } = solved?;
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
    body: Buffer,
) -> Result<Solved, Problem> {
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

/// The same for a gzip body. Even a small one can expand a lot, so only a worker decompresses it.
async fn solve_gzip<R: Request>(
    app: &App,
    context: &Arc<Context>,
    stream: Buffer,
) -> Result<Solved, Problem> {
    let Sizes { max_body, limits } = app.settings.sizes;
    let stopwatch = &context.stopwatch;
    let work = move |stream: &[u8], context, meter: Meter| {
        CURRENT.sync_scope(context, || R::answer_gzip(stream, max_body, &limits, meter))
    };
    if stream.as_ref().len() <= SMALL_BODY {
        let copy = |mut meter: Meter| {
            Ok::<_, Problem>((meter.adopt(stream.as_ref().to_vec())?, Arc::clone(context)))
        };
        let work = move |(copy, context): (Vec<u8>, _), meter: Meter| work(&copy, context, meter);
        if let Some(solved) = app.pool.cheap.try_run(stopwatch.started, copy, work).await? {
            return Ok(solved);
        }
    }
    let context = Arc::clone(context);
    let work = move |stream: &[u8], meter: Meter| work(stream, Arc::clone(&context), meter);
    Ok(app.pool.heavy.run(stopwatch, stream, work).await?)
}

/// An answer as JSON. It stays on the memory budget until its last byte is sent.
pub(super) struct Reply(Buffer);

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let body = Body::from(Bytes::from_owner(self.0));
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}

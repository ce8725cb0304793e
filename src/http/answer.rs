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
use crate::context::Context;
use crate::meter::Meter;
use crate::pool::{Buffer, Finished, SMALL_BODY};

/// What a worker made of a request.
type Solved = Finished<Result<Answer, Problem>>;

pub(super) async fn answer<R: Request>(
    State(app): State<Arc<App>>,
    Received { body, context, uri }: Received,
) -> Result<Reply, Problem> {
    uri.query().map_or(Ok(()), check_query_string::<R>)?;
    let deadline = app.settings.deadline;
    let solving = timeout_at(context.arrived + deadline, solve::<R>(&app, &context, body));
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
    let body = Arc::new(body);
    if body.bytes().len() <= SMALL_BODY
        && let Some(solved) = solve_cheaply::<R>(app, context, Arc::clone(&body)).await?
    {
        return Ok(solved);
    }
    let limits = app.settings.sizes.limits;
    let work = move |body: &[u8], meter: Meter| R::answer_body(body, &limits, meter);
    Ok(app.pool.run_heavy(context, body, work).await?)
}

/// Checks a small body on the spot, so that a mistake takes no worker. `None` if either the check
/// or the answer turns out not to be cheap.
async fn solve_cheaply<R: Request>(
    app: &App,
    context: &Arc<Context>,
    body: Arc<Buffer>,
) -> Result<Option<Solved>, Problem> {
    let limits = app.settings.sizes.limits;
    let check = |mut meter: Meter| R::parse(body.bytes(), &limits, &mut meter);
    let Some(checked) = app.pool.try_here(context, check)? else { return Ok(None) };
    let Finished { result, lease: _memory_of_the_request } = checked;

    // The first run uses the checked request up, so a second one reads the body again.
    let mut request = Some(result?);
    let work = move |meter: Meter| match request.take() {
        Some(request) => request.answer_as_json(&limits, meter),
        None => R::answer_body(body.bytes(), &limits, meter),
    };
    Ok(app.pool.try_cheap(context, work).await?)
}

/// An answer as JSON. It stays on the memory budget until its last byte is sent.
pub(super) struct Reply(Buffer);

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let body = Body::from(Bytes::from_owner(self.0));
        ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
    }
}

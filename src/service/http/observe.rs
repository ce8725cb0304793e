//! What every request gets around the router: an id, a count and perhaps a log line.
//!
//! It is no axum layer, because that would cost an eighth of the request rate.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use axum::Router;
use axum::body::Body;
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use tower::ServiceExt;

use super::app::App;
use super::failure::AndClose;
use super::log;
use super::paths::{READINESS_PATH, route_label};
use crate::api::Problem;
use crate::service::http::context::{CURRENT, Context, REQUEST_ID};
use crate::service::pool::Refusal;

/// nginx's status for a caller that hung up. It is only ever counted and logged, never sent.
const HUNG_UP: u16 = 499;

pub fn context_of<B>(request: &Request<B>) -> Arc<Context> {
    Context::new(request, route_label(request.uri().path()))
}

pub async fn observe(
    app: &App,
    router: &Router,
    request: Request<Body>,
    context: &Arc<Context>,
) -> Response {
    let mut record = Record { app, context, status: HUNG_UP };
    let mut response = CURRENT.scope(Arc::clone(context), route(router, request)).await;
    record.status = response.status().as_u16();

    // To fail the readiness probe is part of a normal shutdown.
    let is_not_ready =
        context.route == READINESS_PATH && response.status() == StatusCode::SERVICE_UNAVAILABLE;
    let problem = response.extensions().get::<Problem>().filter(|_| !is_not_ready);
    if let Some(problem) = problem {
        app.metrics.count_problems(problem.code, 1);
    }
    log::reply(context, record.status, problem);
    response.headers_mut().insert(REQUEST_ID, context.id.clone());
    if app.is_draining() {
        // Clients that keep connections open move to another replica before this one closes.
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// A panic fails its own request with a 500, as it does in the pool.
async fn route(router: &Router, request: Request<Body>) -> Response {
    let mut routing = pin!(router.clone().oneshot(request));
    poll_fn(|cx| match catch_unwind(AssertUnwindSafe(|| routing.as_mut().poll(cx))) {
        Ok(poll) => poll.map(IntoResponse::into_response),
        Err(_) => Poll::Ready(AndClose(Refusal::Panicked.into()).into_response()),
    })
    .await
}

/// The connection ended before the whole reply to a request was sent.
pub fn note_unread_reply(app: &App, context: &Context) {
    app.metrics.unread_replies.inc();
    log::unread_reply(context);
}

/// Counts a request when it is dropped. A hang-up drops it before it has a status of its own.
struct Record<'a> {
    app: &'a App,
    context: &'a Context,
    status: u16,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Context { route, stopwatch, .. } = self.context;
        self.app.metrics.count_request(route, self.status, stopwatch.started.elapsed());
        if self.status == HUNG_UP {
            log::hang_up(self.context, self.status);
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::post;
    use clap::{Args, Command, FromArgMatches};
    use http_body_util::BodyExt;

    use super::*;
    use crate::service::settings::Settings;

    #[tokio::test]
    async fn a_panic_outside_the_pool_is_answered_and_counted_as_a_bug() {
        const PATH: &str = "/v1/knight/map";
        async fn fail() {
            panic!("on purpose");
        }
        let flags = Settings::augment_args(Command::new("test")).get_matches_from(["test"]);
        let app = App::new(Settings::from_arg_matches(&flags).unwrap());
        let request = Request::post(PATH).body(Body::empty()).unwrap();
        let context = context_of(&request);
        let response =
            observe(&app, &Router::new().route(PATH, post(fail)), request, &context).await;
        assert_eq!(response.status(), StatusCode::INTERNAL_SERVER_ERROR);

        let page = app.metrics.page(&app.pool.load(), &app.settings).into_response();
        let page = page.into_body().collect().await.unwrap().to_bytes();
        let page = str::from_utf8(&page).unwrap();
        assert!(page.contains(r#"{route="/v1/knight/map",status="500"} 1"#), "{page}");
        assert!(page.contains(r#"problems_total{code="internal"} 1"#), "{page}");
    }
}

//! Lets pages from the chosen origins call the service, and read its errors too.

use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::http::header::{ACCESS_CONTROL_REQUEST_METHOD, RETRY_AFTER};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::service::http::context::REQUEST_ID;

const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(60 * 60);

pub(super) fn allow<S: Clone + Send + Sync + 'static>(
    origins: &[String],
    router: Router<S>,
) -> Router<S> {
    let origins = match origins {
        [] => return router,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().map(|origin| origin.parse().expect("it is ASCII"))),
    };
    let cors = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, RETRY_AFTER])
        .max_age(PREFLIGHT_LIFETIME);
    router.layer(from_fn_with_state(cors, apply))
}

/// The layer takes every OPTIONS for a preflight. The others should get their 405 or 404.
async fn apply(State(cors): State<CorsLayer>, request: Request, next: Next) -> Response {
    if request.method() == Method::OPTIONS
        && !request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD)
    {
        return next.run(request).await;
    }
    let Ok(response) = cors.layer(next).oneshot(request).await;
    response
}

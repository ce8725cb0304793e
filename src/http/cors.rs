//! Lets pages from the chosen origins call the service, and read its errors too.

use std::time::Duration;

use axum::Router;
use axum::http::header::{ACCESS_CONTROL_REQUEST_METHOD, RETRY_AFTER};
use axum::http::{Method, Request};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::request_id;

pub(super) fn allow(origins: &[String], router: Router) -> Router {
    let origins = match origins {
        [] => return router,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().map(|origin| origin.parse().expect("it is ASCII"))),
    };
    router.layer(
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([request_id::HEADER, RETRY_AFTER])
            .max_age(Duration::from_secs(3600)),
    )
}

/// The layer takes every OPTIONS for a preflight. The others should get their 405 or 404.
pub(super) fn applies<B>(request: &Request<B>) -> bool {
    request.method() != Method::OPTIONS
        || request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD)
}

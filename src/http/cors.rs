//! Lets pages from the chosen origins call the service, and read its errors too.

use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::Method;
use axum::http::header::{ACCESS_CONTROL_REQUEST_METHOD, RETRY_AFTER};
use axum::middleware::{Next, from_fn};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::stamp::REQUEST_ID;

pub(super) fn allow(origins: &[String], routes: Router) -> Router {
    if origins.is_empty() {
        return routes;
    }
    let origins = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().map(|origin| origin.parse().expect("settings checked it")))
    };
    let cors = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    // The layer takes every OPTIONS for a preflight. The others should get their 405 or 404.
    let without_cors = TowerToHyperService::new(routes.clone());
    let bypass = from_fn(move |request: Request, with_cors: Next| {
        let without_cors = without_cors.clone();
        async move {
            let asks_leave = request.headers().contains_key(ACCESS_CONTROL_REQUEST_METHOD);
            if request.method() == Method::OPTIONS && !asks_leave {
                without_cors.call(request).await
            } else {
                Ok(with_cors.run(request).await)
            }
        }
    });
    routes.layer((bypass, cors))
}

//! The files that are built into the binary: the playground and the API's description.

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::get;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 11] = [
    ("/openapi.yaml", "text/yaml; charset=utf-8", include_str!("../../openapi.yaml")),
    ("/", "text/html; charset=utf-8", include_str!("../../assets/index.html")),
    ("/assets/style.css", "text/css; charset=utf-8", include_str!("../../assets/style.css")),
    ("/assets/knight.svg", "image/svg+xml", include_str!("../../assets/knight.svg")),
    ("/assets/playground.js", SCRIPT, include_str!("../../assets/playground.js")),
    ("/assets/answer.js", SCRIPT, include_str!("../../assets/answer.js")),
    ("/assets/gestures.js", SCRIPT, include_str!("../../assets/gestures.js")),
    ("/assets/page.js", SCRIPT, include_str!("../../assets/page.js")),
    ("/assets/service.js", SCRIPT, include_str!("../../assets/service.js")),
    ("/assets/board.js", SCRIPT, include_str!("../../assets/board.js")),
    ("/assets/position.js", SCRIPT, include_str!("../../assets/position.js")),
];

pub(super) fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(path, ..)| path)
}

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, content_type, text)| {
        let headers = [
            (CONTENT_TYPE, content_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // After an upgrade, a page must not run with the last release's script.
            (CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get((headers, text)))
    })
}

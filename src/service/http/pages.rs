//! The files that are built into the binary: the playground and the API's description.

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::get;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

const YAML: &str = "text/yaml; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A module of the playground's script, as an entry of `FILES`.
macro_rules! script {
    ($name:literal) => {
        (concat!("/assets/", $name), SCRIPT, include_str!(concat!("../../../assets/", $name)))
    };
}

/// Each has its path, its content type and its text.
const FILES: &[(&str, &str, &str)] = &[
    ("/openapi.yaml", YAML, include_str!("../../../openapi.yaml")),
    ("/openapi.plain.yaml", YAML, include_str!("../../../openapi.plain.yaml")),
    ("/", "text/html; charset=utf-8", include_str!("../../../assets/index.html")),
    ("/assets/style.css", "text/css; charset=utf-8", include_str!("../../../assets/style.css")),
    ("/assets/knight.svg", "image/svg+xml", include_str!("../../../assets/knight.svg")),
    script!("answer.js"),
    script!("board.js"),
    script!("draw.js"),
    script!("edits.js"),
    script!("fields.js"),
    script!("gestures.js"),
    script!("heat.js"),
    script!("keys.js"),
    script!("leaps.js"),
    script!("link.js"),
    script!("messages.js"),
    script!("page.js"),
    script!("playground.js"),
    script!("position.js"),
    script!("replay.js"),
    script!("service.js"),
    script!("taps.js"),
    script!("view.js"),
];

pub(super) fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(path, ..)| path)
}

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(path, content_type, text)| {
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

//! The paths that ask no question, and the label that any path has in logs and metrics.

use super::pages;
use crate::api::ROUTES;

pub const HEALTH_PATH: &str = "/healthz";
pub(super) const READINESS_PATH: &str = "/readyz";
pub(super) const METRICS_PATH: &str = "/metrics";

/// The label of a path. A label is never the raw path, since callers could then make any number of
/// series.
pub(super) fn route_label(path: &str) -> &'static str {
    let questions = ROUTES.iter().map(|route| route.path);
    let mut known =
        questions.chain([HEALTH_PATH, READINESS_PATH, METRICS_PATH]).chain(pages::paths());
    known.find(|&route| route == path).unwrap_or("unmatched")
}

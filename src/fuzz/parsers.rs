//! Any bytes, as a request body and as a line for `solve`: no panic, and a short, clean message.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::api::json::{self, oracle};
use crate::api::{LineReader, ROUTES, RequestLimits};
use crate::engine::Limits;
use crate::engine::meter::Meter;

const LIMITS: RequestLimits = RequestLimits {
    batch_queries: 8,
    engine: Limits { matrix_pairs: 64, path_moves: 64, map_squares: 256, search_squares: 4096 },
};

/// Sends the bytes to every route and to `solve`.
///
/// # Panics
///
/// If a check fails.
pub fn check_parsers(body: &[u8]) {
    oracle::check_reader(body);
    for route in ROUTES {
        match (route.answer_body)(body, &LIMITS, Meter::default()) {
            Ok(answer) => check_answer(body, &answer.json),
            Err(problem) => check_message(&problem.detail),
        }
    }
    for origin in [None, Some(1)] {
        let reader = LineReader::new(origin, &[], usize::MAX).unwrap();
        if let Err(problem) = reader.read(body) {
            check_message(&problem.detail);
        }
    }
}

/// Checks that an accepted body is JSON, and that its answer is JSON too.
fn check_answer(body: &[u8], answer: &[u8]) {
    serde_json::from_str::<IgnoredAny>(json::decode(body).unwrap()).unwrap();
    let answer: Value = serde_json::from_slice(answer).unwrap();
    if let Some(failed) = answer.get("failed") {
        let results = answer["results"].as_array().unwrap().iter();
        let details = results.filter_map(|result| result["error"]["detail"].as_str());
        assert_eq!(*failed, details.inspect(|detail| check_message(detail)).count());
    }
}

fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

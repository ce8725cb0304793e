//! Any bytes, as a request body and as a line for `solve`: no panic, and a short, clean message.

#![no_main]

#[path = "../../src/engine/mod.rs"]
#[allow(dead_code, unused_imports, reason = "a target uses only part of it")]
mod engine;
#[path = "../../src/wire/mod.rs"]
#[allow(dead_code, unused_imports, reason = "a target uses only part of it")]
mod wire;

#[path = "../../src/wire/scan.rs"]
#[allow(dead_code, clippy::duplicate_mod, reason = "it is private to `wire`")]
mod scan;

use engine::{Budget, Limits};
use serde_json::Value;
use serde_json::value::RawValue;
use wire::Question;

const LIMITS: Limits = Limits { search_squares: 4096, path_moves: 64, map_squares: 256 };

fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

/// The scanner splits an array exactly where `serde_json` does.
fn check_scanner(bytes: &[u8]) {
    if let Ok(items) = serde_json::from_slice::<Vec<&RawValue>>(bytes) {
        let array = str::from_utf8(bytes).unwrap().trim();
        assert!(scan::parts(array).eq(items.into_iter().map(RawValue::get)));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_scanner(&[b"[", bytes, b"]"].concat());
    let batch = Question::Batch { max_queries: 8 };
    for question in [Question::Distance, Question::Path, Question::Map, batch] {
        match question.answer(bytes, &mut Budget::new(LIMITS, &mut |_| true)) {
            Err(problem) => check_message(&problem.detail),
            Ok(answer) => {
                let json: Value = serde_json::from_slice(&answer.json).unwrap();
                let results = json["results"].as_array().into_iter().flatten();
                let details = results.filter_map(|result| result["error"]["detail"].as_str());
                let failed = details.inspect(|detail| check_message(detail)).count();
                assert_eq!(failed as u64, answer.tally.map_or(0, |tally| tally.failed));
            }
        }
    }
    for origin in [0, 1] {
        if let Err(message) = wire::solve_line(bytes, origin) {
            check_message(&message);
        }
    }
});

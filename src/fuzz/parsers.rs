//! Any bytes, as a request body and as a line for `solve`: no panic, and a short, clean message.

use serde::de::IgnoredAny;

use crate::api::{
    self, BatchRequest, MapRequest, MatrixRequest, PathRequest, Problem, ReachRequest, Request,
};
use crate::engine::{Limits, Solver};
use crate::json::{self, referee};
use crate::meter::Meter;

const LIMITS: Limits = Limits {
    search_squares: 4096,
    path_moves: 64,
    map_squares: 256,
    batch_queries: 8,
    matrix_pairs: 64,
};

fn check_message(message: &str) {
    assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
}

/// Only JSON is ever accepted, and what is accepted can be answered.
fn check<R: Request, T, E: Into<Problem>>(
    body: &[u8],
    answer: impl Fn(R, &mut Solver) -> Result<T, E>,
) {
    let solver = &mut Solver::new(LIMITS, Meter::default());
    let outcome = R::parse(body, &LIMITS, &mut solver.meter).and_then(|request| {
        serde_json::from_str::<IgnoredAny>(json::decode(body).unwrap()).unwrap();
        request.micros();
        answer(request, solver).map_err(E::into)
    });
    if let Err(problem) = outcome {
        check_message(&problem.detail);
    }
}

/// Sends the bytes to every route and to `solve`.
pub fn check_parsers(body: &[u8]) {
    referee::check_reader(body);
    check(body, |PathRequest { board, ends }, solver| solver.path(&board, ends.start, ends.target));
    check(body, |MapRequest { board, start }, solver| solver.map(&board, start));
    check(body, |matrix: MatrixRequest, solver| matrix.answer(solver));
    check(body, |reach: ReachRequest, solver| reach.answer(solver));
    check(body, |batch: BatchRequest, solver| {
        let response = serde_json::to_value(batch.answer(solver)?).unwrap();
        let results = response["results"].as_array().unwrap().iter();
        let details = results.filter_map(|result| result["error"]["detail"].as_str());
        assert_eq!(response["failed"], details.inspect(|detail| check_message(detail)).count());
        Ok::<_, Problem>(())
    });
    for origin in [0, 1] {
        if let Err(message) = api::read_line(body, origin) {
            check_message(&message);
        }
    }
}

//! A request type and a response type for each route. This module knows nothing of HTTP or async.

mod batch;
mod board;
mod coordinates;
mod distance;
mod grid;
mod gzip;
pub mod json;
mod leaps;
mod limits;
mod line;
mod map;
mod matrix;
#[cfg(test)]
mod metering_tests;
mod notation;
mod path;
mod problem;
mod query_string;
mod reach;
mod request;
pub mod spelling;
mod squares;

pub use batch::BatchRequest;
pub use distance::DistanceRequest;
pub use limits::{RequestLimits, flag};
pub use line::LineReader;
pub use map::MapRequest;
pub use matrix::MatrixRequest;
pub use path::PathRequest;
pub use problem::{Code, Problem};
pub use query_string::check_query_string;
pub use reach::ReachRequest;
pub use request::{Answer, Request, Route, Tally, check_body_length};

/// Every question that can be asked.
pub const ROUTES: &[Route] = &[
    Route::of::<DistanceRequest>(),
    Route::of::<PathRequest>(),
    Route::of::<MapRequest>(),
    Route::of::<BatchRequest>(),
    Route::of::<MatrixRequest>(),
    Route::of::<ReachRequest>(),
];

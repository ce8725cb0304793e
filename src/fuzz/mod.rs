//! What the fuzz targets in `tests/fuzz` call. It is only compiled by `cargo fuzz`.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a check reports a fault")]

mod engine;
mod parsers;

pub use engine::check_engine;
pub use parsers::check_parsers;

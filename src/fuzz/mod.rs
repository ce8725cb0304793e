//! What the fuzz targets in `tests/fuzz` call. It is only compiled by `cargo fuzz`.

mod engine;
mod parsers;

pub use engine::check_engine;
pub use parsers::check_parsers;

//! The limits on a request, and the flags that set them.

use crate::engine::Limits;

/// The name of each flag that a refusal can point to.
pub mod flag {
    pub const BODY: &str = "max-body";
    pub const MEMORY: &str = "max-memory";
    pub const BATCH: &str = "max-batch";
    pub const MATRIX_PAIRS: &str = "max-matrix-pairs";
    pub const PATH_MOVES: &str = "max-path-moves";
    pub const MAP_SQUARES: &str = "max-map-squares";
    pub const SEARCH_SQUARES: &str = "max-search-squares";
}

/// The limit that a request ran into: its flag, and its value. A refusal names both.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Limit {
    #[serde(rename = "limit")]
    pub flag: &'static str,
    pub maximum: usize,
}

/// The engine's limits, and the one limit that only requests have.
#[derive(Clone, Copy)]
pub struct RequestLimits {
    pub batch_queries: usize,
    pub engine: Limits,
}

impl Limit {
    pub const fn new(flag: &'static str, maximum: usize) -> Self {
        Self { flag, maximum }
    }
}

impl RequestLimits {
    pub const DEFAULT: Self = Self { batch_queries: 100_000, engine: Limits::DEFAULT };
}

//! Limits that depend on the request alone, never on load. Each is defined here, once.

/// A maximum, and the flag that sets it. A refusal names both.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Limit {
    #[serde(rename = "limit")]
    pub flag: &'static str,
    pub maximum: usize,
}

/// The limits on the size of a question.
#[derive(Clone, Copy)]
pub struct Limits {
    pub batch_queries: Limit,
    pub matrix_pairs: Limit,
    pub path_moves: Limit,
    pub map_squares: Limit,
    pub search_squares: Limit,
}

impl Limit {
    pub const BODY_FLAG: &str = "max-body";
    pub const MEMORY_FLAG: &str = "max-memory";

    pub const fn new(flag: &'static str, maximum: usize) -> Self {
        Self { flag, maximum }
    }

    /// The same limit, with another maximum.
    pub const fn at(self, maximum: usize) -> Self {
        Self { maximum, ..self }
    }
}

impl Limits {
    pub const DEFAULT: Self = Self {
        batch_queries: Limit::new("max-batch", 100_000),
        matrix_pairs: Limit::new("max-matrix-pairs", 1_000_000),
        path_moves: Limit::new("max-path-moves", 100_000),
        map_squares: Limit::new("max-map-squares", 2048 * 2048),
        search_squares: Limit::new("max-search-squares", 4096 * 4096),
    };

    /// Each limit, with its line in `--help`.
    pub fn described(&mut self) -> impl Iterator<Item = (&mut Limit, &'static str)> {
        let Self { batch_queries, matrix_pairs, path_moves, map_squares, search_squares } = self;
        [
            (batch_queries, "Most queries in a batch"),
            (matrix_pairs, "Most pairs in a matrix, and most squares in each of its lists"),
            (path_moves, "Most moves listed in one reply"),
            (map_squares, "Most squares in a map, in its starts, or listed in a reach"),
            (
                search_squares,
                "Largest board, in squares, that is always searched whole; on a larger one, it \
                 bounds the search of each journey",
            ),
        ]
        .into_iter()
    }
}

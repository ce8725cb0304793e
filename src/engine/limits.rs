//! Limits that depend on the question alone, never on load.

use super::board::geometry::Extent;
use super::error::{ErrorKind, Unfinished};

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub search_squares: usize,
    pub path_moves: usize,
    pub map_squares: usize,
    pub batch_queries: usize,
    pub matrix_pairs: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        search_squares: 4096 * 4096,
        path_moves: 100_000,
        map_squares: 2048 * 2048,
        batch_queries: 100_000,
        matrix_pairs: 1_000_000,
    };

    /// The columns of a board that is small enough for a map.
    pub fn admit_map(&self, extent: Extent) -> Result<usize, ErrorKind> {
        let cols = match extent {
            Extent::Finite { cols, .. } if extent.area() <= self.map_squares => {
                cols.try_into().ok()
            }
            _ => None,
        };
        cols.ok_or(ErrorKind::MapTooLarge(self.map_squares))
    }
}

/// The squares that a method may still look at.
pub struct Allowance(pub usize);

impl Allowance {
    pub fn spend(&mut self, squares: usize) -> Result<(), Unfinished> {
        self.0 = self.0.checked_sub(squares).ok_or(Unfinished::OverAllowance)?;
        Ok(())
    }
}

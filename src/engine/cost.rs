//! About the most microseconds that a question takes, known before it is asked.

use super::board::Board;
use super::geometry::Square;
use super::open;

impl Board {
    pub(crate) fn search_micros(&self) -> usize {
        if self.is_open() { 1 } else { self.flood_micros() }
    }

    /// Listing a move along a strip is the slowest, at a microsecond.
    pub(crate) fn path_micros(&self, start: Square, target: Square) -> usize {
        let moves = open::distance(self.extent, start, target).unwrap_or(0);
        self.search_micros().saturating_add(moves.try_into().unwrap_or(usize::MAX))
    }

    /// For a wave over the whole board.
    pub(crate) fn flood_micros(&self) -> usize {
        1 + self.extent.area() / 32
    }
}

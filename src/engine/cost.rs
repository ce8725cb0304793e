//! About the most microseconds that a question takes, known before it is asked.

use super::board::Board;
use super::board::geometry::Square;
use super::methods::open;

/// So few can't make the corridor wide or long, and a journey too short for it is a small search.
const FEW_OBSTACLES: usize = 16;
const FEW_OBSTACLES_MICROS: usize = 400;

impl Board {
    pub(crate) fn search_micros(&self) -> usize {
        if self.is_open() {
            1
        } else if self.obstacles.squares().nth(FEW_OBSTACLES).is_none() {
            self.flood_micros().min(FEW_OBSTACLES_MICROS)
        } else {
            self.flood_micros()
        }
    }

    /// Listing a move along a strip is the slowest, at a microsecond.
    pub(crate) fn path_micros(&self, start: Square, target: Square) -> usize {
        let moves = open::distance(self.extent, start, target).unwrap_or(0);
        self.search_micros().saturating_add(moves.try_into().unwrap_or(usize::MAX))
    }

    /// Listing, sorting and writing a square take about a tenth of a microsecond.
    pub(crate) fn reach_micros(&self, moves: u64) -> usize {
        let around = moves.saturating_mul(4).saturating_add(1).saturating_pow(2);
        1 + self.extent.area().min(around.try_into().unwrap_or(usize::MAX)) / 10
    }

    /// For a wave over the whole board.
    pub(crate) fn flood_micros(&self) -> usize {
        1 + self.extent.area() / 32
    }
}

//! The straight line of a journey, on a board that is turned so that the line runs from the
//! target on the left to the start on the right, no steeper than a diagonal.

use crate::engine::board::band::Band;
use crate::engine::geometry::{Extent, Square};

#[derive(Clone, Copy)]
pub struct Segment {
    is_transposed: bool,
    /// If the board is mirrored, the column that changes places with column 0.
    mirror: Option<i64>,
    pub extent: Extent,
    pub target: Square,
    pub start: Square,
}

impl Segment {
    pub fn new(extent: Extent, start: Square, target: Square) -> Self {
        debug_assert_ne!(start, target);
        let (down, right) = (start.row() - target.row(), start.col() - target.col());
        let is_transposed = down.abs() > right.abs();
        let (extent, length) =
            if is_transposed { (extent.transposed(), down) } else { (extent, right) };
        let mirror = (length < 0).then_some(match extent {
            Extent::Finite { cols, .. } => cols - 1,
            Extent::Infinite => 0,
        });
        let line = Self { is_transposed, mirror, extent, target, start };
        Self { target: line.turn(target), start: line.turn(start), ..line }
    }

    pub fn turn(&self, square: Square) -> Square {
        self.mirrored(self.transposed(square))
    }

    pub fn turn_back(&self, square: Square) -> Square {
        self.transposed(self.mirrored(square))
    }

    fn transposed(&self, square: Square) -> Square {
        if self.is_transposed { square.transposed() } else { square }
    }

    fn mirrored(&self, square: Square) -> Square {
        self.mirror.map_or(square, |last| Square::new(square.row(), last - square.col()))
    }

    pub fn row_at(&self, col: i64) -> i64 {
        let rise = self.rise_times_length(col).div_euclid(self.length());
        self.target.row() + i64::try_from(rise).expect("the line is no steeper than a diagonal")
    }

    /// How far a square lies above or below the line, or past its ends, whichever is more.
    pub fn offset(&self, square: Square) -> i64 {
        (square.row() - self.row_at(square.col())).abs().max(self.past_ends(square))
    }

    /// A band, on the board as it really lies, that has every square with at most this offset.
    pub fn band(&self, offset: i64) -> Band {
        // So far past an end, the line has moved as many rows again, and its row is rounded.
        let margin = 2 * offset + 1;
        Band::new(self.turn_back(self.start), self.turn_back(self.target), margin)
    }

    pub fn past_ends(&self, square: Square) -> i64 {
        (self.target.col() - square.col()).max(square.col() - self.start.col())
    }

    fn length(&self) -> i128 {
        (self.start.col() - self.target.col()).into()
    }

    fn rise_times_length(&self, col: i64) -> i128 {
        i128::from(self.start.row() - self.target.row()) * i128::from(col - self.target.col())
    }
}

//! The squares near the straight line between two squares.

use crate::engine::geometry::{Extent, Square};

/// The squares within `margin` rows and `margin` columns of some point of a segment.
#[derive(Clone, Copy)]
pub struct Band {
    start: Square,
    down: i64,
    right: i64,
    margin: i64,
    /// The smallest rectangle around the band.
    bounds: Rectangle,
}

/// A rectangle of squares. Its four edges belong to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rectangle {
    pub top: i64,
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
}

impl Band {
    #[inline]
    pub fn new(start: Square, end: Square, margin: i64) -> Self {
        let between = Rectangle::of_square(start).joined(Rectangle::of_square(end));
        let (down, right) = start.offset_to(end);
        Self { start, down, right, margin, bounds: between.widened(margin) }
    }

    pub fn contains(&self, square: Square) -> bool {
        self.meets(Rectangle::of_square(square))
    }

    /// Whether all of it is on a board.
    pub fn is_within(&self, extent: Extent) -> bool {
        let Rectangle { top, left, bottom, right } = self.bounds;
        extent.contains(Square::new(top, left)) && extent.contains(Square::new(bottom, right))
    }

    /// A band and a rectangle are apart exactly if a row, a column or a line along the band runs
    /// between them.
    #[inline]
    pub fn meets(&self, rectangle: Rectangle) -> bool {
        if !self.bounds.overlaps(rectangle) {
            return false;
        }
        let Rectangle { top, left, bottom, right } = rectangle.widened(self.margin);
        let times = |one: i64, other: i64| i128::from(one) * i128::from(other);
        // The centre is doubled, so that it is whole.
        let centre_down = top + bottom - 2 * self.start.row();
        let centre_right = left + right - 2 * self.start.col();
        let off_line = times(centre_down, self.right) - times(centre_right, self.down);
        let across = times(bottom - top, self.right.abs()) + times(right - left, self.down.abs());
        off_line.abs() <= across
    }
}

impl Rectangle {
    #[inline]
    pub fn of_square(square: Square) -> Self {
        let (top, left) = (square.row(), square.col());
        Self { top, left, bottom: top, right: left }
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// The rows and the columns from a square to the nearest square of this rectangle.
    #[inline]
    pub fn gaps_to(self, square: Square) -> (i64, i64) {
        let gap = |first: i64, last: i64, at: i64| (first - at).max(at - last).max(0);
        (gap(self.top, self.bottom, square.row()), gap(self.left, self.right, square.col()))
    }

    pub fn is_tall(self) -> bool {
        self.bottom - self.top > self.right - self.left
    }

    pub fn widened(self, margin: i64) -> Self {
        Self {
            top: self.top - margin,
            left: self.left - margin,
            bottom: self.bottom + margin,
            right: self.right + margin,
        }
    }

    /// The part of it that is on a board, which it must overlap.
    pub fn within(self, extent: Extent) -> Self {
        let Extent::Finite { rows, cols } = extent else { return self };
        Self {
            top: self.top.max(0),
            left: self.left.max(0),
            bottom: self.bottom.min(rows - 1),
            right: self.right.min(cols - 1),
        }
    }

    pub fn extent(self) -> Extent {
        Extent::Finite { rows: self.bottom - self.top + 1, cols: self.right - self.left + 1 }
    }

    /// Whether two rectangles share a square. Each comparison is a coin toss, so one branch on all
    /// four is faster than four branches.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "it saves three branches")]
    pub fn overlaps(self, other: Self) -> bool {
        (self.top <= other.bottom)
            & (other.top <= self.bottom)
            & (self.left <= other.right)
            & (other.left <= self.right)
    }
}

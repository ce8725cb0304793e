//! Moves and offsets as vectors, and the eight symmetries that every leaper has.

/// Rows down, and columns right.
pub type Vector = (i64, i64);

/// The cross product. At least one of the two must be short, like a move.
#[inline]
pub fn cross(one: Vector, other: Vector) -> i64 {
    one.0 * other.1 - one.1 * other.0
}

/// The cross product of two vectors of any length.
#[inline]
pub fn wide_cross(one: Vector, other: Vector) -> i128 {
    i128::from(one.0) * i128::from(other.1) - i128::from(one.1) * i128::from(other.0)
}

#[inline]
pub fn plus(one: Vector, other: Vector) -> Vector {
    (one.0 + other.0, one.1 + other.1)
}

#[inline]
pub fn minus(one: Vector, other: Vector) -> Vector {
    (one.0 - other.0, one.1 - other.1)
}

pub fn greatest_common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one.abs() } else { greatest_common_divisor(other, one % other) }
}

/// The mirror image of an offset that lies in the first octant, where `rows >= cols >= 0`. The two
/// are the same number of moves long.
#[inline]
pub fn in_the_first_octant((down, right): Vector) -> Vector {
    (down.abs().max(right.abs()), down.abs().min(right.abs()))
}

/// A way to turn or mirror the board. It may swap rows with columns, and then flip either.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(usize);

impl Symmetry {
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    const SWAPS: usize = 1;
    const FLIPS_ROWS: usize = 2;
    const FLIPS_COLS: usize = 4;

    /// The symmetry that takes the first octant to the octant of `offset`.
    #[inline]
    pub fn toward((down, right): Vector) -> Self {
        let swaps = usize::from(right.abs() > down.abs()) * Self::SWAPS;
        let flips_rows = usize::from(down < 0) * Self::FLIPS_ROWS;
        let flips_cols = usize::from(right < 0) * Self::FLIPS_COLS;
        Self(swaps | flips_rows | flips_cols)
    }

    /// Its index in `ALL`.
    #[inline]
    pub fn index(self) -> usize {
        self.0
    }

    #[inline]
    pub fn apply(self, (down, right): Vector) -> Vector {
        let (down, right) = if self.0 & Self::SWAPS == 0 { (down, right) } else { (right, down) };
        let flipped = |number: i64, flag| if self.0 & flag == 0 { number } else { -number };
        (flipped(down, Self::FLIPS_ROWS), flipped(right, Self::FLIPS_COLS))
    }
}

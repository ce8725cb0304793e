//! The byte that a search keeps for each square.
//!
//! ```text
//!  bit   4          3 2                 1 0
//!        obstacle   the target's mark   the start's mark
//! ```
//!
//! A mark is 0 until the search from that end has been there. Then it tells the square's depth
//! modulo 3. A square's neighbours are at most one move nearer or further, so that tells them apart.

use crate::engine::methods::journey::Side;

pub type CellMarks = u8;

pub const OBSTACLE: CellMarks = 0b10000;
pub const EITHER_MARK: CellMarks = 0b01111;
/// An obstacle has both marks from the beginning, so that no search lands on it.
pub const WALL: CellMarks = OBSTACLE | EITHER_MARK;
const DEPTHS_TOLD_APART: i64 = 3;

/// The bits that hold the mark of one end.
#[inline]
pub const fn bits_of(side: Side) -> CellMarks {
    match side {
        Side::Start => 0b00011,
        Side::Target => 0b01100,
    }
}

/// The mark of a square that is `depth` moves from one end.
#[inline]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is 1 to 3")]
pub fn mark(side: Side, depth: i64) -> CellMarks {
    ((1 + depth % DEPTHS_TOLD_APART) as CellMarks) << bits_of(side).trailing_zeros()
}

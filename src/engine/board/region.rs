//! The part of a board that a BFS needs. `docs/proof.md` shows that some shortest path stays in it.

use super::Board;
use super::band::{Band, Rectangle};
use super::tile::{Place, STRIDE, TilePos, Tiling};
use super::tile_map::Key;
use crate::engine::geometry::{Extent, Square};
use crate::engine::piece::Piece;

/// No shortest path of a knight needs to go further outside the box around the obstacles and the ends.
pub const FURTHEST_OUTSIDE: i64 = 5;
/// A path's first move, or a free square beside a blocked end, is one more end. It lies a move out.
const MARGIN: i64 = FURTHEST_OUTSIDE + 2;

/// A board of its own, within the real one. A BFS may enter every tile that overlaps it.
#[derive(Clone, Copy)]
pub struct Region {
    /// The first tile of its top row. That is an odd one, a stride above and left of the region.
    first: TilePos,
    /// The rows and the columns of positions that it has, from that tile on.
    size: (i64, i64),
    /// If there is a band, only the tiles that meet it belong to the region.
    pub band: Option<Band>,
    /// The squares that the limits are about: those of the box alone, or of the whole board.
    pub area: usize,
}

impl Region {
    pub fn whole(extent: Extent) -> Self {
        /// No search comes near the edges of the infinite board's region.
        const FAR: i64 = 1 << 61;
        let rectangle = Rectangle::of_square(Square::new(0, 0)).widened(FAR);
        Self::of(extent, rectangle)
    }

    /// A region that serves any journey between these `ends`. Only the knight's can be less than
    /// the whole board.
    #[inline]
    pub fn around(board: &Board, ends: impl IntoIterator<Item = Square>) -> Self {
        if !matches!(board.piece, Piece::Knight) {
            return Self::whole(board.extent);
        }
        let ends = ends.into_iter().map(Rectangle::of_square);
        let Some(the_box) = ends.chain(board.box_of_obstacles()).reduce(Rectangle::joined) else {
            return Self::whole(board.extent);
        };
        Self { area: the_box.extent().area(), ..Self::of(board.extent, the_box.widened(MARGIN)) }
    }

    /// The part of a board that is in a rectangle.
    #[inline]
    pub fn of(extent: Extent, rectangle: Rectangle) -> Self {
        let on_board @ Rectangle { top, left, bottom, right } = rectangle.within(extent);
        let first = Place::of(Square::new(top, left), Tiling::Even).pos.plus((-1, -1));
        let positions = |first: i64, last_line: i64| last_line.div_euclid(STRIDE) - first + 1;
        let size = (positions(first.row, bottom), positions(first.col, right));
        Self { first, size, band: None, area: on_board.extent().area() }
    }

    /// The rows and the columns of a table that has the region's tiles of both tilings. In each
    /// row, only every second position has a tile.
    pub fn size_in_tiles(&self) -> Key {
        (self.size.0, (self.size.1 + 1) / 2)
    }

    /// A tile's place in that table, if it has one. This doesn't heed the band.
    #[inline]
    pub fn key_of(&self, pos: TilePos) -> Option<Key> {
        let (row, col) = (pos.row - self.first.row, pos.col - self.first.col);
        // As an unsigned number, a negative one is too large. That saves two comparisons.
        let is_below = |at: i64, end: i64| at.cast_unsigned() < end.cast_unsigned();
        (is_below(row, self.size.0) && is_below(col, self.size.1)).then_some((row, col >> 1))
    }
}

//! The part of a board that a BFS needs. `docs/proof.md` shows that some shortest path stays in it.

use super::Board;
use super::band::{Band, Rectangle};
use super::tile::{SIDE, STRIDE, TilePos};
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
    /// The tile at its top left corner. That is an even one, so all tiles keep their tilings.
    corner: TilePos,
    extent: Extent,
    /// If there is a band, only the tiles that meet it belong to the region.
    pub band: Option<Band>,
    /// The squares that the limits are about: those of the box alone, or of the whole board.
    pub area: usize,
}

impl Region {
    pub fn whole(extent: Extent) -> Self {
        Self { corner: TilePos::default(), extent, band: None, area: extent.area() }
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
        Self { area: the_box.extent().area(), ..Self::of(board, the_box.widened(MARGIN)) }
    }

    /// The part of a board that is in a rectangle.
    #[inline]
    pub fn of(board: &Board, rectangle: Rectangle) -> Self {
        let on_board @ Rectangle { top, left, bottom, right } = rectangle.within(board.extent);
        let even_strides = |at: i64| at.div_euclid(SIDE) * 2;
        let corner = TilePos { row: even_strides(top), col: even_strides(left) };
        let (top, left) = (corner.corner().row(), corner.corner().col());
        let extent = Rectangle { top, left, bottom, right }.extent();
        Self { corner, extent, band: None, area: on_board.extent().area() }
    }

    /// The rows and the columns of a table that has the region's tiles of both tilings.
    pub fn size_in_tiles(&self) -> Key {
        let Extent::Finite { rows, cols } = self.extent else { return self.extent.sides() };
        // The first tiles begin a stride before the region does. A row of tiles begins at every
        // stride, and within that row a tile begins at every second one.
        let beginnings = |side: i64, apart: i64| (STRIDE + side + apart - 1) / apart;
        (beginnings(rows, STRIDE), beginnings(cols, SIDE))
    }

    /// A tile's place in that table, if it has one. This doesn't heed the band.
    #[inline]
    pub fn key_of(&self, pos: TilePos) -> Option<Key> {
        let local = pos.plus((-self.corner.row, -self.corner.col));
        local.overlaps(self.extent).then_some((local.row + 1, (local.col + 1) >> 1))
    }
}

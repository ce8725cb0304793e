//! The part of a board that a BFS needs: the box around the obstacles and the ends, and a margin.
//!
//! `docs/proof.md` shows that some shortest path stays within it.

use super::Board;
use super::band::Rectangle;
use super::tile::{STRIDE, TilePos};
use crate::engine::geometry::{Extent, Square};

/// No shortest path needs to go further outside the box.
pub const FURTHEST_OUTSIDE: i64 = 5;
/// A path's first move, or a free square beside a blocked end, is one more end. It lies a move out.
const MARGIN: i64 = FURTHEST_OUTSIDE + 2;

/// A board of its own, within the real one. A BFS may enter every tile that overlaps it.
#[derive(Clone, Copy)]
pub struct Region {
    /// The tile at its top left corner. That is a light one, so all tiles keep their colours.
    corner: TilePos,
    pub extent: Extent,
    /// The squares of the box alone, which the limits are about.
    pub area_of_the_box: usize,
}

impl Region {
    pub fn whole(extent: Extent) -> Self {
        Self { corner: TilePos::default(), extent, area_of_the_box: extent.area() }
    }

    /// A region that serves any journey between these `ends`.
    #[inline]
    pub fn around(board: &Board, ends: impl IntoIterator<Item = Square>) -> Self {
        let ends = ends.into_iter().map(Rectangle::of_square);
        let Some(the_box) = ends.chain(board.box_of_obstacles).reduce(Rectangle::joined) else {
            return Self::whole(board.extent);
        };
        let Rectangle { top, left, bottom, right } = the_box.widened(MARGIN).within(board.extent);
        let even_strides = |at: i64| at.div_euclid(2 * STRIDE) * 2;
        let corner = TilePos { row: even_strides(top), col: even_strides(left) };
        let (top, left) = (corner.corner().row(), corner.corner().col());
        let extent = Rectangle { top, left, bottom, right }.extent();
        Self { corner, extent, area_of_the_box: the_box.extent().area() }
    }

    /// A tile's position within the region, if it overlaps that.
    #[inline]
    pub fn local_position(self, pos: TilePos) -> Option<TilePos> {
        let local = TilePos { row: pos.row - self.corner.row, col: pos.col - self.corner.col };
        local.overlaps(self.extent).then_some(local)
    }
}

//! A board: its edges and its obstacles.

pub mod band;
pub mod chessboard;
pub mod grid;
mod kd_tree;
pub mod obstacle_index;
pub mod region;
pub mod tile;
pub mod tile_map;

use crate::engine::geometry::{Extent, Square};
use crate::engine::limits::Limits;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Piece;
use band::Rectangle;
use chessboard::Chessboard;
use tile::{Bits, TilePos};
use tile_map::TileMap;

/// A board of any size, some of whose squares may be blocked or occupied.
///
/// The piece leaps over blocked squares but may not land on one. It may leave a blocked start,
/// and is always 0 moves from where it stands.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) extent: Extent,
    pub(crate) piece: Piece,
    /// The limits of the public methods. The service has its own.
    pub(crate) limits: Limits,
    /// The squares that no journey passes through.
    pub(crate) obstacles: TileMap<Bits>,
    /// Those among them on which a journey may end.
    pub(crate) occupied: TileMap<Bits>,
    /// A rectangle around all obstacles. It doesn't shrink when a square is cleared.
    pub(crate) box_of_obstacles: Option<Rectangle>,
    /// The obstacles again, if the board is that small.
    pub(crate) chessboard: Option<Chessboard>,
}

impl Board {
    pub(crate) fn open(extent: Extent) -> Self {
        Self {
            extent,
            piece: Piece::Knight,
            limits: Limits::DEFAULT,
            obstacles: TileMap::new(extent),
            occupied: TileMap::new(extent),
            box_of_obstacles: None,
            chessboard: Chessboard::open(extent),
        }
    }

    /// Blocks a square, which must not be occupied.
    #[inline]
    pub(crate) fn add_blocked(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(self.extent.contains(square) && !self.occupied.contains(square));
        if let Some(chessboard) = &mut self.chessboard {
            chessboard.obstruct(square);
        }
        let around = Rectangle::of_square(square);
        self.box_of_obstacles = Some(self.box_of_obstacles.unwrap_or(around).joined(around));
        self.obstacles.insert(square, meter)
    }

    /// Makes a square occupied, unless it is blocked.
    pub(crate) fn add_occupied(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        if self.is_free(square) {
            self.add_blocked(square, meter)?;
            self.occupied.insert(square, meter)?;
        }
        Ok(())
    }

    /// Makes a square free.
    pub(crate) fn remove(&mut self, square: Square) {
        debug_assert!(self.extent.contains(square));
        if let Some(chessboard) = &mut self.chessboard {
            chessboard.clear(square);
        }
        self.obstacles.remove(square);
        self.occupied.remove(square);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.obstacles.len() == 0
    }

    /// Whether two boards have the same obstacles. Both must be grids of one size, so that their
    /// tiles are in the same order.
    pub(crate) fn has_the_obstacles_of(&self, other: &Self) -> bool {
        self.obstacles.iter().eq(other.obstacles.iter())
    }

    /// Whether a journey may pass through a square, which needn't be on the board.
    #[inline]
    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.extent.contains(square) && !self.obstacles.contains(square)
    }

    /// The free squares of a tile that overlaps the board.
    #[inline]
    pub(crate) fn free_in(&self, pos: TilePos) -> Bits {
        pos.on_board(self.extent) & !self.obstacles.at(pos)
    }

    /// Whether a journey from elsewhere may end here.
    pub(crate) fn can_land_on(&self, square: Square) -> bool {
        !self.obstacles.contains(square) || self.occupied.contains(square)
    }
}

impl Footprint for Board {
    fn footprint(&self) -> usize {
        self.obstacles.footprint() + self.occupied.footprint() + self.piece.footprint()
    }
}

//! A board: its edges and its obstacles.

pub mod band;
pub mod bits;
pub mod chessboard;
pub mod grid;
mod kd_tree;
pub mod obstacle_index;
pub mod region;
pub mod square_set;
pub mod tile;
pub mod tile_map;

use std::sync::OnceLock;

use crate::engine::geometry::{Extent, Square};
use crate::engine::limits::Limits;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Piece;
use band::Rectangle;
use bits::Bits;
use chessboard::Chessboard;
use square_set::SquareSet;
use tile::TilePos;

/// A board is *crowded* if at least one of this many tiles has an obstacle.
const TILES_FOR_A_CROWDED_ONE: usize = 6;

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
    pub(crate) obstacles: SquareSet,
    /// Those among them on which a journey may end.
    pub(crate) occupied: SquareSet,
    /// The smallest rectangle around the obstacles. It is found again when a question needs it.
    box_of_obstacles: OnceLock<Option<Rectangle>>,
    /// The obstacles again, if the board is that small.
    pub(crate) chessboard: Option<Chessboard>,
}

impl Board {
    pub(crate) fn open(extent: Extent) -> Self {
        Self {
            extent,
            piece: Piece::Knight,
            limits: Limits::DEFAULT,
            obstacles: SquareSet::new(extent),
            occupied: SquareSet::new(extent),
            box_of_obstacles: None.into(),
            chessboard: Chessboard::open(extent),
        }
    }

    fn with_blocked(extent: Extent, obstacles: SquareSet) -> Self {
        let mut board = Self { obstacles, box_of_obstacles: OnceLock::new(), ..Self::open(extent) };
        if let Some(chessboard) = &mut board.chessboard {
            board.obstacles.squares().for_each(|square| chessboard.obstruct(square));
        }
        board
    }

    /// Blocks a square, which must not be occupied.
    #[inline]
    pub(crate) fn add_blocked(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(self.extent.contains(square) && !self.occupied.contains(square));
        if let Some(chessboard) = &mut self.chessboard {
            chessboard.obstruct(square);
        }
        if let Some(the_box) = self.box_of_obstacles.get_mut() {
            let around = Rectangle::of_square(square);
            *the_box = Some(the_box.unwrap_or(around).joined(around));
        }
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
    pub(crate) fn remove(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(self.extent.contains(square));
        if !self.obstacles.remove(square, meter)? {
            return Ok(());
        }
        if let Some(chessboard) = &mut self.chessboard {
            chessboard.clear(square);
        }
        if let Some(Some(the_box)) = self.box_of_obstacles.get()
            && !the_box.widened(-1).overlaps(Rectangle::of_square(square))
        {
            self.box_of_obstacles.take();
        }
        self.occupied.remove(square, meter).map(drop)
    }

    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.obstacles.is_empty()
    }

    pub(crate) fn is_crowded(&self) -> bool {
        let in_use = self.obstacles.tiles_in_use();
        in_use.saturating_mul(TILES_FOR_A_CROWDED_ONE) >= self.obstacles.tiles_on_the_board()
    }

    pub(crate) fn box_of_obstacles(&self) -> Option<Rectangle> {
        *self.box_of_obstacles.get_or_init(|| self.obstacles.bounds())
    }

    /// Whether a journey may pass through a square, which needn't be on the board.
    #[inline]
    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.extent.contains(square) && !self.obstacles.contains(square)
    }

    /// The free squares of a tile that overlaps the board.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as a call, it takes a tenth of a search")]
    pub(crate) fn free_in(&self, pos: TilePos) -> Bits {
        pos.on_board(self.extent) & !self.obstacles.in_tile(pos)
    }

    /// Whether a journey from elsewhere may end here.
    pub(crate) fn can_land_on(&self, square: Square) -> bool {
        !self.obstacles.contains(square) || self.occupied.contains(square)
    }
}

impl Footprint for Board {
    fn footprint(&self) -> usize {
        self.obstacles.footprint() + self.occupied.footprint()
    }
}

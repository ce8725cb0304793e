//! A board: its edges and its obstacles.

pub mod geometry;
pub mod tile;
pub mod tile_map;

use crate::engine::methods::chessboard::Chessboard;
use crate::meter::{Meter, Stop};
use geometry::{Extent, Square};
use tile::{Bits, TilePos};
use tile_map::{Numbering, TileMap};

/// A board of any size, some of whose squares may be blocked.
///
/// The knight leaps over blocked squares but may not land on one. It may leave a blocked start,
/// and is always 0 moves from where it stands.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) extent: Extent,
    /// The squares that no journey passes through.
    pub(crate) obstacles: TileMap<Bits>,
    /// Those among them on which a journey may end.
    pub(crate) occupied: TileMap<Bits>,
    /// The obstacles again, if the board is that small.
    pub(crate) chessboard: Option<Chessboard>,
}

/// Every square given to these is on the board.
impl Board {
    /// Each side of `extent` is 1 to `MAX_SIDE`.
    pub(crate) fn open(extent: Extent) -> Self {
        Self {
            extent,
            obstacles: TileMap::new(extent),
            occupied: TileMap::new(extent),
            chessboard: Chessboard::open(extent),
        }
    }

    #[inline]
    pub(crate) fn add_blocked(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(chessboard) = &mut self.chessboard {
            chessboard.obstruct(square);
        }
        self.obstacles.insert(square, meter)
    }

    /// A square that is blocked stays blocked, so these are added last.
    pub(crate) fn add_occupied(&mut self, square: Square, meter: &mut Meter) -> Result<(), Stop> {
        if self.is_free(square) {
            self.add_blocked(square, meter)?;
            self.occupied.insert(square, meter)?;
        }
        Ok(())
    }

    pub(crate) fn is_open(&self) -> bool {
        self.obstacles.len() == 0
    }

    /// Whether a journey may pass through a square, which needn't be on the board.
    #[inline]
    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.extent.contains(square) && !self.obstacles.contains(square)
    }

    /// Whether a journey from elsewhere may end here.
    pub(crate) fn can_land_on(&self, square: Square) -> bool {
        !self.obstacles.contains(square) || self.occupied.contains(square)
    }
}

/// Makes a board a row at a time.
pub(crate) struct GridBuilder {
    rows: i64,
    cols: i64,
    tiles: Vec<Bits>,
    /// The row being added, a byte a square, between free margins as wide as a tile.
    padded: Vec<u8>,
}

impl GridBuilder {
    pub fn new(cols: usize, meter: &mut Meter) -> Result<Self, Stop> {
        meter.reserve::<u8>(cols + 32)?;
        let padded = vec![0; cols + 32];
        let cols = i64::try_from(cols).expect("a row in memory is shorter than the longest side");
        Ok(Self { rows: 0, cols, tiles: Vec::new(), padded })
    }

    pub fn width(&self) -> usize {
        self.padded.len() - 32
    }

    /// Adds a row of `width` squares: 1 for each blocked one, and 0 for the others.
    pub fn push_row(&mut self, squares: &[u8], meter: &mut Meter) -> Result<(), Stop> {
        self.padded[8..][..squares.len()].copy_from_slice(squares);
        let row = self.rows;
        self.rows += 1;
        let numbering = Numbering::new(self.extent());
        let more = numbering.count - self.tiles.len();
        meter.make_room(&mut self.tiles, more)?;
        self.tiles.resize(numbering.count, 0);
        for col in 0..2 {
            // The first tile of each colour. Those to its right follow it in `tiles`.
            let (first, _) = TilePos::of(Square::new(row, col));
            let runs = self.padded[if first.col < 0 { 0 } else { 8 }..].as_chunks().0;
            let tiles = &mut self.tiles[numbering.of(first)..][..numbering.per_row];
            for (tile, &run) in tiles.iter_mut().zip(runs) {
                *tile |= first.pack_row(row, run);
            }
        }
        Ok(())
    }

    /// There is at least one row.
    pub fn finish(self) -> Board {
        let mut board = Board::open(self.extent());
        if self.tiles.iter().any(|&tile| tile != 0) {
            board.obstacles = TileMap::dense(board.extent, self.tiles);
        }
        if let Some(chessboard) = &mut board.chessboard {
            board.obstacles.squares().for_each(|square| chessboard.obstruct(square));
        }
        board
    }

    fn extent(&self) -> Extent {
        Extent::Finite { rows: self.rows, cols: self.cols }
    }
}

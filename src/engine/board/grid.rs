//! Makes a board from a grid, a row at a time.

use super::Board;
use super::band::Rectangle;
use super::tile::{self, Bits, TilePos};
use super::tile_map::{Numbering, TileMap};
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Meter, Stop};

/// A row's first tile may begin this many squares before the board does.
const LEFT_MARGIN: usize = tile::SIDE / 2;
/// Room for the tiles that stick out on the left and on the right.
const MARGINS: usize = 2 * tile::SIDE;

pub(crate) struct GridBuilder {
    rows: i64,
    cols: i64,
    tiles: Vec<Bits>,
    /// The row that is being added, a byte for each square, between free margins.
    padded: Vec<u8>,
}

impl GridBuilder {
    pub fn new(width: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let padded = meter.vec(0, width + MARGINS)?;
        let cols = i64::try_from(width).expect("a row in memory is shorter than the longest side");
        Ok(Self { rows: 0, cols, tiles: Vec::new(), padded })
    }

    pub fn width(&self) -> usize {
        self.padded.len() - MARGINS
    }

    /// Adds a row: 1 for each blocked square, and 0 for each free one.
    pub fn push_row(&mut self, squares: &[u8], meter: &mut Meter) -> Result<(), Stop> {
        debug_assert_eq!(squares.len(), self.width());
        self.padded[LEFT_MARGIN..][..squares.len()].copy_from_slice(squares);
        let row = self.rows;
        self.rows += 1;

        let numbering = Numbering::new(self.extent());
        let more = numbering.count - self.tiles.len();
        meter.make_room(&mut self.tiles, more)?;
        self.tiles.resize(numbering.count, 0);

        for col in [0, 1] {
            // This is the row's first tile of one colour. Those to its right follow it in `tiles`.
            let (first, _) = TilePos::of(Square::new(row, col));
            let skipped = if first.col < 0 { 0 } else { LEFT_MARGIN };
            let (runs, _) = self.padded[skipped..].as_chunks();
            let tiles = &mut self.tiles[numbering.of(first)..][..numbering.per_row];
            for (tile, &run) in tiles.iter_mut().zip(runs) {
                *tile |= first.pack_row(row, run);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Board {
        debug_assert!(self.rows > 0);
        let mut board = Board::open(self.extent());
        if self.tiles.iter().any(|&tile| tile != 0) {
            board.obstacles = TileMap::dense(board.extent, self.tiles);
            let (bottom, right) = (self.rows - 1, self.cols - 1);
            board.box_of_obstacles = Some(Rectangle { top: 0, left: 0, bottom, right });
        }
        if let Some(chessboard) = &mut board.chessboard {
            for square in board.obstacles.squares() {
                chessboard.obstruct(square);
            }
        }
        board
    }

    fn extent(&self) -> Extent {
        Extent::Finite { rows: self.rows, cols: self.cols }
    }
}

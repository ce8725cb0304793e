//! Makes a board from a grid, a row at a time.

use super::Board;
use super::bits::{Bits, SIDE};
use super::square_set::SquareSet;
use crate::engine::geometry::Extent;
use crate::engine::meter::{Meter, Stop};

pub(crate) struct GridBuilder {
    rows: usize,
    cols: usize,
    /// The even tiles of the rows so far.
    tiles: Vec<Bits>,
}

impl GridBuilder {
    pub fn new(cols: usize) -> Self {
        Self { rows: 0, cols, tiles: Vec::new() }
    }

    /// Adds a row: 1 for each blocked square, and 0 for each free one.
    pub fn push_row(&mut self, squares: &[u8], meter: &mut Meter) -> Result<(), Stop> {
        debug_assert_eq!(squares.len(), self.cols);
        let (tiles_in_a_row, row) = (self.cols.div_ceil(SIDE), self.rows % SIDE);
        if row == 0 {
            meter.reserve(&mut self.tiles, tiles_in_a_row)?;
            self.tiles.resize(self.tiles.len() + tiles_in_a_row, Bits::EMPTY);
        }
        self.rows += 1;

        let first = self.tiles.len() - tiles_in_a_row;
        let (runs, rest) = squares.as_chunks();
        for (tile, run) in self.tiles[first..].iter_mut().zip(runs) {
            tile.0[row] = pack(run);
        }
        if let Some(last) = self.tiles.get_mut(first + runs.len()) {
            last.0[row] = rest.iter().rfold(0, |bits, &square| bits << 1 | u16::from(square));
        }
        Ok(())
    }

    /// The board. There must be at least one row.
    pub fn finish(self, meter: &mut Meter) -> Result<Board, Stop> {
        let [rows, cols] = [self.rows, self.cols].map(|side| {
            i64::try_from(side).expect("a grid in memory is shorter than the longest side")
        });
        let extent = Extent::Finite { rows, cols };
        Ok(Board::with_blocked(extent, SquareSet::from_tiles(extent, self.tiles, meter)?))
    }
}

/// A bit for each of 16 bytes, which are 0 or 1.
#[inline]
fn pack(squares: &[u8; SIDE]) -> u16 {
    /// Multiplying by this adds the eight bytes of a word up in its top byte, each a bit higher.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let half = |nth: usize| {
        let word = u64::from_le_bytes(squares.as_chunks().0[nth]);
        let [top_byte, ..] = word.wrapping_mul(GATHER).to_be_bytes();
        top_byte
    };
    u16::from_le_bytes([half(0), half(1)])
}

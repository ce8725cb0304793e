//! The distance from one square to all others.

use crate::engine::board::geometry::Square;
use crate::engine::error::Unfinished;
use crate::engine::methods::wave::flood::Flood;
use crate::engine::methods::wave::loaded::LoadedTiles;
use crate::meter::Meter;

/// The distance from one square to every square of a finite board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap {
    pub(crate) cols: usize,
    /// Each distance plus one, or 0 for none, row after row.
    entries: Vec<u32>,
    /// The largest of the entries.
    pub(crate) layers: u32,
}

impl DistanceMap {
    /// The fewest moves to `target`, or `None` if it is unreachable or off the board.
    #[must_use]
    pub fn get(&self, target: Square) -> Option<u64> {
        u64::from(*self.entries.get(self.index(target)?)?).checked_sub(1)
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.entries.chunks(self.cols)
    }

    /// The board has `cols` columns, and its area fits in memory.
    pub(crate) fn flood(
        tiles: &mut LoadedTiles,
        cols: usize,
        start: Square,
        meter: &mut Meter,
    ) -> Result<Self, Unfinished> {
        let area = tiles.board.extent.area();
        meter.reserve::<u32>(area)?;
        let mut map = Self { cols, entries: vec![0; area], layers: 0 };
        let mut flood = Flood::new(tiles, start, meter)?;
        loop {
            map.layers += 1;
            for (pos, bits) in flood.layer() {
                pos.fill(bits, &mut map.entries, cols, map.layers);
            }
            if !flood.advance(meter)? {
                return Ok(map);
            }
        }
    }

    fn index(&self, square: Square) -> Option<usize> {
        let col = usize::try_from(square.col()).ok().filter(|&col| col < self.cols)?;
        usize::try_from(square.row()).ok()?.checked_mul(self.cols)?.checked_add(col)
    }
}

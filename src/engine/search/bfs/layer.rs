//! The squares at one depth of a search, tile by tile.

use super::kernel::Padded;
use super::tiles::TileId;
use crate::engine::board::bits::{Bits, SIDE};
use crate::engine::meter::{Footprint, Meter, Stop};

/// This many tiles are reserved at once, which is enough on a small board.
pub const FIRST_TILES: usize = 16;

/// Its lists are longer than the layer, so that adding a tile needs no branch.
#[derive(Default)]
pub struct Layer {
    length: usize,
    ids: Vec<TileId>,
    /// Pairs of an empty tile and the squares of a tile. There is one more pair than there are ids.
    padded: Vec<[[u16; SIDE]; 2]>,
}

impl Layer {
    /// Replaces the layer with some of the `candidates`. `squares_of` gives the squares of each,
    /// and whether it is kept.
    #[inline(always)]
    pub fn refill(
        &mut self,
        candidates: &[TileId],
        meter: &mut Meter,
        mut squares_of: impl FnMut(TileId) -> (Bits, bool),
    ) -> Result<(), Stop> {
        if candidates.len() > self.ids.len() {
            self.grow(candidates.len(), meter)?;
        }
        let (ids, padded) =
            (&mut self.ids[..candidates.len()], &mut self.padded[..candidates.len()]);
        let mut length = 0;
        for &id in candidates {
            let (squares, is_kept) = squares_of(id);
            ids[length] = id;
            padded[length][1] = squares.0;
            length += usize::from(is_kept);
        }
        self.length = length;
        Ok(())
    }

    #[cold]
    fn grow(&mut self, tiles: usize, meter: &mut Meter) -> Result<(), Stop> {
        let more = tiles.max(FIRST_TILES) - self.ids.len();
        meter.reserve(&mut self.ids, more)?;
        let pairs = self.ids.capacity() + 1;
        let more = pairs - self.padded.len();
        meter.reserve_within(&mut self.padded, more, pairs)?;
        self.padded.resize(pairs, Default::default());
        self.ids.resize(pairs - 1, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn ids(&self) -> &[TileId] {
        &self.ids[..self.length]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (TileId, Bits)> {
        self.ids().iter().zip(&self.padded).map(|(&id, &[_, squares])| (id, Bits(squares)))
    }

    /// The `nth` tile, with its padding.
    #[inline(always)]
    pub fn padded(&self, nth: usize) -> &Padded {
        let rows = self.padded[nth..].as_flattened().as_flattened().first_chunk();
        rows.expect("an empty tile follows each tile")
    }

    pub fn get(&self, nth: usize) -> (TileId, Bits) {
        (self.ids[nth], Bits(self.padded[nth][1]))
    }

    pub fn replace(&mut self, nth: usize, squares: Bits) {
        self.padded[nth][1] = squares.0;
    }
}

impl Footprint for Layer {
    fn footprint(&self) -> usize {
        self.ids.footprint() + self.padded.footprint()
    }
}

//! The squares at one depth of a search, tile by tile.

use super::kernel::Padded;
use super::tiles::TileId;
use crate::engine::board::bits::{Bits, SIDE};
use crate::engine::meter::{Footprint, Meter, Stop};

/// This many tiles are reserved at once, which is enough on a small board.
pub const FIRST_TILES: usize = 32;

#[derive(Default)]
pub struct Layer {
    ids: Vec<TileId>,
    /// An empty tile, and then the squares of each tile with another empty one after it.
    padded: Vec<[u16; SIDE]>,
}

impl Layer {
    /// Empties the layer, and reserves memory for this many tiles.
    #[inline(always)]
    pub fn begin(&mut self, tiles: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.ids.clear();
        self.padded.clear();
        let tiles = tiles.max(FIRST_TILES);
        meter.reserve(&mut self.ids, tiles)?;
        meter.reserve(&mut self.padded, 2 * tiles + 1)?;
        self.padded.push(Bits::EMPTY.0);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, id: TileId, squares: Bits) {
        self.ids.push(id);
        self.padded.extend([squares.0, Bits::EMPTY.0]);
    }

    #[inline(always)]
    pub fn ids(&self) -> &[TileId] {
        &self.ids
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (TileId, Bits)> {
        let (pairs, _) = self.padded.as_chunks();
        self.ids.iter().zip(pairs).map(|(&id, &[_, squares])| (id, Bits(squares)))
    }

    /// The `nth` tile, with its padding.
    #[inline(always)]
    pub fn padded(&self, nth: usize) -> &Padded {
        let rows = self.padded[2 * nth..].as_flattened().first_chunk();
        rows.expect("an empty tile follows each tile")
    }

    pub fn get(&self, nth: usize) -> (TileId, Bits) {
        (self.ids[nth], Bits(self.padded[2 * nth + 1]))
    }

    pub fn replace(&mut self, nth: usize, squares: Bits) {
        self.padded[2 * nth + 1] = squares.0;
    }
}

impl Footprint for Layer {
    fn footprint(&self) -> usize {
        self.ids.footprint() + self.padded.footprint()
    }
}

//! A board's blocked squares, in memory that follows their number and not the board's size.

use hashbrown::HashMap;

use super::tile::{Bits, Numbering, Place};
use super::{Budget, Cause, Extent};

/// The most that a tile costs in a hash table that has just doubled, the old table included.
const SPARSE_TILE_BYTES: usize = 4 * size_of::<(Place, Bits)>();

#[derive(Clone, Debug)]
pub(super) enum Walls {
    /// Only the tiles with something blocked.
    Sparse(HashMap<Place, Bits>),
    /// Every tile of the board.
    Dense(Vec<Bits>, Numbering),
}

impl Walls {
    pub fn none() -> Self {
        Self::Sparse(HashMap::new())
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Sparse(tiles) if tiles.is_empty())
    }

    /// The blocked squares of a tile that is on the board.
    pub fn at(&self, place: Place) -> Bits {
        match self {
            Self::Sparse(tiles) => tiles.get(&place).copied().unwrap_or(0),
            Self::Dense(tiles, numbering) => tiles[numbering.of(place)],
        }
    }

    /// Blocks squares that are on the board. `bits` isn't empty.
    pub fn add(
        &mut self,
        place: Place,
        bits: Bits,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        match self {
            Self::Dense(tiles, numbering) => tiles[numbering.of(place)] |= bits,
            Self::Sparse(tiles) => {
                if let Some(blocked) = tiles.get_mut(&place) {
                    *blocked |= bits;
                } else {
                    budget.reserve(SPARSE_TILE_BYTES)?;
                    tiles.insert(place, bits);
                    self.make_dense_if_smaller(extent, budget)?;
                }
            }
        }
        Ok(())
    }

    fn make_dense_if_smaller(&mut self, extent: Extent, budget: &mut Budget) -> Result<(), Cause> {
        let numbering = Numbering::new(extent);
        let bytes = numbering.count.saturating_mul(size_of::<Bits>());
        if let Self::Sparse(sparse) = self
            && bytes <= sparse.len() * SPARSE_TILE_BYTES
        {
            budget.reserve(bytes)?;
            let mut tiles = vec![0; numbering.count];
            for (place, bits) in sparse.drain() {
                tiles[numbering.of(place)] = bits;
            }
            *self = Self::Dense(tiles, numbering);
        }
        Ok(())
    }
}

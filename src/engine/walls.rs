//! A board's blocked squares, in memory that follows their number and not the board's size.

use hashbrown::HashMap;

use super::tile::{Bits, Place};
use super::{Budget, Cause, Extent};

/// The most that a tile costs in a hash table that has just doubled, the old table included.
const SPARSE_TILE_BYTES: usize = 4 * size_of::<(Place, Bits)>();

#[derive(Clone, Debug)]
pub(super) enum Walls {
    /// Only the tiles with something blocked.
    Sparse(HashMap<Place, Bits>),
    /// Every tile of the board, row after row.
    Dense { tiles: Vec<Bits>, per_row: i64 },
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
            Self::Dense { tiles, per_row } => tiles[dense_index(place, *per_row)],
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
            Self::Dense { tiles, per_row } => tiles[dense_index(place, *per_row)] |= bits,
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
        let (Self::Sparse(sparse), Extent::Finite { cols, .. }) = (&*self, extent) else {
            return Ok(());
        };
        let count = tile_count(extent);
        let bytes = count.saturating_mul(size_of::<Bits>());
        if bytes <= sparse.len() * SPARSE_TILE_BYTES {
            budget.reserve(bytes)?;
            let (mut tiles, per_row) = (vec![0; count], (cols + 7) / 8);
            for (&place, &bits) in sparse {
                tiles[dense_index(place, per_row)] = bits;
            }
            *self = Self::Dense { tiles, per_row };
        }
        Ok(())
    }
}

/// How many tiles cover a board, saturating.
pub(super) fn tile_count(extent: Extent) -> usize {
    let Extent::Finite { rows, cols } = extent else { return usize::MAX };
    Extent::Finite { rows: (rows + 7) / 8, cols: (cols + 7) / 8 }.area()
}

fn dense_index(place: Place, per_row: i64) -> usize {
    usize::try_from(place.row * per_row + place.col).expect("the tile is on the board")
}

//! A value for each tile of a board, in memory that follows the tiles in use and not the board.

use hashbrown::HashMap;

use super::tile::{Numbering, Place};
use super::{Budget, Cause, Extent};

/// Every place given to it is on the board.
#[derive(Clone, Debug)]
pub(super) enum Table<T> {
    /// Only the tiles in use.
    Sparse(HashMap<Place, T>),
    /// Every tile, once that takes no more memory. It is faster, too.
    Dense(Vec<T>, Numbering),
}

impl<T: Copy + Default> Table<T> {
    /// The most that an entry costs in a hash table that has just doubled, the old table included.
    const SPARSE_BYTES: usize = 4 * size_of::<(Place, T)>();

    pub fn new() -> Self {
        Self::Sparse(HashMap::new())
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Sparse(tiles) if tiles.is_empty())
    }

    pub fn at(&self, place: Place) -> T {
        match self {
            Self::Sparse(tiles) => tiles.get(&place).copied().unwrap_or_default(),
            Self::Dense(tiles, numbering) => tiles[numbering.of(place)],
        }
    }

    #[inline]
    pub fn entry(
        &mut self,
        place: Place,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<&mut T, Cause> {
        if matches!(self, Self::Sparse(tiles) if !tiles.contains_key(&place)) {
            self.make_room(extent, budget)?;
        }
        Ok(match self {
            Self::Sparse(tiles) => tiles.entry(place).or_default(),
            Self::Dense(tiles, numbering) => &mut tiles[numbering.of(place)],
        })
    }

    fn make_room(&mut self, extent: Extent, budget: &mut Budget) -> Result<(), Cause> {
        let numbering = Numbering::new(extent);
        let bytes = numbering.count.saturating_mul(size_of::<T>());
        match self {
            Self::Sparse(sparse) if bytes <= (sparse.len() + 1) * Self::SPARSE_BYTES => {
                budget.reserve(bytes)?;
                let mut tiles = vec![T::default(); numbering.count];
                for (place, value) in sparse.drain() {
                    tiles[numbering.of(place)] = value;
                }
                *self = Self::Dense(tiles, numbering);
                Ok(())
            }
            _ => budget.reserve(Self::SPARSE_BYTES),
        }
    }
}

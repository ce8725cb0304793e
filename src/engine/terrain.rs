//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::tile::{AROUND, Bits, Place};
use super::{Board, Budget, Cause, Square, walls};

pub(super) type TileId = u32;

/// One tile with no free square stands for all that is off the board.
const OFF_BOARD: TileId = 0;
const NOT_LOADED: TileId = TileId::MAX;

/// A tile, with its share of the index and of the lists that waves keep.
const TILE_BYTES: usize = size_of::<Tile>() + 32;

#[derive(Default)]
pub(super) struct Tile {
    /// The free squares that each of the two waves has yet to reach.
    pub unseen: [Bits; 2],
    /// Where knights land in the layer being built. Empty between layers.
    pub arriving: Bits,
    pub free: Bits,
    pub place: Place,
    around: [TileId; 8],
}

pub(super) struct Terrain<'a> {
    board: &'a Board,
    tiles: Vec<Tile>,
    index: HashTable<TileId>,
    hasher: DefaultHashBuilder,
}

impl<'a> Terrain<'a> {
    /// The terrain for a search from `start`, which counts as free: a knight may leave a blocked
    /// square, and no shortest path comes back to it.
    pub fn new(board: &'a Board, start: Square, budget: &mut Budget) -> Result<Self, Cause> {
        let tiles = vec![Tile::default()];
        let (index, hasher) = Default::default();
        let mut terrain = Self { board, tiles, index, hasher };
        let (place, bit) = Place::of(start);
        let id = terrain.load(place, budget)?;
        terrain[id].free |= bit;
        terrain.forget_waves();
        Ok(terrain)
    }

    pub fn forget_waves(&mut self) {
        for tile in &mut self.tiles {
            tile.unseen = [tile.free; 2];
        }
    }

    pub fn find(&self, place: Place) -> Option<TileId> {
        self.index.find(self.hasher.hash_one(place), |&id| self[id].place == place).copied()
    }

    pub fn load(&mut self, place: Place, budget: &mut Budget) -> Result<TileId, Cause> {
        let on_board = place.on_board(self.board.extent);
        if on_board == 0 {
            return Ok(OFF_BOARD);
        }
        if let Some(id) = self.find(place) {
            return Ok(id);
        }
        budget.pay_for_tile(self.tiles.len(), self.board.extent)?;
        if self.tiles.len() == self.tiles.capacity() {
            self.grow(budget)?;
        }
        let id = TileId::try_from(self.tiles.len()).expect("the limits keep tiles below 2^32");
        let free = on_board & !self.board.walls.at(place);
        let around = [NOT_LOADED; 8];
        self.tiles.push(Tile { unseen: [free; 2], arriving: 0, free, place, around });
        let hash_of = |&id: &TileId| self.hasher.hash_one(self.tiles[id as usize].place);
        self.index.insert_unique(hash_of(&id), id, hash_of);
        Ok(id)
    }

    /// The tiles `AROUND` a tile. Links are kept, so that most layers need no hashing.
    #[inline]
    pub fn around(&mut self, id: TileId, budget: &mut Budget) -> Result<[TileId; 8], Cause> {
        if self[id].around.contains(&NOT_LOADED) {
            self.link(id, budget)?;
        }
        Ok(self[id].around)
    }

    #[inline(never)]
    fn link(&mut self, id: TileId, budget: &mut Budget) -> Result<(), Cause> {
        let Place { row, col } = self[id].place;
        for (way, (down, right)) in AROUND.into_iter().enumerate() {
            if self[id].around[way] == NOT_LOADED {
                let other = self.load(Place { row: row + down, col: col + right }, budget)?;
                self[id].around[way] = other;
                self[other].around[7 - way] = id;
            }
        }
        Ok(())
    }

    /// Doubles the room for tiles, but never past what the board has.
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Cause> {
        let loaded = self.tiles.len() - 1;
        let more = loaded.max(64).min(walls::tile_count(self.board.extent) - loaded);
        budget.reserve(more * TILE_BYTES)?;
        self.tiles.reserve_exact(more);
        Ok(())
    }
}

impl Index<TileId> for Terrain<'_> {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }
}

impl IndexMut<TileId> for Terrain<'_> {
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.tiles[id as usize]
    }
}

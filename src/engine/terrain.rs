//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::tile::{AROUND, Bits, Numbering, Place};
use super::{Board, Budget, Cause, Square};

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
    pub place: Place,
    around: [TileId; 4],
}

pub(super) struct Terrain<'a> {
    board: &'a Board,
    start: (Place, Bits),
    tiles: Vec<Tile>,
    index: HashTable<TileId>,
    hasher: DefaultHashBuilder,
}

impl<'a> Terrain<'a> {
    pub fn new(board: &'a Board, start: Square) -> Self {
        let (index, hasher) = Default::default();
        Self { board, start: Place::of(start), tiles: vec![Tile::default()], index, hasher }
    }

    /// The free squares of a tile that is on the board. The start counts as free: a knight may
    /// leave a blocked square, and no shortest path comes back to it.
    pub fn free(&self, place: Place) -> Bits {
        let start = if place == self.start.0 { self.start.1 } else { 0 };
        place.on_board(self.board.extent) & !self.board.walls.at(place) | start
    }

    pub fn forget_waves(&mut self) {
        for id in 1..self.tiles.len() {
            self.tiles[id].unseen = [self.free(self.tiles[id].place); 2];
        }
    }

    pub fn find(&self, place: Place) -> Option<TileId> {
        self.index.find(self.hasher.hash_one(place), |&id| self[id].place == place).copied()
    }

    pub fn load(&mut self, place: Place, budget: &mut Budget) -> Result<TileId, Cause> {
        if place.on_board(self.board.extent) == 0 {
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
        let unseen = [self.free(place); 2];
        let around = [NOT_LOADED; 4];
        self.tiles.push(Tile { unseen, arriving: 0, place, around });
        let hash_of = |&id: &TileId| self.hasher.hash_one(self.tiles[id as usize].place);
        self.index.insert_unique(hash_of(&id), id, hash_of);
        Ok(id)
    }

    /// The tiles `AROUND` a tile. Links are kept, so that most layers need no hashing.
    #[inline]
    pub fn around(&mut self, id: TileId, budget: &mut Budget) -> Result<[TileId; 4], Cause> {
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
                self[other].around[3 - way] = id;
            }
        }
        Ok(())
    }

    /// Doubles the room for tiles, but never past what the board has.
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Cause> {
        let loaded = self.tiles.len() - 1;
        let more = loaded.max(32).min(Numbering::new(self.board.extent).count - loaded);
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

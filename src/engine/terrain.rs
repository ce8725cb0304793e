//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::table::Table;
use super::tile::{AROUND, Bits, Numbering, Place};
use super::{Board, Budget, Cause, Square};

pub(super) type TileId = u32;

/// The room that one search leaves for a batch's next. Fresh pages would double its time.
pub(super) type SpareTiles = Rc<Cell<Vec<Tile>>>;

/// One tile with no free square stands for all that is off the board.
const OFF_BOARD: TileId = 0;
const NOT_LOADED: TileId = TileId::MAX;

/// A tile, with its share of the lists that waves keep.
const TILE_BYTES: usize = size_of::<Tile>() + 24;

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
    /// Each loaded tile's id, and 0 for the others.
    ids: Table<TileId>,
    spare: SpareTiles,
}

impl<'a> Terrain<'a> {
    pub fn new(board: &'a Board, start: Square, budget: &mut Budget) -> Result<Self, Cause> {
        let spare = Rc::clone(&budget.spare_tiles);
        let mut tiles = spare.take();
        budget.reserve(tiles.capacity() * TILE_BYTES)?;
        tiles.clear();
        tiles.push(Tile::default());
        Ok(Self { board, start: Place::of(start), tiles, ids: Table::new(), spare })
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

    /// The id of a tile that is on the board, if it has been loaded.
    pub fn find(&self, place: Place) -> Option<TileId> {
        Some(self.ids.at(place)).filter(|&id| id != 0)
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
        *self.ids.entry(place, self.board.extent, budget)? = id;
        Ok(id)
    }

    /// The tiles `AROUND` a tile. Links are kept, so that most layers need no look-up.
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

impl Drop for Terrain<'_> {
    fn drop(&mut self) {
        self.spare.set(std::mem::take(&mut self.tiles));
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

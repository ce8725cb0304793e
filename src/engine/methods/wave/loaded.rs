//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::ops::{Index, IndexMut};

use crate::engine::board::Board;
use crate::engine::board::tile::{AROUND, Bits, TilePos};
use crate::engine::board::tile_map::{Numbering, TileMap};
use crate::engine::error::Unfinished;
use crate::meter::Meter;

pub type TileId = u32;

/// One tile with no free square stands for all that is off the board.
const OFF_BOARD: TileId = 0;
const NOT_LOADED: TileId = TileId::MAX;

/// A tile, with its share of the lists that waves keep.
const TILE_BYTES: usize = size_of::<Tile>() + 24;

#[derive(Default)]
pub struct Tile {
    /// The free squares that each of the two waves has yet to reach.
    pub unseen: [Bits; 2],
    /// Where knights land in the layer being built. Empty between layers.
    pub arriving: Bits,
    pub pos: TilePos,
    around: [TileId; 4],
}

pub struct LoadedTiles<'a> {
    pub board: &'a Board,
    /// For a flood, the squares to look out for. They count as reached by a wave from the target.
    ends: Option<&'a TileMap<Bits>>,
    tiles: &'a mut Vec<Tile>,
    /// Each loaded tile's id, and 0 for the others.
    ids: TileMap<TileId>,
    allowance: usize,
}

impl<'a> LoadedTiles<'a> {
    /// Loads at most `allowance` tiles, into `scratch`.
    pub fn new(
        board: &'a Board,
        ends: Option<&'a TileMap<Bits>>,
        scratch: &'a mut Vec<Tile>,
        allowance: usize,
        meter: &mut Meter,
    ) -> Result<Self, Unfinished> {
        scratch.clear();
        scratch.reserve(Numbering::new(board.extent).count.min(255) + 1);
        meter.reserve::<u8>(scratch.capacity() * TILE_BYTES)?;
        scratch.push(Tile::default());
        Ok(Self { board, ends, tiles: scratch, ids: TileMap::new(board.extent), allowance })
    }

    pub fn len(&self) -> usize {
        self.tiles.len() - 1
    }

    /// The free squares of a tile that is on the board.
    pub fn free(&self, pos: TilePos) -> Bits {
        pos.on_board(self.board.extent) & !self.board.obstacles.at(pos)
    }

    pub fn forget_waves(&mut self) {
        for id in 1..self.tiles.len() {
            self.tiles[id].unseen = [self.free(self.tiles[id].pos); 2];
        }
    }

    /// The id of a tile that is on the board, if it has been loaded.
    pub fn find(&self, pos: TilePos) -> Option<TileId> {
        Some(self.ids.at(pos)).filter(|&id| id != 0)
    }

    #[inline]
    pub fn load(&mut self, pos: TilePos, meter: &mut Meter) -> Result<TileId, Unfinished> {
        let on_board = pos.on_board(self.board.extent);
        if on_board == 0 {
            return Ok(OFF_BOARD);
        }
        let (loaded, id) = (self.len(), self.ids.entry(pos, meter)?);
        if *id != 0 {
            return Ok(*id);
        }
        let new = TileId::try_from(loaded + 1).ok().filter(|_| loaded < self.allowance);
        *id = new.ok_or(Unfinished::OverAllowance)?;
        let id = *id;
        if self.tiles.len() == self.tiles.capacity() {
            self.grow(meter)?;
        }
        let free = on_board & !self.board.obstacles.at(pos);
        let unseen = self
            .ends
            .map(|ends| ends.at(pos))
            .map_or([free; 2], |ends| [free | ends, free & !ends]);
        self.tiles.push(Tile { unseen, arriving: 0, pos, around: [NOT_LOADED; 4] });
        Ok(id)
    }

    /// The tiles `AROUND` a tile. Links are kept, so that most layers need no look-up.
    #[inline]
    pub fn around(&mut self, id: TileId, meter: &mut Meter) -> Result<[TileId; 4], Unfinished> {
        if self[id].around.contains(&NOT_LOADED) {
            self.link(id, meter)?;
        }
        Ok(self[id].around)
    }

    #[inline(never)]
    fn link(&mut self, id: TileId, meter: &mut Meter) -> Result<(), Unfinished> {
        let TilePos { row, col } = self[id].pos;
        for (way, (down, right)) in AROUND.into_iter().enumerate() {
            if self[id].around[way] == NOT_LOADED {
                let other = self.load(TilePos { row: row + down, col: col + right }, meter)?;
                self[id].around[way] = other;
                self[other].around[3 - way] = id;
            }
        }
        Ok(())
    }

    /// Doubles the room for tiles, but never past what the search can use.
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Unfinished> {
        let most = Numbering::new(self.board.extent).count.min(self.allowance);
        let more = self.len().min(most - self.len());
        meter.reserve::<u8>(more * TILE_BYTES)?;
        self.tiles.reserve_exact(more);
        Ok(())
    }
}

impl Index<TileId> for LoadedTiles<'_> {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }
}

impl IndexMut<TileId> for LoadedTiles<'_> {
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.tiles[id as usize]
    }
}

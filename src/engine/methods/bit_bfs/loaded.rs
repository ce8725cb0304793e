//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::ops::{Index, IndexMut};

use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::board::region::Region;
use crate::engine::board::tile::{AROUND, Bits, TilePos};
use crate::engine::board::tile_map::{Numbering, TileMap};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;

pub type TileId = u32;

/// One tile with no free square stands for all that is off the board, or outside the region.
const OFF_BOARD: TileId = 0;
const NOT_LOADED: TileId = TileId::MAX;
/// Room for this many tiles is made at once. Most searches need no more.
const FIRST_TILES: usize = 256;
const STEPS_TO_LOAD_A_TILE: usize = 5;
/// The tiles that fit the processor's caches. Each further one misses them, and needs fresh pages.
const CACHED_TILES: usize = 1 << 18;
const STEPS_TO_LOAD_A_COLD_TILE: usize = 40;
const STEPS_TO_BEGIN: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// For each [`Side`], the free squares that its frontier has yet to reach.
    pub unseen: [Bits; 2],
    /// Where knights land in the layer being built. It is empty between layers.
    pub arriving: Bits,
    pub pos: TilePos,
    /// The tiles `AROUND` this one. They are `NOT_LOADED` until it is linked.
    pub around: [TileId; 4],
}

impl Tile {
    /// The goals of a flood among `squares`, all of which the flood has reached.
    ///
    /// A flood has no frontier from a target. Its goals are marked as reached by such a frontier, so that
    /// finding one looks like a meeting, and needs no test of its own in the innermost loop.
    pub fn goals_among(&self, squares: Bits) -> Bits {
        squares & !self.unseen[Side::Target as usize]
    }
}

pub struct LoadedTiles<'a> {
    pub board: &'a Board,
    region: Region,
    /// For a flood, the squares to look out for. It lands on them even if they are obstacles.
    goals: Option<&'a TileMap<Bits>>,
    tiles: &'a mut Vec<Tile>,
    /// By its place in the region, each loaded tile's id, and 0 for the others.
    ids: TileMap<TileId>,
    /// The tiles that may still be loaded.
    allowance: Allowance,
    /// The most that `tiles` can come to hold.
    most_tiles: usize,
}

#[cfg(test)]
impl<'a> LoadedTiles<'a> {
    /// The tiles of a whole board, with no goals and no limit.
    pub fn of_the_whole(board: &'a Board, scratch: &'a mut Vec<Tile>, meter: &mut Meter) -> Self {
        let region = Region::whole(board.extent);
        Self::new(board, region, None, scratch, Allowance::unlimited(), meter).unwrap()
    }
}

impl<'a> LoadedTiles<'a> {
    /// The tiles are kept in `scratch`, whose memory the next search can use again.
    pub fn new(
        board: &'a Board,
        region: Region,
        goals: Option<&'a TileMap<Bits>>,
        scratch: &'a mut Vec<Tile>,
        allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.spend(STEPS_TO_BEGIN)?;
        let in_region = Numbering::new(region.extent).count;
        let most_tiles = in_region.min(allowance.remaining()).saturating_add(1);
        scratch.clear();
        meter.make_room_within(scratch, most_tiles.min(FIRST_TILES), most_tiles)?;
        scratch.push(Tile::default());
        let ids = TileMap::new(region.extent);
        Ok(Self { board, region, goals, tiles: scratch, ids, allowance, most_tiles })
    }

    /// How many tiles have been loaded.
    pub fn len(&self) -> usize {
        self.tiles.len() - 1
    }

    pub fn forget_frontiers(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(self.len())?;
        for id in 1..self.tiles.len() {
            self.tiles[id].unseen = [self.board.free_in(self.tiles[id].pos); 2];
        }
        Ok(())
    }

    /// The id of a square's tile and its bit there, if the square is free and a frontier from `side`
    /// has reached it.
    pub fn find_reached(&self, square: Square, side: Side) -> Option<(TileId, Bits)> {
        if !self.board.is_free(square) {
            return None;
        }
        let (pos, bit) = TilePos::of(square);
        let id = self.ids.at(self.region.local_position(pos)?);
        let is_reached = id != OFF_BOARD && self[id].unseen[side as usize] & bit == 0;
        is_reached.then_some((id, bit))
    }

    #[inline(always)]
    pub fn load(&mut self, pos: TilePos, meter: &mut Meter) -> Result<TileId, Failure> {
        let Some(local) = self.region.local_position(pos) else { return Ok(OFF_BOARD) };
        let known = self.ids.at(local);
        if known != 0 {
            return Ok(known);
        }
        let id = self.ids.entry(local, meter)?;
        self.allowance.spend(1)?;
        let is_cached = self.tiles.len() < CACHED_TILES;
        meter.spend(if is_cached { STEPS_TO_LOAD_A_TILE } else { STEPS_TO_LOAD_A_COLD_TILE })?;
        meter.make_room_within(self.tiles, 1, self.most_tiles)?;
        *id = TileId::try_from(self.tiles.len()).map_err(|_| self.allowance.error())?;

        let free = self.board.free_in(pos);
        let goals = self.goals.map_or(0, |goals| goals.at(pos));
        let unseen = [free | goals, free & !goals];
        self.tiles.push(Tile { unseen, arriving: 0, pos, around: [NOT_LOADED; 4] });
        Ok(*id)
    }

    /// For the innermost loops, which are quicker over a plain slice.
    pub fn by_id(&mut self) -> &mut [Tile] {
        self.tiles
    }

    /// Loads the tiles `AROUND` a tile. Links are kept, so that most layers need no look-up.
    #[inline]
    pub fn link(&mut self, id: TileId, meter: &mut Meter) -> Result<(), Failure> {
        if self[id].around[0] == NOT_LOADED {
            self.add_links(id, meter)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn add_links(&mut self, id: TileId, meter: &mut Meter) -> Result<(), Failure> {
        let TilePos { row, col } = self[id].pos;
        let [up_left, up_right, down_left, down_right] =
            AROUND.map(|(down, right)| TilePos { row: row + down, col: col + right });
        // Each of the four has branches of its own, which the CPU predicts better than a loop's.
        self[id].around = [
            self.load(up_left, meter)?,
            self.load(up_right, meter)?,
            self.load(down_left, meter)?,
            self.load(down_right, meter)?,
        ];
        Ok(())
    }
}

/// The tiles themselves belong to whoever lent the scratch list.
impl Footprint for LoadedTiles<'_> {
    fn footprint(&self) -> usize {
        self.ids.footprint()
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

//! The tiles that one search has touched. They are loaded as it arrives, so that its cost follows
//! the search and not the board.

use std::ops::{Index, IndexMut};

use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::board::bits::Bits;
use crate::engine::board::region::Region;
use crate::engine::board::square_set::SquareSet;
use crate::engine::board::tile::{AROUND, TilePos};
use crate::engine::board::tile_map::{Key, TileMap};
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Moves;
use crate::engine::search::journey::End;

pub type TileId = u32;
/// The list that one BFS leaves for the next. Fresh pages would double a batch's time.
pub type SpareTiles = Vec<Tile>;

/// One tile with no free square stands for all that is off the board, or outside the region.
pub(super) const OFF_BOARD: TileId = 0;
const NOT_LINKED: TileId = TileId::MAX;
/// This many tiles are reserved at once. Most searches need no more.
const FIRST_TILES: usize = 256;
/// Clearing this many ids takes less time than a few insertions into a hash table.
const FEW_IDS: usize = 1 << 14;
const STEPS_TO_BEGIN: usize = 20;
const STEPS_TO_LOAD_A_TILE: usize = 2;
/// The tiles that fit the processor's caches. Each further one misses them, and needs fresh pages.
const CACHED_TILES: usize = 1 << 17;
const STEPS_TO_LOAD_A_COLD_TILE: usize = 20;
/// A list past the caches grows to the whole region at once, if that is at most this many times its
/// length. A later move would need the memory of two long lists.
const LARGEST_GROWTH: usize = 16;

/// What a search knows of one tile. It is aligned so that no set crosses a cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Tile {
    /// For each [`End`], the free squares that its frontier has yet to reach.
    pub unseen: [Bits; 2],
    /// Where pieces land in the layer that is being built. It is empty between layers.
    pub arriving: Bits,
    pub pos: TilePos,
    /// The tiles `AROUND` this one, or `NOT_LINKED`.
    pub around: [TileId; 4],
}

pub struct Tiles<'a> {
    pub board: &'a Board,
    pub moves: &'a Moves,
    region: Region,
    /// For a flood, the squares to look out for. It lands on them even if they are obstacles.
    goals: Option<&'a SquareSet>,
    /// Whether a goal in the tiles so far is an obstacle.
    pub(super) has_an_obstacle_as_a_goal: bool,
    list: Vec<Tile>,
    /// By its place in the region, each loaded tile's id, and `OFF_BOARD` for the others.
    ids: TileMap<TileId>,
    /// The tiles that may still be loaded.
    allowance: Allowance,
    /// Whether it loads no more tiles, and takes them for walls.
    is_closed: bool,
}

impl<'a> Tiles<'a> {
    pub fn new(board: &'a Board, region: Region, allowance: Allowance) -> Self {
        Self {
            board,
            moves: board.piece.moves(),
            region,
            goals: None,
            has_an_obstacle_as_a_goal: false,
            list: Vec::new(),
            ids: TileMap::new(region.size_in_tiles(), FEW_IDS),
            allowance,
            is_closed: false,
        }
    }

    /// A flood has no frontier from a target. Its goals are marked as reached by such a frontier. So
    /// finding one looks like a meeting, and needs no test of its own in the innermost loop.
    pub fn with_goals(self, goals: &'a SquareSet) -> Self {
        Self { goals: Some(goals), ..self }
    }

    /// Prepares for the first tile, in the memory of an earlier search.
    pub(super) fn begin(&mut self, spare: &mut SpareTiles, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(STEPS_TO_BEGIN)?;
        self.list = std::mem::take(spare);
        self.list.clear();
        let most_tiles = self.most_tiles();
        meter.reserve_within(&mut self.list, most_tiles.min(FIRST_TILES), most_tiles)?;
        self.list.push(Tile::default());
        Ok(())
    }

    /// Leaves its memory to the next search, if it has begun.
    pub(super) fn recycle(&mut self, spare: &mut SpareTiles) {
        if self.list.capacity() > spare.capacity() {
            std::mem::swap(&mut self.list, spare);
        }
    }

    /// Every tile, by its id. The innermost loops are quicker over a plain slice.
    #[inline]
    pub(super) fn by_id(&mut self) -> &mut [Tile] {
        &mut self.list
    }

    pub(super) fn loaded(&self) -> &[Tile] {
        &self.list[1..]
    }

    /// Whether the tiles so far fit the processor's caches.
    #[inline]
    pub(super) fn are_cached(&self) -> bool {
        self.list.len() < CACHED_TILES
    }

    pub(super) fn forget_frontiers(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(self.list.len() / 2)?;
        for tile in &mut self.list[1..] {
            tile.unseen = [self.board.free_in(tile.pos); 2];
        }
        Ok(())
    }

    /// From now on, the frontier from this end keeps to the squares that the other one has reached.
    pub(super) fn confine(&mut self, end: End, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(self.list.len() / 2)?;
        for Tile { unseen, .. } in &mut self.list {
            unseen[end as usize] = unseen[end as usize] & !unseen[end.other() as usize];
        }
        self.is_closed = true;
        Ok(())
    }

    /// The id of a tile, or `OFF_BOARD` if it hasn't been loaded.
    #[inline]
    pub(super) fn id_of(&self, pos: TilePos) -> TileId {
        self.region.key_of(pos).and_then(|key| self.ids.get(key)).map_or(OFF_BOARD, |&id| id)
    }

    #[inline(always)]
    pub(super) fn load(&mut self, pos: TilePos, meter: &mut Meter) -> Result<TileId, Failure> {
        let Some(key) = self.region.key_of(pos) else { return Ok(OFF_BOARD) };
        match self.ids.get(key) {
            None | Some(&OFF_BOARD) => self.add(pos, key, meter),
            Some(&id) => Ok(id),
        }
    }

    #[inline(never)]
    fn add(&mut self, pos: TilePos, key: Key, meter: &mut Meter) -> Result<TileId, Failure> {
        let is_in_the_band =
            self.region.band.as_ref().is_none_or(|band| band.meets(pos.rectangle()));
        if self.is_closed || !is_in_the_band {
            return Ok(OFF_BOARD);
        }
        self.allowance.check(1)?;
        if self.list.len() == self.list.capacity() {
            self.grow(meter)?;
        }
        self.allowance.spend(1)?;
        let steps =
            if self.are_cached() { STEPS_TO_LOAD_A_TILE } else { STEPS_TO_LOAD_A_COLD_TILE };
        meter.spend(steps)?;
        let id = TileId::try_from(self.list.len()).map_err(|_| self.allowance.error())?;
        self.ids.update(key, meter, |entry| *entry = id)?;

        let free = self.board.free_in(pos);
        let mut unseen = [free; 2];
        if let Some(goals) = self.goals {
            let goals = goals.in_tile(pos);
            self.has_an_obstacle_as_a_goal |= !(goals & !free).is_empty();
            unseen = [free | goals, free & !goals];
        }
        self.list.push(Tile { unseen, arriving: Bits::EMPTY, pos, around: [NOT_LINKED; 4] });
        Ok(id)
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (length, in_the_region) = (self.list.len(), self.ids.area().saturating_add(1));
        if !self.are_cached() && in_the_region / LARGEST_GROWTH <= length {
            match meter.reserve_within(&mut self.list, in_the_region - length, in_the_region) {
                Err(Stop::OutOfMemory { .. }) => {}
                outcome => return outcome,
            }
        }
        let most_tiles = self.most_tiles();
        meter.reserve_within(&mut self.list, 1, most_tiles)
    }

    /// The most that the list can come to hold.
    fn most_tiles(&self) -> usize {
        let allowed = self.list.len().saturating_add(self.allowance.remaining());
        self.ids.area().min(allowed).saturating_add(1)
    }

    /// The tiles `AROUND` a tile. Their ids are kept, so that most layers need no look-up.
    #[inline(always)]
    pub(super) fn around(&mut self, id: TileId, meter: &mut Meter) -> Result<[TileId; 4], Failure> {
        if self[id].around[0] == NOT_LINKED {
            self.add_links(id, meter)?;
        }
        Ok(self[id].around)
    }

    #[inline(never)]
    fn add_links(&mut self, id: TileId, meter: &mut Meter) -> Result<(), Failure> {
        let (pos, [up_left, up_right, down_left, down_right]) = (self[id].pos, AROUND);
        // Each of the four has branches of its own, which the CPU predicts better than a loop's.
        self[id].around = [
            self.load(pos.plus(up_left), meter)?,
            self.load(pos.plus(up_right), meter)?,
            self.load(pos.plus(down_left), meter)?,
            self.load(pos.plus(down_right), meter)?,
        ];
        Ok(())
    }
}

impl Footprint for Tiles<'_> {
    fn footprint(&self) -> usize {
        self.list.footprint() + self.ids.footprint()
    }
}

impl Index<TileId> for Tiles<'_> {
    type Output = Tile;

    #[inline]
    fn index(&self, id: TileId) -> &Tile {
        &self.list[id as usize]
    }
}

impl IndexMut<TileId> for Tiles<'_> {
    #[inline]
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.list[id as usize]
    }
}

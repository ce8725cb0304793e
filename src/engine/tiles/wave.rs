//! The one breadth-first search behind distances, paths and maps: a layer at a time, a tile at
//! a time, touching only the tiles at its front.

use super::loaded::{LoadedTiles, TileId};
use super::tile::{Bits, TilePos};
use crate::engine::error::Unfinished;
use crate::engine::geometry::Square;
use crate::meter::Meter;

/// Tiles expanded between two looks at the meter: about 100 µs.
const POLL_EVERY: usize = 4096;

/// Which end of a journey a wave set out from. Two waves can share their tiles.
#[derive(Clone, Copy)]
pub enum Side {
    Start,
    Target,
}

/// Confines a wave to squares that could lie on a path of at most `moves` to `goal`.
///
/// A square's predecessors on its shortest paths are in bounds whenever it is, so a confined
/// wave still reaches each square at its true distance.
#[derive(Clone, Copy)]
pub struct Bound {
    pub goal: Square,
    pub moves: i64,
}

pub struct Wave {
    side: Side,
    bound: Option<Bound>,
    /// The squares that are `depth` moves out, tile by tile.
    pub front: Vec<(TileId, Bits)>,
    pub depth: i64,
    /// Tiles expanded so far.
    pub work: usize,
    /// Whether the bound has kept the wave from any square.
    pub was_confined: bool,
    /// Whether the front holds a square that the other side has reached.
    pub has_met: bool,
    /// Scratch space: the tiles that the next layer lands in.
    landings: Vec<TileId>,
}

impl Wave {
    pub fn new(
        tiles: &mut LoadedTiles,
        side: Side,
        source: Square,
        bound: Option<Bound>,
        meter: &mut Meter,
    ) -> Result<Self, Unfinished> {
        let (pos, bit) = TilePos::of(source);
        let id = tiles.load(pos, meter)?;
        tiles[id].unseen[side as usize] &= !bit;
        Ok(Self {
            side,
            bound,
            front: vec![(id, bit)],
            depth: 0,
            work: 0,
            was_confined: false,
            has_met: false,
            landings: Vec::new(),
        })
    }

    /// Replaces the front with the next layer, which is empty once the wave has nowhere to go.
    pub fn advance(
        &mut self,
        tiles: &mut LoadedTiles,
        meter: &mut Meter,
    ) -> Result<(), Unfinished> {
        let landed = self.leap(tiles, meter)?;
        self.depth += 1;
        self.front.clear();
        let side = self.side as usize;
        for &id in &self.landings[..landed] {
            let tile = &mut tiles[id];
            let mut squares = std::mem::take(&mut tile.arriving);
            if let Some(Bound { goal, moves }) = self.bound {
                let in_bounds = tile.pos.within_reach(goal, moves - self.depth);
                self.was_confined |= squares & !in_bounds != 0;
                squares &= in_bounds;
            }
            tile.unseen[side] &= !squares;
            self.has_met |= squares & !tile.unseen[1 - side] != 0;
            if squares != 0 {
                self.front.push((id, squares));
            }
        }
        Ok(())
    }

    /// Moves every knight of the front, and returns how many `landings` that filled.
    fn leap(&mut self, tiles: &mut LoadedTiles, meter: &mut Meter) -> Result<usize, Unfinished> {
        let side = self.side as usize;
        let mut landed = 0;
        for &(id, knights) in &self.front {
            self.work += 1;
            if self.work.is_multiple_of(POLL_EVERY) {
                meter.poll()?;
            }
            if self.landings.len() < landed + 4 {
                self.landings.resize(2 * landed + 32, 0);
            }
            let around = tiles.around(id, meter)?;
            let moves = tiles[id].pos.knight_moves(knights);
            // Whether a tile is new to the layer is a coin toss, too costly to branch on: it is
            // always written down, and kept only if so.
            for (id, squares) in around.into_iter().zip(moves) {
                let tile = &mut tiles[id];
                let fresh = squares & tile.unseen[side];
                self.landings[landed] = id;
                landed += usize::from(tile.arriving == 0 && fresh != 0);
                tile.arriving |= fresh;
            }
        }
        Ok(landed)
    }
}

//! The one breadth-first search over tiles: a layer at a time, touching only the tiles at its front.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::loaded::{LoadedTiles, TileId};
use crate::engine::board::geometry::Square;
use crate::engine::board::tile::{Bits, TilePos, bits, rows};
use crate::engine::error::Unfinished;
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
        let mut front = Vec::with_capacity(32);
        front.push((id, bit));
        Ok(Self {
            side,
            bound,
            front,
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
        let landed = dispatch!(Level::baseline(), simd => self.leap(simd, tiles, meter))?;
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
    #[inline(always)]
    fn leap<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut LoadedTiles,
        meter: &mut Meter,
    ) -> Result<usize, Unfinished> {
        if self.work % POLL_EVERY + self.front.len() >= POLL_EVERY {
            meter.poll()?;
        }
        self.work += self.front.len();
        if self.landings.len() < 4 * self.front.len() {
            self.landings.resize(8 * self.front.len() + 64, 0);
        }
        let (side, landings, mut landed) = (self.side as usize, &mut self.landings[..], 0);
        let is_empty = |rows: u8x16<S>| rows.simd_eq(0).all_true();
        for &(id, knights) in &self.front {
            let around = tiles.around(id, meter)?;
            let moves = tiles[id].pos.knight_moves(rows(simd, knights));
            // Whether a tile is new to the layer is a coin toss, too costly to branch on: it is
            // always written down, and kept only if so.
            for (id, squares) in around.into_iter().zip(moves) {
                let tile = &mut tiles[id];
                let (before, fresh) =
                    (rows(simd, tile.arriving), squares & rows(simd, tile.unseen[side]));
                landings[landed] = id;
                landed += usize::from(is_empty(before) & !is_empty(fresh));
                tile.arriving = bits(before | fresh);
            }
        }
        Ok(landed)
    }
}

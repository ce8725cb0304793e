//! The frontier of a bit-parallel BFS. It advances a layer at a time, and touches only the tiles there.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::loaded::{LoadedTiles, Tile, TileId};
use crate::engine::board::tile::{AROUND, Bits, TilePos, bits, is_empty, knight_moves, rows};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;

const STEPS_FOR_A_LAYER: usize = 3;
const STEPS_FOR_A_TILE: usize = 3;
/// A layer starts with room for this many tiles, which is enough on a small board.
const FIRST_TILES: usize = 32;

/// Confines a frontier to squares that could lie on a path of at most `moves` to `goal`.
///
/// A square's predecessors on its shortest paths are in bounds whenever it is, so a confined
/// frontier still reaches each square at its true distance.
#[derive(Clone, Copy)]
pub struct Bound {
    pub goal: Square,
    pub moves: i64,
}

#[derive(Default)]
pub struct Frontier {
    side: Side,
    bound: Option<Bound>,
    /// The squares that are `depth` moves out, tile by tile.
    pub layer: Vec<(TileId, Bits)>,
    pub depth: i64,
    /// Tiles expanded so far.
    pub work: usize,
    /// Whether the bound has kept the frontier from any square.
    pub was_confined: bool,
    /// Whether the layer holds a square that the other side has reached.
    pub has_met: bool,
    /// Scratch space: the tiles that the next layer lands in.
    landings: Vec<TileId>,
}

impl Frontier {
    /// Makes `source` the first layer. A frontier can start many times, and keeps its memory.
    pub fn start(
        &mut self,
        tiles: &mut LoadedTiles,
        side: Side,
        source: Square,
        bound: Option<Bound>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        self.layer.clear();
        self.side = side;
        self.bound = bound;
        self.depth = 0;
        self.work = 0;
        self.was_confined = false;
        self.has_met = false;
        self.add_sources(tiles, TilePos::of(source), meter)
    }

    /// Adds squares to the first layer, all of which must have one colour.
    pub fn add_sources(
        &mut self,
        tiles: &mut LoadedTiles,
        (pos, squares): (TilePos, Bits),
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let id = tiles.load(pos, meter)?;
        tiles[id].unseen[self.side as usize] &= !squares;
        meter.make_room(&mut self.layer, FIRST_TILES)?;
        self.layer.push((id, squares));
        Ok(())
    }

    /// Replaces the layer with the next layer, which is empty once the frontier has nowhere to go.
    pub fn advance(&mut self, tiles: &mut LoadedTiles, meter: &mut Meter) -> Result<(), Failure> {
        dispatch!(Level::new(), simd => self.advance_with(simd, tiles, meter))
    }

    /// Advances with one level of vector instructions. This is compiled for each `Level` of vector
    /// instructions, and the CPU's best one is used.
    #[inline(always)]
    pub(super) fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut LoadedTiles,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        meter.spend(STEPS_FOR_A_LAYER + STEPS_FOR_A_TILE * self.layer.len())?;
        self.work += self.layer.len();
        self.make_room_for_landings(meter)?;
        for &(id, _) in &self.layer {
            tiles.link(id, meter)?;
        }
        let tiles = tiles.by_id();
        let landed = self.leap(simd, tiles);
        self.depth += 1;
        self.layer.clear();
        meter.make_room(&mut self.layer, landed)?;
        self.settle(simd, tiles, landed);
        Ok(())
    }

    #[inline]
    fn make_room_for_landings(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let most_landings = AROUND.len() * self.layer.len().max(FIRST_TILES);
        if let Some(more @ 1..) = most_landings.checked_sub(self.landings.len()) {
            meter.make_room(&mut self.landings, more)?;
            self.landings.resize(self.landings.capacity(), 0);
        }
        Ok(())
    }

    /// Moves every knight of the layer, and returns how many `landings` that filled.
    #[inline(always)]
    fn leap<S: Simd>(&mut self, simd: S, tiles: &mut [Tile]) -> usize {
        let Some(&(first, _)) = self.layer.first() else { return 0 };
        // All of a layer has one colour.
        let in_odd_cols = rows(simd, tiles[first as usize].pos.in_odd_cols());
        let side = self.side as usize;
        let landings = &mut self.landings[..];
        let mut landed = 0;
        for &(id, knights) in &self.layer {
            let around = tiles[id as usize].around;
            let moves = knight_moves(rows(simd, knights), in_odd_cols);
            // Whether a tile is new to the layer is a coin toss, too costly to branch on: it is
            // always written down, and kept only if so.
            for (id, squares) in around.into_iter().zip(moves) {
                let tile = &mut tiles[id as usize];
                let before = rows(simd, tile.arriving);
                let fresh = squares & rows(simd, tile.unseen[side]);
                landings[landed] = id;
                landed += usize::from(is_empty(before) & !is_empty(fresh));
                tile.arriving = bits(before | fresh);
            }
        }
        landed
    }

    /// Makes the new layer from the knights that have arrived in the first `landed` of the `landings`.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, tiles: &mut [Tile], landed: usize) {
        let side = self.side as usize;
        let mut met = rows(simd, 0);
        let mut cut_off = rows(simd, 0);
        for &id in &self.landings[..landed] {
            let tile = &mut tiles[id as usize];
            let mut squares = rows(simd, std::mem::take(&mut tile.arriving));
            if let Some(Bound { goal, moves }) = self.bound {
                let in_bounds = rows(simd, tile.pos.within_moves(goal, moves - self.depth));
                cut_off |= squares & !in_bounds;
                squares &= in_bounds;
                if is_empty(squares) {
                    continue;
                }
            }
            met |= squares & !rows(simd, tile.unseen[1 - side]);
            tile.unseen[side] = bits(rows(simd, tile.unseen[side]) & !squares);
            self.layer.push((id, bits(squares)));
        }
        self.has_met |= !is_empty(met);
        self.was_confined |= !is_empty(cut_off);
    }
}

impl Footprint for Frontier {
    fn footprint(&self) -> usize {
        self.layer.footprint() + self.landings.footprint()
    }
}

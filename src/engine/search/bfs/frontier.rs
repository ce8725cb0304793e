//! The frontier of a BFS. It advances a layer at a time, and touches only the tiles there.
//!
//! Each layer is in the other tiling than the one before it. A bipartite piece finds each square in
//! one tiling only. Any other piece *copies* its layer into the other tiling as it leaves it.

use fearless_simd::prelude::*;

use super::kernel::{self, LongMove, bits, is_empty, vector};
use super::layer::{FIRST_TILES, Layer};
use super::tiles::{OFF_BOARD, TileId, Tiles};
use crate::engine::board::bits::Bits;
use crate::engine::board::tile::{AROUND, Place, TilePos};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Moves;
use crate::engine::search::journey::End;

const STEPS_FOR_A_LAYER: usize = 2;
/// A tile takes a step, and one more for this many short leaps.
const SHORT_LEAPS_IN_A_STEP: usize = 4;
/// A long move looks up each tile that it lands in.
const STEPS_FOR_A_LONG_MOVE: usize = 2;
/// The same, when the tiles no longer fit the processor's caches.
const STEPS_FOR_A_COLD_LONG_MOVE: usize = 5;

const KNIGHT: &[(usize, u32)] = &[(1, 2), (2, 1)];
const ONE_STEP: &[(usize, u32)] = &[(0, 1), (1, 0)];
const KING: &[(usize, u32)] = &[(0, 1), (1, 0), (1, 1)];

/// Confines a frontier to the tiles that could lie on a path of at most `length` moves to `goal`.
///
/// The squares of such a path are still reached at their true depth. Others may be reached later.
#[derive(Clone, Copy)]
pub struct Bound {
    pub goal: Square,
    pub length: i64,
}

pub struct Frontier {
    end: End,
    bound: Option<Bound>,
    /// The squares that are `depth` moves out.
    pub layer: Layer,
    pub depth: i64,
    /// Tiles expanded so far.
    pub work: usize,
    /// Whether the bound has kept the frontier from any square.
    pub was_confined: bool,
    /// Whether the layer holds a square that the other end has reached.
    pub has_met: bool,
    /// The same for the layer before it, as its copy showed.
    pub had_met: bool,
    /// The tiles that the next layer lands in. Only the first `landed` of them count.
    landings: Vec<TileId>,
    landed: usize,
}

impl Frontier {
    pub fn new(end: End) -> Self {
        Self {
            end,
            bound: None,
            layer: Layer::default(),
            depth: 0,
            work: 0,
            was_confined: false,
            has_met: false,
            had_met: false,
            landings: Vec::new(),
            landed: 0,
        }
    }

    /// Makes the sources the first layer, even those that are obstacles. A frontier can start many
    /// times, and keeps its memory.
    #[inline(always)]
    pub fn start<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        sources: &[Square],
        bound: Option<Bound>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        (self.bound, self.depth, self.work, self.was_confined) = (bound, 0, 0, false);
        for &source in sources {
            self.add_source(source, tiles, meter)?;
        }
        self.settle(simd, tiles, meter)?;
        (self.has_met, self.had_met) = (false, false);
        Ok(())
    }

    fn add_source(
        &mut self,
        source: Square,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        meter.spend(1)?;
        let place = Place::of(source, tiles.moves.tiling_of(source));
        let id = tiles.load(place.pos, meter)?;
        self.reserve_landings(1, meter)?;
        self.landings[self.landed] = id;
        self.landed += usize::from(tiles[id].arriving.is_empty());
        place.add_to(&mut tiles[id].arriving);
        place.add_to(&mut tiles[id].unseen[self.end as usize]);
        Ok(())
    }

    /// Replaces the layer with the next layer, which is empty once the frontier has nowhere to go.
    /// This is compiled for each level of vector instructions, and the CPU's best one is used.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let (moves, length) = (tiles.moves, self.layer.ids().len());
        let steps = 1 + moves.short_leaps.len() / SHORT_LEAPS_IN_A_STEP;
        meter.spend(STEPS_FOR_A_LAYER + steps * length)?;
        self.work += length;

        self.reserve_landings(length, meter)?;
        // The same code is faster with constant leaps.
        match (&moves.short_leaps[..], !moves.is_bipartite()) {
            ([], false) => Ok(()),
            (KNIGHT, false) => self.make_short_moves(simd, tiles, KNIGHT, false, meter),
            (ONE_STEP, false) => self.make_short_moves(simd, tiles, ONE_STEP, false, meter),
            (KING, true) => self.make_short_moves(simd, tiles, KING, true, meter),
            (&[one, other], false) => {
                self.make_short_moves(simd, tiles, &[one, other], false, meter)
            }
            (leaps, copies) => self.make_short_moves(simd, tiles, leaps, copies, meter),
        }?;
        if !moves.long.is_empty() {
            let steps_for_a_move =
                if tiles.are_cached() { STEPS_FOR_A_LONG_MOVE } else { STEPS_FOR_A_COLD_LONG_MOVE };
            for nth in 0..length {
                meter.spend(steps_for_a_move * moves.long.len())?;
                self.reserve_landings(moves.long.len(), meter)?;
                self.make_long_moves(simd, tiles, nth, meter)?;
            }
        }
        self.depth += 1;
        Ok(self.settle(simd, tiles, meter)?)
    }

    /// Reserves the landings of this many moves of a tile.
    #[inline(always)]
    fn reserve_landings(&mut self, moves: usize, meter: &mut Meter) -> Result<(), Stop> {
        let most_landings = self.landed + AROUND.len() * moves;
        if let Some(more @ 1..) = most_landings.checked_sub(self.landings.len()) {
            meter.reserve(&mut self.landings, more.max(AROUND.len() * FIRST_TILES))?;
            self.landings.resize(self.landings.capacity(), 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn make_short_moves<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        leaps: &[(usize, u32)],
        copies: bool,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let (end, landings, mut landed) = (self.end, &mut self.landings[..], self.landed);
        let mut met = vector(simd, &Bits::EMPTY);
        for (nth, &id) in self.layer.ids().iter().enumerate() {
            let (from, around) = (self.layer.padded(nth), tiles.around(id, meter)?);
            let tiles = tiles.by_id();
            let moved = kernel::short_moves(simd, from, leaps);
            let unmoved = kernel::no_move(simd, from);
            for quarter in 0..AROUND.len() {
                let tile = &mut tiles[around[quarter] as usize];
                if copies {
                    met |= kernel::mark(simd, tile, end, unmoved[quarter]);
                }
                // Whether a tile is new to the layer is a coin toss, too costly to branch on. So it
                // is always written down, and kept only if it is new.
                landings[landed] = around[quarter];
                landed += usize::from(kernel::land(simd, tile, end, moved[quarter]));
            }
        }
        self.landed = landed;
        self.had_met = !is_empty(met);
        Ok(())
    }

    /// Makes every long move from one tile of the layer.
    #[inline(always)]
    fn make_long_moves<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        nth: usize,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let (from, pos) = (self.layer.padded(nth), tiles[self.layer.ids()[nth]].pos);
        let (landings, mut written) = (&mut self.landings[..], self.landed);
        for &step in &tiles.moves.long {
            let step = LongMove::new(step);
            let (middle, moved) = (pos.plus(step.strides), step.of(simd, from));
            // Often just one quarter has pieces. A branch for each would be mispredicted.
            let mut filled = kernel::filled_quarters(&moved);
            while filled != 0 {
                let quarter = filled.trailing_zeros() as usize % AROUND.len();
                filled &= filled - 1;
                let id = tiles.load(middle.plus(AROUND[quarter]), meter)?;
                let is_new = kernel::land(simd, &mut tiles[id], self.end, moved[quarter]);
                landings[written] = std::hint::select_unpredictable(is_new, id, OFF_BOARD);
                written += 1;
            }
        }
        // These tiles miss the caches. With this in the loop above, each would wait for the last.
        for at in self.landed..written {
            let id = landings[at];
            landings[self.landed] = id;
            self.landed += usize::from(id != OFF_BOARD);
        }
        Ok(())
    }

    /// Makes the new layer from the pieces that have landed.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let landed = std::mem::take(&mut self.landed);
        let range = self.bound.map(|bound| Range::new(bound, self.depth, tiles.moves));
        let (end, tiles) = (self.end, tiles.by_id());
        let (mut met, mut was_confined) = (vector(simd, &Bits::EMPTY), false);
        self.layer.refill(
            &self.landings[..landed],
            meter,
            #[inline(always)]
            |id| {
                let tile = &mut tiles[id as usize];
                let arrived = vector(simd, &std::mem::take(&mut tile.arriving));
                let squares = arrived & vector(simd, &tile.unseen[end as usize]);
                // Squares out of bounds are marked too. Otherwise they could come again at a greater
                // depth, and a path might take them for nearer ones.
                met |= kernel::mark(simd, tile, end, squares);
                let is_in_bounds = range.is_none_or(|range| range.meets(tile.pos));
                was_confined |= !is_in_bounds;
                (bits(squares), is_in_bounds & !is_empty(squares))
            },
        )?;
        self.was_confined |= was_confined;
        self.has_met = !is_empty(met);
        Ok(())
    }
}

/// The octagon around a goal from which a piece could get there in the moves that are left.
#[derive(Clone, Copy)]
struct Range {
    goal: Square,
    along_one_axis: i64,
    along_both: i64,
}

impl Range {
    #[inline(always)]
    fn new(Bound { goal, length }: Bound, depth: i64, moves: &Moves) -> Self {
        let moves_left = length - depth;
        Self {
            goal,
            along_one_axis: moves_left.saturating_mul(moves.longest_leap),
            along_both: moves_left.saturating_mul(moves.longest_sum),
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_bitwise_bool, reason = "it saves a branch")]
    fn meets(self, pos: TilePos) -> bool {
        let (down, across) = pos.rectangle().gaps_to(self.goal);
        (down.max(across) <= self.along_one_axis) & (down + across <= self.along_both)
    }
}

impl Footprint for Frontier {
    fn footprint(&self) -> usize {
        self.layer.footprint() + self.landings.footprint()
    }
}

//! A k-d tree over tiles, which finds those near a line without a look at all the others.
//!
//! The tiles are halved again and again, each time across the longer side of the rectangle around
//! them. A half is a run of `tiles`, so the tree needs no pointers: part `n` is split into the
//! parts `2n + 1` and `2n + 2`.

use std::ops::ControlFlow;

use super::band::{Band, Rectangle};
use super::square_set::SquareSet;
use super::tile::TilePos;
use crate::engine::meter::{Footprint, Meter, Stop};

/// The most tiles in a part that isn't split.
const LEAF_TILES: usize = 4;
const WHOLE: usize = 0;

pub struct KdTree {
    tiles: Vec<TilePos>,
    /// The rectangle around each part.
    bounds: Vec<Rectangle>,
}

impl KdTree {
    /// About the steps that building a tree of these `tiles` takes: one for each, on each level.
    pub fn building_steps(tiles: usize) -> usize {
        tiles * (1 + tiles.max(1).ilog2() as usize)
    }

    /// A tree of the tiles that aren't empty.
    pub fn new(squares: &SquareSet, meter: &mut Meter) -> Result<Self, Stop> {
        meter.spend(squares.tiles_in_use())?;
        let mut tiles = meter.with_capacity(squares.tiles_in_use())?;
        tiles.extend(squares.tiles().map(|(pos, _)| pos));
        let leaves = tiles.len().div_ceil(LEAF_TILES).next_power_of_two();
        let mut bounds = meter.vec(Rectangle::default(), 2 * leaves)?;
        split(WHOLE, &mut tiles, &mut bounds, meter)?;
        Ok(Self { tiles, bounds })
    }

    /// About the steps of a look along a line that crosses all of it.
    pub fn looking_steps(&self) -> usize {
        2 * self.tiles.len().isqrt()
    }

    /// Calls `visit` with each tile that meets the band, until it breaks. Returns the steps taken.
    pub fn for_each_in(
        &self,
        band: &Band,
        visit: &mut impl FnMut(TilePos) -> ControlFlow<()>,
    ) -> usize {
        let mut steps = 0;
        _ = self.visit_part(WHOLE, &self.tiles, band, &mut steps, visit);
        steps
    }

    fn visit_part(
        &self,
        part: usize,
        tiles: &[TilePos],
        band: &Band,
        steps: &mut usize,
        visit: &mut impl FnMut(TilePos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        *steps += 1;
        if !band.meets(self.bounds[part]) {
            return ControlFlow::Continue(());
        }
        if tiles.len() <= LEAF_TILES {
            *steps += 1;
            let mut near = tiles.iter().filter(|&&pos| band.meets(pos.rectangle()));
            return near.try_for_each(|&pos| visit(pos));
        }
        let (first, second) = tiles.split_at(tiles.len() / 2);
        self.visit_part(2 * part + 1, first, band, steps, visit)?;
        self.visit_part(2 * part + 2, second, band, steps, visit)
    }
}

impl Footprint for KdTree {
    fn footprint(&self) -> usize {
        self.tiles.footprint() + self.bounds.footprint()
    }
}

/// Notes the rectangle around a part, and sorts its tiles into halves.
fn split(
    part: usize,
    tiles: &mut [TilePos],
    bounds: &mut [Rectangle],
    meter: &mut Meter,
) -> Result<(), Stop> {
    meter.spend(tiles.len())?;
    let rectangles = tiles.iter().copied().map(TilePos::rectangle);
    bounds[part] = rectangles.reduce(Rectangle::joined).unwrap_or_default();
    if tiles.len() <= LEAF_TILES {
        return Ok(());
    }
    // No two keys are equal, so the halves don't depend on the order of a hash table.
    let middle = tiles.len() / 2;
    if bounds[part].is_tall() {
        tiles.select_nth_unstable_by_key(middle, |pos| (pos.row, pos.col));
    } else {
        tiles.select_nth_unstable_by_key(middle, |pos| (pos.col, pos.row));
    }
    let (first, second) = tiles.split_at_mut(middle);
    split(2 * part + 1, first, bounds, meter)?;
    split(2 * part + 2, second, bounds, meter)
}

//! Each square's depth modulo 4, which is enough to trace a path.
//!
//! A square's neighbours are at most one move nearer or further, so that tells them apart. The
//! tiling of a layer tells whether its depth is odd, and two sets in each tile tell the rest.

use super::frontier::Frontier;
use super::tiles::Tiles;
use crate::engine::answers::path::Path;
use crate::engine::board::bits::Bits;
use crate::engine::board::tile::Place;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};

/// The depths of the layers of one frontier, which has one source.
pub struct Depths {
    source: Square,
    /// For each tile, the squares whose depth lacks the bit worth 2, and those whose depth has it.
    sets: Vec<[Bits; 2]>,
}

impl Depths {
    pub fn new(source: Square) -> Self {
        Self { source, sets: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.sets.clear();
    }

    /// Notes the squares of a frontier's layer.
    pub fn add_layer(&mut self, frontier: &Frontier, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(frontier.layer.ids().len() / 2)?;
        for (id, squares) in frontier.layer.iter() {
            if let Some(more @ 1..) = (id as usize + 1).checked_sub(self.sets.len()) {
                meter.reserve(&mut self.sets, more)?;
                self.sets.resize(id as usize + 1, Default::default());
            }
            let set = &mut self.sets[id as usize][set_of(frontier.depth)];
            *set = *set | squares;
        }
        Ok(())
    }

    /// Whether a square is `depth` moves from the source. It must be a neighbour of a square that
    /// is a move further out, on a shortest path.
    #[inline]
    pub fn is_at(&self, tiles: &Tiles, square: Square, depth: i64) -> bool {
        let place = Place::of(square, tiles.moves.tiling_of(self.source).after(depth));
        let sets = self.sets.get(tiles.id_of(place.pos) as usize);
        sets.is_some_and(|sets| place.is_in(&sets[set_of(depth)]))
    }

    /// A path from `start`, which is at `depth`, to the source. Every layer before that of `start`
    /// must have been noted.
    pub fn path(
        &self,
        tiles: &Tiles,
        start: Square,
        depth: i64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        let is_at = |square, depth| self.is_at(tiles, square, depth);
        let steps_for_a_move = tiles.moves.all.len() / 2;
        Path::descend([start, self.source], depth, tiles.moves, steps_for_a_move, meter, is_at)
    }
}

fn set_of(depth: i64) -> usize {
    usize::from(depth & 2 != 0)
}

impl Footprint for Depths {
    fn footprint(&self) -> usize {
        self.sets.footprint()
    }
}

//! A flood fill: one frontier in all directions, a layer at a time. It lands on its goals even where
//! they are obstacles, but goes on only from free squares.

use fearless_simd::{Level, dispatch};

use super::depths::Depths;
use super::frontier::Frontier;
use super::tiles::{SpareTiles, TileId, Tiles};
use crate::engine::answers::path::Path;
use crate::engine::board::bits::Bits;
use crate::engine::board::tile::{Place, TilePos};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::search::journey::End;

pub struct Flood<'a> {
    tiles: Tiles<'a>,
    frontier: Frontier,
    /// The depths from its source, if it is to give paths.
    depths: Option<Depths>,
}

impl<'a> Flood<'a> {
    pub fn new(tiles: Tiles<'a>) -> Self {
        Self { tiles, frontier: Frontier::new(End::Start), depths: None }
    }

    /// A flood that can give paths to its only source.
    pub fn with_paths_to(source: Square, tiles: Tiles<'a>) -> Self {
        Self { depths: Some(Depths::new(source)), ..Self::new(tiles) }
    }

    /// Makes the sources the first layer.
    pub fn start(
        &mut self,
        sources: &[Square],
        spare_tiles: &mut SpareTiles,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let Self { tiles, frontier, .. } = self;
        tiles.begin(spare_tiles, meter)?;
        dispatch!(Level::new(), simd => frontier.start(simd, tiles, sources, None, meter))
    }

    /// Goes on to the next layer, and returns whether there is one.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Failure> {
        if self.frontier.has_met && self.tiles.has_an_obstacle_as_a_goal {
            self.leave_obstacles_behind(meter)?;
        }
        let Self { tiles, frontier, depths } = self;
        if let Some(depths) = depths {
            depths.add_layer(frontier, meter)?;
        }
        dispatch!(Level::new(), simd => frontier.advance(simd, tiles, meter))?;
        Ok(!frontier.layer.ids().is_empty())
    }

    /// Takes the goals that are obstacles out of the layer.
    fn leave_obstacles_behind(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        for nth in 0..self.frontier.layer.ids().len() {
            let (id, squares) = self.frontier.layer.get(nth);
            if self.goals_among(id, squares).is_empty() {
                continue;
            }
            let pos = self.tiles[id].pos;
            let free = self.tiles.board.free_in(pos);
            self.frontier.layer.replace(nth, squares & free);
            // The layer's copy will lack them, so they could be found again in the other tiling.
            for obstacle in pos.squares(squares & !free) {
                meter.spend(1)?;
                let place = Place::of(obstacle, pos.tiling().after(1));
                let id = self.tiles.load(place.pos, meter)?;
                place.remove_from(&mut self.tiles[id].unseen[End::Start as usize]);
            }
        }
        Ok(())
    }

    pub fn depth(&self) -> i64 {
        self.frontier.depth
    }

    /// The squares of this layer, tile by tile.
    #[inline]
    pub fn layer(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        self.frontier.layer.iter().map(|(id, squares)| (self.tiles[id].pos, squares))
    }

    pub fn layer_size(&self) -> usize {
        self.layer().map(|(_, squares)| squares.count()).sum()
    }

    /// The squares of this layer, in no fixed order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.layer().flat_map(|(pos, squares)| pos.squares(squares))
    }

    /// Visits the goals in this layer. A source is never one.
    #[inline]
    pub fn for_each_goal(&self, mut visit: impl FnMut(Square)) {
        if !self.frontier.has_met {
            return;
        }
        for (id, squares) in self.frontier.layer.iter() {
            let goals = self.goals_among(id, squares);
            if !goals.is_empty() {
                self.tiles[id].pos.squares(goals).for_each(&mut visit);
            }
        }
    }

    #[inline]
    fn goals_among(&self, id: TileId, squares: Bits) -> Bits {
        squares & !self.tiles[id].unseen[End::Target as usize]
    }

    pub fn tiles_loaded(&self) -> usize {
        self.tiles.loaded().len()
    }

    /// The free squares that it has reached, tile by tile. Some may be in both tilings.
    pub fn reached(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        self.tiles.loaded().iter().map(|tile| {
            (tile.pos, self.tiles.board.free_in(tile.pos) & !tile.unseen[End::Start as usize])
        })
    }

    /// A path from a square of this layer to the source.
    pub fn path(&self, start: Square, meter: &mut Meter) -> Result<Path, Stop> {
        let depths = self.depths.as_ref().expect("only a flood with paths is asked for one");
        depths.path(&self.tiles, start, self.depth(), meter)
    }

    /// Hands over the memory that the next search can use again.
    pub fn recycle(&mut self, spare_tiles: &mut SpareTiles) {
        self.tiles.recycle(spare_tiles);
    }
}

impl Footprint for Flood<'_> {
    fn footprint(&self) -> usize {
        self.tiles.footprint() + self.frontier.footprint() + self.depths.footprint()
    }
}

//! The knight's flood fill: a frontier from some squares in all directions. It lands on its goals
//! even where they are obstacles, but goes on only from free squares.

use super::depths::DepthBits;
use super::frontier::Frontier;
use super::loaded::LoadedTiles;
use crate::engine::answers::path::Path;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;

pub struct KnightFlood<'a> {
    tiles: LoadedTiles<'a>,
    /// A frontier for the sources of each colour, since all of a layer has one colour. The two
    /// share what they have seen, and never land in the same tile at the same time.
    frontiers: [Frontier; 2],
    depths: DepthBits,
}

impl<'a> KnightFlood<'a> {
    pub fn new(tiles: LoadedTiles<'a>) -> Self {
        Self { tiles, frontiers: Default::default(), depths: DepthBits::default() }
    }

    /// Makes the sources the first layer.
    pub fn start(
        &mut self,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        for (pos, squares) in sources.into_iter().filter(|&(_, squares)| squares != 0) {
            let frontier = &mut self.frontiers[pos.colour() as usize];
            frontier.add_sources(&mut self.tiles, (pos, squares), meter)?;
        }
        Ok(())
    }

    pub fn layer(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        let layers = self.frontiers.iter().flat_map(|frontier| &frontier.layer);
        layers.map(|&(id, squares)| (self.tiles[id].pos, squares))
    }

    /// Whether this layer has any goal. A source is never one.
    #[inline]
    pub fn has_goals(&self) -> bool {
        self.frontiers.iter().any(|frontier| frontier.has_met)
    }

    /// The goals in a layer that has some.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        let layers = self.frontiers.iter().flat_map(|frontier| &frontier.layer);
        layers.flat_map(|&(id, squares)| {
            let tile = &self.tiles[id];
            tile.pos.squares(tile.goals_among(squares))
        })
    }

    /// Keeps what a later path needs to know of this layer.
    pub fn remember_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut frontiers = self.frontiers.iter();
        frontiers.try_for_each(|frontier| self.depths.add_layer(frontier, &self.tiles, meter))
    }

    /// A path from a square of this layer, which is at `depth`, to the flood's only source.
    pub fn path(
        &self,
        start: Square,
        source: Square,
        depth: i64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        self.depths.path(&self.tiles, (Side::Start, source), start, depth, meter)
    }

    /// Goes on to the next layer, and returns whether there is one.
    #[inline]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Failure> {
        let mut has_a_layer = false;
        for frontier in self.frontiers.iter_mut().filter(|frontier| !frontier.layer.is_empty()) {
            if frontier.has_met {
                leave_obstacles_behind(frontier, &self.tiles);
            }
            frontier.advance(&mut self.tiles, meter)?;
            has_a_layer |= !frontier.layer.is_empty();
        }
        Ok(has_a_layer)
    }
}

fn leave_obstacles_behind(frontier: &mut Frontier, tiles: &LoadedTiles) {
    frontier.has_met = false;
    for (id, squares) in &mut frontier.layer {
        let tile = &tiles[*id];
        if tile.goals_among(*squares) != 0 {
            *squares &= tiles.board.free_in(tile.pos);
        }
    }
}

impl Footprint for KnightFlood<'_> {
    fn footprint(&self) -> usize {
        let frontiers: usize = self.frontiers.iter().map(Frontier::footprint).sum();
        self.tiles.footprint() + frontiers + self.depths.footprint()
    }
}

//! A wave from some squares in all directions. It lands on its goals even where they are obstacles,
//! but goes on only from free squares.

use super::front::Wave;
use super::loaded::LoadedTiles;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::ErrorKind;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter};

pub struct KnightFlood<'a> {
    pub tiles: LoadedTiles<'a>,
    /// All of a wave's layer has one colour, so the sources of each colour have their own wave.
    /// The two share what they have seen, and never land in the same tile at the same time.
    waves: [Wave; 2],
}

impl<'a> KnightFlood<'a> {
    pub fn new(tiles: LoadedTiles<'a>) -> Self {
        Self { tiles, waves: Default::default() }
    }

    /// Makes the sources the first layer.
    pub fn start(
        &mut self,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        meter: &mut Meter,
    ) -> Result<(), ErrorKind> {
        for (pos, squares) in sources.into_iter().filter(|&(_, squares)| squares != 0) {
            let wave = &mut self.waves[pos.colour() as usize];
            wave.add_sources(&mut self.tiles, (pos, squares), meter)?;
        }
        Ok(())
    }

    pub fn layer(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        let fronts = self.waves.iter().flat_map(|wave| &wave.front);
        fronts.map(|&(id, squares)| (self.tiles[id].pos, squares))
    }

    /// Whether this layer has any goal. A source is never one.
    #[inline]
    pub fn has_goals(&self) -> bool {
        self.waves.iter().any(|wave| wave.has_met)
    }

    /// The goals in a layer that has some.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        let fronts = self.waves.iter().flat_map(|wave| &wave.front);
        fronts.flat_map(|&(id, squares)| {
            let tile = &self.tiles[id];
            tile.pos.squares(tile.goals_among(squares))
        })
    }

    /// Goes on to the next layer, and returns whether there is one.
    #[inline]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        let mut has_a_layer = false;
        for wave in self.waves.iter_mut().filter(|wave| !wave.front.is_empty()) {
            if wave.has_met {
                leave_obstacles_behind(wave, &self.tiles);
            }
            wave.advance(&mut self.tiles, meter)?;
            has_a_layer |= !wave.front.is_empty();
        }
        Ok(has_a_layer)
    }
}

fn leave_obstacles_behind(wave: &mut Wave, tiles: &LoadedTiles) {
    wave.has_met = false;
    for (id, squares) in &mut wave.front {
        let tile = &tiles[*id];
        if tile.goals_among(*squares) != 0 {
            *squares &= tiles.board.free_in(tile.pos);
        }
    }
}

impl Footprint for KnightFlood<'_> {
    fn footprint(&self) -> usize {
        self.tiles.footprint() + self.waves.iter().map(Wave::footprint).sum::<usize>()
    }
}

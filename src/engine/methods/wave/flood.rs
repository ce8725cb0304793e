//! A wave from one square in all directions, for maps, matrices and reaches. It lands on its goals
//! even where they are obstacles, but goes on only from free squares.

use super::front::Wave;
use super::loaded::{LoadedTiles, Side};
use crate::engine::board::geometry::Square;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::ErrorKind;
use crate::meter::{Footprint, Meter};

pub struct Flood<'a> {
    pub tiles: LoadedTiles<'a>,
    wave: Wave,
}

impl<'a> Flood<'a> {
    /// The first layer is the source alone.
    pub fn new(
        mut tiles: LoadedTiles<'a>,
        source: Square,
        meter: &mut Meter,
    ) -> Result<Self, ErrorKind> {
        let mut wave = Wave::default();
        wave.start(&mut tiles, Side::Start, source, None, meter)?;
        Ok(Self { tiles, wave })
    }

    pub fn depth(&self) -> u64 {
        self.wave.depth.cast_unsigned()
    }

    pub fn layer(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        self.wave.front.iter().map(|&(id, squares)| (self.tiles[id].pos, squares))
    }

    /// The goals in this layer. The source is never one.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        let front = if self.wave.has_met { &self.wave.front[..] } else { &[] };
        front.iter().flat_map(|&(id, squares)| {
            let tile = &self.tiles[id];
            tile.pos.squares(tile.goals_among(squares))
        })
    }

    /// Goes on to the next layer, and returns whether there is one.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, ErrorKind> {
        if self.wave.has_met {
            self.wave.has_met = false;
            for (id, squares) in &mut self.wave.front {
                let tile = &self.tiles[*id];
                if tile.goals_among(*squares) != 0 {
                    *squares &= self.tiles.board.free_in(tile.pos);
                }
            }
        }
        self.wave.advance(&mut self.tiles, meter)?;
        Ok(!self.wave.front.is_empty())
    }
}

impl Footprint for Flood<'_> {
    fn footprint(&self) -> usize {
        self.tiles.footprint() + self.wave.footprint()
    }
}

//! A wave from one square in all directions, for maps, matrices and reaches. It lands on the
//! tiles' `ends` even where they are obstacles, but goes on only from free squares.

use super::front::{Side, Wave};
use super::loaded::LoadedTiles;
use crate::engine::board::geometry::Square;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::Unfinished;
use crate::meter::Meter;

pub struct Flood<'a, 'b> {
    tiles: &'a mut LoadedTiles<'b>,
    wave: Wave,
}

impl<'a, 'b> Flood<'a, 'b> {
    /// The first layer is the source alone.
    pub fn new(
        tiles: &'a mut LoadedTiles<'b>,
        source: Square,
        meter: &mut Meter,
    ) -> Result<Self, Unfinished> {
        Ok(Self { wave: Wave::new(tiles, Side::Start, source, None, meter)?, tiles })
    }

    pub fn depth(&self) -> u64 {
        self.wave.depth.cast_unsigned()
    }

    pub fn layer(&self) -> impl Iterator<Item = (TilePos, Bits)> {
        self.wave.front.iter().map(|&(id, squares)| (self.tiles[id].pos, squares))
    }

    /// The ends in this layer. The source is never one.
    pub fn ends(&self) -> impl Iterator<Item = Square> {
        let front = if self.wave.has_met { &self.wave.front[..] } else { &[] };
        front.iter().flat_map(|&(id, squares)| {
            self.tiles[id].pos.squares(squares & !self.tiles[id].unseen[Side::Target as usize])
        })
    }

    /// Goes on to the next layer, and returns whether there is one.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Unfinished> {
        if std::mem::take(&mut self.wave.has_met) {
            for (id, squares) in &mut self.wave.front {
                if *squares & !self.tiles[*id].unseen[Side::Target as usize] != 0 {
                    *squares &= self.tiles.free(self.tiles[*id].pos);
                }
            }
        }
        self.wave.advance(self.tiles, meter)?;
        Ok(!self.wave.front.is_empty())
    }
}

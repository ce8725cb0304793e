//! A flood fill: a BFS from some squares in all directions, a layer at a time, for any piece.

use super::bit_bfs::flood::KnightFlood;
use super::leaper::flood::LeaperFlood;
use crate::engine::answers::path::Path;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};

pub enum Flood<'a> {
    Knight(KnightFlood<'a>),
    Leaper(LeaperFlood<'a>),
}

impl Flood<'_> {
    /// Makes the sources the first layer.
    pub fn start(
        &mut self,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        match self {
            Self::Knight(flood) => flood.start(sources, meter),
            Self::Leaper(flood) => {
                let mut squares = sources.into_iter().flat_map(|(pos, bits)| pos.squares(bits));
                squares.try_for_each(|source| flood.add_source(source, meter))
            }
        }
    }

    /// Goes on to the next layer, and returns whether there is one.
    #[inline]
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Failure> {
        match self {
            Self::Knight(flood) => flood.advance(meter),
            Self::Leaper(flood) => flood.advance(meter),
        }
    }

    /// Visits the goals in this layer. A source is never one.
    #[inline]
    pub fn for_each_goal(&self, visit: impl FnMut(Square)) {
        match self {
            Self::Knight(flood) if flood.has_goals() => flood.goals().for_each(visit),
            Self::Knight(_) => {}
            Self::Leaper(flood) => flood.goals().for_each(visit),
        }
    }

    /// Keeps what a later path needs to know of this layer.
    pub fn remember_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        match self {
            Self::Knight(flood) => flood.remember_layer(meter),
            Self::Leaper(_) => Ok(()),
        }
    }

    /// A path from a square of this layer, which is at `depth`, to the flood's only source. Every
    /// layer must have been remembered.
    pub fn path(
        &self,
        start: Square,
        source: Square,
        depth: u64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        match self {
            Self::Knight(flood) => flood.path(start, source, depth.cast_signed(), meter),
            Self::Leaper(flood) => flood.path(start, source, meter),
        }
    }

    pub fn layer_size(&self) -> usize {
        match self {
            Self::Knight(flood) => flood.layer().map(|(_, bits)| bits.count_ones() as usize).sum(),
            Self::Leaper(flood) => flood.layer().len(),
        }
    }

    /// Appends this layer's squares, in no fixed order.
    pub fn list_layer(&self, squares: &mut Vec<Square>) {
        match self {
            Self::Knight(flood) => {
                squares.extend(flood.layer().flat_map(|(pos, bits)| pos.squares(bits)));
            }
            Self::Leaper(flood) => squares.extend(flood.layer()),
        }
    }

    /// Visits this layer's squares as sets of one tile each. A tile may come more than once.
    #[inline]
    pub fn for_each_tile(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(TilePos, Bits, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut visit = |(pos, squares)| {
            meter.spend(1)?;
            visit(pos, squares, meter)
        };
        match self {
            Self::Knight(flood) => flood.layer().try_for_each(visit),
            Self::Leaper(flood) => flood.layer().try_for_each(|square| visit(TilePos::of(square))),
        }
    }

    /// Stores `value` for each square of this layer, in a table with `cols` entries a row.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    pub fn fill_layer(
        &self,
        table: &mut [u32],
        cols: usize,
        value: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match self {
            Self::Knight(flood) => flood.layer().try_for_each(|(pos, bits)| {
                pos.fill(bits, table, cols, value);
                meter.spend(bits.count_ones() as usize)
            }),
            Self::Leaper(flood) => flood.layer().try_for_each(|square| {
                table[square.row() as usize * cols + square.col() as usize] = value;
                meter.spend(1)
            }),
        }
    }
}

impl Footprint for Flood<'_> {
    fn footprint(&self) -> usize {
        match self {
            Self::Knight(flood) => flood.footprint(),
            Self::Leaper(flood) => flood.footprint(),
        }
    }
}

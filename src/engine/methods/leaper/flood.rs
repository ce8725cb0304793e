//! One frontier in all directions. It lands on its goals even where they are obstacles, but goes on
//! only from free squares.

use super::blocks::{Blocks, START_MARK, TARGET_MARK};
use super::frontier::LeaperFrontier;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::piece::Leaper;

pub struct LeaperFlood<'a> {
    blocks: Blocks<'a>,
    frontier: LeaperFrontier<'a>,
}

impl<'a> LeaperFlood<'a> {
    pub fn new(leaper: &'a Leaper, blocks: Blocks<'a>) -> Self {
        Self { blocks, frontier: LeaperFrontier::new(leaper, START_MARK) }
    }

    pub fn add_source(&mut self, source: Square, meter: &mut Meter) -> Result<(), Failure> {
        meter.spend(1)?;
        self.frontier.add_source(source, &mut self.blocks, meter)
    }

    /// Goes on to the next layer, and returns whether there is one.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<bool, Failure> {
        self.frontier.advance(&mut self.blocks, meter)?;
        Ok(!self.frontier.layer.is_empty())
    }

    pub fn layer(&self) -> impl ExactSizeIterator<Item = Square> {
        self.frontier.layer.iter().map(|&place| self.blocks.square_at(place))
    }

    /// The goals in this layer.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        let layer = if self.frontier.has_met { &self.frontier.layer[..] } else { &[] };
        let goals = layer.iter().filter(|&&place| self.blocks.cell(place) & TARGET_MARK != 0);
        goals.map(|&place| self.blocks.square_at(place))
    }
}

impl Footprint for LeaperFlood<'_> {
    fn footprint(&self) -> usize {
        self.blocks.footprint() + self.frontier.footprint()
    }
}

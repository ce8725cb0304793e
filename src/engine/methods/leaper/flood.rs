//! A flood fill: one frontier in all directions. It lands on its goals even where they are
//! obstacles, but goes on only from free squares.

use super::blocks::Blocks;
use super::cell;
use super::frontier::LeaperFrontier;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;

pub struct LeaperFlood<'a> {
    blocks: Blocks<'a>,
    frontier: LeaperFrontier,
}

impl<'a> LeaperFlood<'a> {
    pub fn new(blocks: Blocks<'a>) -> Self {
        Self { blocks, frontier: LeaperFrontier::new(Side::Start) }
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
        self.frontier.layer.iter().map(|&index| self.blocks.square_at(index))
    }

    /// A path from a square of this layer to the flood's only source.
    pub fn path(&self, start: Square, source: Square, meter: &mut Meter) -> Result<Path, Stop> {
        self.blocks.descend((Side::Start, source), start, self.frontier.depth, meter)
    }

    /// The goals in this layer.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        let layer = if self.frontier.has_met { &self.frontier.layer[..] } else { &[] };
        let is_a_goal =
            |index| self.blocks.cells[index as usize] & cell::bits_of(Side::Target) != 0;
        let goals = layer.iter().filter(move |&&index| is_a_goal(index));
        goals.map(|&index| self.blocks.square_at(index))
    }
}

impl Footprint for LeaperFlood<'_> {
    fn footprint(&self) -> usize {
        self.blocks.footprint() + self.frontier.footprint()
    }
}

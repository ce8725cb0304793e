//! The frontier of a BFS: the squares at one depth, and the step to the next layer.

use super::blocks::{Blocks, CellIndex};
use super::cell::{self, CellMarks, EITHER_MARK, OBSTACLE};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;
use crate::engine::piece::MOST_MOVES;

/// The meter hears of this many squares at once.
const SQUARES_IN_A_RUN: usize = 64;
/// From this length on, a leap lands far from the other landings of its layer.
const LONG_LEAP: i64 = 32;
/// A sort can't be stopped, so it is kept to about 15 ms.
const SQUARES_IN_A_SORT: usize = 1 << 20;

pub struct LeaperFrontier {
    side: Side,
    pub layer: Vec<CellIndex>,
    next: Vec<CellIndex>,
    pub depth: i64,
    /// The squares of all its layers so far.
    pub visited: usize,
    /// Whether the layer has a square with the other end's mark.
    pub has_met: bool,
}

impl LeaperFrontier {
    pub fn new(side: Side) -> Self {
        Self { side, layer: Vec::new(), next: Vec::new(), depth: 0, visited: 0, has_met: false }
    }

    /// Adds a square to the first layer.
    pub fn add_source(
        &mut self,
        source: Square,
        blocks: &mut Blocks,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let index = blocks.add_source(self.side, source, meter)?;
        self.visited += 1;
        Ok(meter.push(&mut self.layer, index)?)
    }

    /// Replaces the layer with the next one, which is empty once there is nowhere to go.
    pub fn advance(&mut self, blocks: &mut Blocks, meter: &mut Meter) -> Result<(), Failure> {
        blocks.room.squares_to_visit.spend(self.layer.len())?;
        let moves = &blocks.leaper.moves;
        if blocks.leaper.longest_leap >= LONG_LEAP {
            self.sort_the_layer(meter)?;
        }
        let mut strides = [0; MOST_MOVES];
        let strides = &mut strides[..moves.len()];
        for (stride, &step) in strides.iter_mut().zip(moves) {
            *stride = blocks.stride_of(step);
        }

        let (own_bits, mark) = (cell::bits_of(self.side), cell::mark(self.side, self.depth + 1));
        let next = &mut self.next;
        next.clear();
        let mut all_landings = 0;
        let mut land = |cells: &mut [CellMarks], index: CellIndex, next: &mut Vec<CellIndex>| {
            let marks = &mut cells[index as usize];
            if *marks & own_bits == 0 {
                all_landings |= *marks;
                *marks |= mark;
                next.push(index);
            }
        };
        for run in self.layer.chunks(SQUARES_IN_A_RUN) {
            meter.spend(run.len() * blocks.steps_for_a_square())?;
            meter.make_room(next, run.len() * moves.len())?;
            for &index in run {
                if self.depth > 0 && blocks.cells[index as usize] & OBSTACLE != 0 {
                    continue;
                }
                if blocks.is_deep_inside(index) {
                    let cells = &mut blocks.cells[..];
                    for &stride in &*strides {
                        land(cells, index.wrapping_add_signed(stride), next);
                    }
                } else {
                    let here = blocks.square_at(index);
                    let mut chosen = moves_to_squares_without(own_bits, blocks, here);
                    while let Some(&step) = moves.get(chosen.trailing_zeros() as usize) {
                        chosen &= chosen - 1;
                        let neighbour = blocks.index_of(here.plus(step), meter)?;
                        land(&mut blocks.cells, neighbour, next);
                    }
                }
            }
        }
        std::mem::swap(&mut self.layer, next);
        self.depth += 1;
        self.visited += self.layer.len();
        self.has_met = all_landings & EITHER_MARK != 0;
        Ok(())
    }

    /// Sorts the layer by its indices. Long leaps scatter a layer. In order, its squares land near
    /// each other, and so in the cache.
    fn sort_the_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for part in self.layer.chunks_mut(SQUARES_IN_A_SORT) {
            meter.spend(part.len())?;
            part.sort_unstable();
        }
        Ok(())
    }
}

/// A bit for each move that lands on a square with none of these marks. In a function of its own,
/// which writes nothing, this loop keeps its values in registers.
#[inline(never)]
fn moves_to_squares_without(marks: CellMarks, blocks: &Blocks, from: Square) -> u64 {
    let mut chosen = 0;
    for (nth, square) in from.moved_by(&blocks.leaper.moves).enumerate() {
        chosen |= u64::from(blocks.marks_of(square) & marks == 0) << nth;
    }
    chosen
}

impl Footprint for LeaperFrontier {
    fn footprint(&self) -> usize {
        self.layer.footprint() + self.next.footprint()
    }
}

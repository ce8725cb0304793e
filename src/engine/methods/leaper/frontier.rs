//! The squares that are so many moves from one end, and the step to the next layer.

use super::blocks::{Blocks, Cell, OBSTACLE, Place, SQUARES, START_MARK, TARGET_MARK};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Leaper;

/// The meter hears of so many squares at once.
const SQUARES_IN_A_RUN: usize = 64;
const MOVES_IN_A_STEP: usize = 4;
/// From this reach on, most moves leave their block.
const LONG_REACH: i64 = 32;
/// A sort can't be stopped, so it is kept to about 15 ms.
const SQUARES_IN_A_SORT: usize = 1 << 20;
/// The neighbours of a square are at most one move nearer or further. So three marks tell them apart.
const DEPTHS_TOLD_APART: u64 = 3;

pub struct LeaperFrontier<'a> {
    leaper: &'a Leaper,
    /// The bits of a cell that hold this end's mark.
    own_bits: Cell,
    pub layer: Vec<Place>,
    next: Vec<Place>,
    pub depth: u64,
    /// The squares of all its layers so far.
    pub visited: usize,
    /// Whether the layer has a square with the other end's mark.
    pub has_met: bool,
}

impl<'a> LeaperFrontier<'a> {
    pub fn new(leaper: &'a Leaper, own_bits: Cell) -> Self {
        let (layer, next) = Default::default();
        Self { leaper, own_bits, layer, next, depth: 0, visited: 0, has_met: false }
    }

    /// Adds a square to the first layer. If it is an obstacle, the other end may now land on it.
    pub fn add_source(
        &mut self,
        source: Square,
        blocks: &mut Blocks,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let place = blocks.place_of(source, meter)?;
        let cell = &mut blocks.cells_around(place)[place as usize % SQUARES];
        *cell = *cell & OBSTACLE | self.mark(0);
        self.visited += 1;
        Ok(meter.push(&mut self.layer, place)?)
    }

    /// Whether a square is at `depth`, if it is a neighbour of one that is a move further out.
    pub fn is_at(&self, cell: Cell, depth: u64) -> bool {
        let can_be_passed = cell & OBSTACLE == 0 || depth == 0;
        can_be_passed && cell & self.own_bits == self.mark(depth)
    }

    /// Replaces the layer with the next one, which is empty once there is nowhere to go.
    pub fn advance(&mut self, blocks: &mut Blocks, meter: &mut Meter) -> Result<(), Failure> {
        blocks.room.squares_to_visit.spend(self.layer.len())?;
        let Leaper { moves, reach, .. } = self.leaper;
        if *reach >= LONG_REACH {
            self.sort_the_layer(meter)?;
        }
        let (own_bits, mark) = (self.own_bits, self.mark(self.depth + 1));
        let next = &mut self.next;
        next.clear();
        let mut all_landings = 0;
        let mut land = |cells: &mut [Cell; SQUARES], place: Place, next: &mut Vec<Place>| {
            let cell = &mut cells[place as usize % SQUARES];
            if *cell & own_bits == 0 {
                all_landings |= *cell;
                *cell |= mark;
                next.push(place);
            }
        };
        for run in self.layer.chunks(SQUARES_IN_A_RUN) {
            meter.spend(run.len() * (1 + moves.len() / MOVES_IN_A_STEP))?;
            meter.make_room(next, run.len() * moves.len())?;
            for &place in run {
                if self.depth > 0 && blocks.cell(place) & OBSTACLE != 0 {
                    continue;
                }
                if blocks.is_deep_inside(place, *reach) {
                    let neighbours = blocks.neighbours_inside(place, moves);
                    let cells = blocks.cells_around(place);
                    neighbours.for_each(|neighbour| land(cells, neighbour, next));
                } else {
                    for square in blocks.neighbours_without(own_bits, place, moves) {
                        let neighbour = blocks.place_of(square, meter)?;
                        land(blocks.cells_around(neighbour), neighbour, next);
                    }
                }
            }
        }
        std::mem::swap(&mut self.layer, next);
        self.depth += 1;
        self.visited += self.layer.len();
        self.has_met = all_landings & (START_MARK | TARGET_MARK) != 0;
        Ok(())
    }

    /// Long leaps scatter a layer. In order, its squares land near each other, and so in the cache.
    fn sort_the_layer(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for part in self.layer.chunks_mut(SQUARES_IN_A_SORT) {
            meter.spend(part.len())?;
            part.sort_unstable();
        }
        Ok(())
    }

    fn mark(&self, depth: u64) -> Cell {
        (1 + (depth % DEPTHS_TOLD_APART) as Cell) << self.own_bits.trailing_zeros()
    }
}

impl Footprint for LeaperFrontier<'_> {
    fn footprint(&self) -> usize {
        self.layer.footprint() + self.next.footprint()
    }
}

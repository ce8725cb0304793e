//! A\* from each end of a journey, depth first.
//!
//! A search has an *estimate* of the distance, which is never too high. It only makes the moves after
//! which the lower bound still allows that estimate. When none is left, it raises the estimate, and
//! goes on from the squares that had other moves. The lower bound is consistent, so each square is
//! first reached at its true depth, and no square is visited twice.

use super::blocks::{Blocks, CellIndex};
use super::cell;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::{Journey, Side, Verdict};

/// The meter hears of this many squares at once.
const SQUARES_IN_A_RUN: usize = 16;
/// What it costs to expand a square, besides looking at its neighbours.
const STEPS_FOR_A_NODE: usize = 4;
/// A list starts with room for this many squares, which is enough on a small board.
const FIRST_NODES: usize = 128;

/// The searches from both ends. They share their blocks, and either can be paused.
pub struct AStar<'a> {
    blocks: Blocks<'a>,
    journey: Journey,
    /// The search from each [`Side`].
    searches: [OneWay; 2],
}

/// The search from one end.
#[derive(Default)]
struct OneWay {
    /// The length of path that it looks for. It is 0 before the search has begun.
    estimate: i64,
    /// The squares that may have a move within the estimate. The last one is tried first.
    stack: Vec<Node>,
    /// The squares whose remaining moves need a higher estimate.
    postponed: Vec<Node>,
}

/// A square that has been reached.
#[derive(Clone, Copy)]
struct Node {
    index: CellIndex,
    depth: u32,
    /// A bit for each move that may still lead to a new square, in the order of `moves_toward`.
    open_moves: u64,
}

impl<'a> AStar<'a> {
    /// The searches for one journey. The ends must differ, and `journey.at_least` must be the
    /// piece's lower bound.
    pub fn new(blocks: Blocks<'a>, journey: Journey) -> Self {
        Self { blocks, journey, searches: Default::default() }
    }

    /// Searches on from one end, for about this many steps. `None` if that wasn't enough.
    pub fn run(
        &mut self,
        side: Side,
        steps: usize,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        if self.searches[0].estimate == 0 {
            self.begin(meter)?;
        }
        let (source, goal) = self.journey.ends_from(side);
        let search = &mut self.searches[side as usize];
        while meter.steps() < pause_at {
            meter
                .spend(SQUARES_IN_A_RUN * (STEPS_FOR_A_NODE + self.blocks.steps_for_a_square()))?;
            for _ in 0..SQUARES_IN_A_RUN {
                if search.stack.is_empty() && !search.raise_the_estimate(&self.blocks) {
                    return Ok(Some(Verdict::Enclosed(source)));
                }
                if search.expand(side, goal, &mut self.blocks, meter)? {
                    let moves = search.estimate;
                    return Ok(Some(
                        self.journey.verdict(moves, || self.trace(side, moves, meter))?,
                    ));
                }
            }
        }
        Ok(None)
    }

    /// The lower bound on the distance that the search from one end has proved.
    pub fn estimate(&self, side: Side) -> i64 {
        self.searches[side as usize].estimate
    }

    fn begin(&mut self, meter: &mut Meter) -> Result<(), Failure> {
        for side in [Side::Start, Side::Target] {
            let (source, _) = self.journey.ends_from(side);
            let index = self.blocks.add_source(side, source, meter)?;
            let search = &mut self.searches[side as usize];
            search.estimate = self.journey.at_least;
            meter.make_room(&mut search.stack, FIRST_NODES)?;
            search.stack.push(Node::new(index, 0, &self.blocks));
        }
        Ok(())
    }

    /// Follows the marks of the side that arrived, from its goal back to its source.
    fn trace(&self, side: Side, moves: i64, meter: &mut Meter) -> Result<Path, Stop> {
        let (source, goal) = self.journey.ends_from(side);
        let squares = [goal].into_iter().chain(self.blocks.way_back(side, source, goal, moves));
        let mut path = Path::of_squares(squares, moves, self.blocks.steps_for_a_square(), meter)?;
        if goal != self.journey.start {
            path.squares.reverse();
        }
        Ok(path)
    }
}

impl OneWay {
    /// Takes the last square of the stack, and makes each of its moves that the estimate allows.
    /// Returns whether one of them landed on the goal.
    #[inline]
    fn expand(
        &mut self,
        side: Side,
        goal: Square,
        blocks: &mut Blocks,
        meter: &mut Meter,
    ) -> Result<bool, Failure> {
        let Some(mut node) = self.stack.pop() else { return Ok(false) };
        let (leaper, own_bits) = (blocks.leaper, cell::bits_of(side));
        let here = blocks.square_at(node.index);
        let offset = here.offset_to(goal);
        let (moves, moves_left) =
            (leaper.moves_toward(offset), self.estimate - i64::from(node.depth));
        let is_deep_inside = blocks.is_deep_inside(node.index);
        let mark = cell::mark(side, i64::from(node.depth) + 1);

        if is_deep_inside {
            // Most squares that were postponed have no new neighbour left.
            node.open_moves &= blocks.moves_to_unmarked(side, node.index, moves);
            if node.open_moves == 0 {
                return Ok(false);
            }
        }
        let mut untried = node.open_moves & leaper.promising_moves(offset, moves_left);
        node.open_moves &= !untried;
        // The best move comes last, so that its square is on top of the stack.
        while let Some(nth) = untried.checked_ilog2() {
            untried ^= 1 << nth;
            let (step, there) = (moves[nth as usize], here.plus(moves[nth as usize]));
            let index = if is_deep_inside {
                node.index.wrapping_add_signed(blocks.stride_of(step))
            } else if blocks.board.extent.contains(there) {
                blocks.index_of(there, meter)?
            } else {
                continue;
            };
            if blocks.cells[index as usize] & own_bits != 0 {
                continue;
            }
            if !leaper.may_arrive(there.offset_to(goal), moves_left - 1) {
                node.open_moves |= 1 << nth;
                continue;
            }
            blocks.cells[index as usize] |= mark;
            if there == goal {
                return Ok(true);
            }
            blocks.room.squares_to_visit.spend(1)?;
            meter.push(&mut self.stack, Node::new(index, node.depth + 1, blocks))?;
        }
        if node.open_moves != 0 {
            meter.push(&mut self.postponed, node)?;
        }
        Ok(false)
    }

    /// Puts the postponed squares back on the stack, and returns whether there are any.
    #[inline(never)]
    fn raise_the_estimate(&mut self, blocks: &Blocks) -> bool {
        self.estimate += blocks.leaper.least_detour;
        std::mem::swap(&mut self.stack, &mut self.postponed);
        // The first dead end is mostly the one that came nearest to the goal.
        self.stack.reverse();
        !self.stack.is_empty()
    }
}

impl Node {
    #[inline]
    fn new(index: CellIndex, depth: u32, blocks: &Blocks) -> Self {
        let missing_moves = u64::BITS as usize - blocks.leaper.moves.len();
        Self { index, depth, open_moves: u64::MAX >> missing_moves }
    }
}

impl Footprint for AStar<'_> {
    fn footprint(&self) -> usize {
        let lists = |search: &OneWay| search.stack.footprint() + search.postponed.footprint();
        self.blocks.footprint() + self.searches.iter().map(lists).sum::<usize>()
    }
}

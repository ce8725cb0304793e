//! The closed parts of a board that earlier journeys have found.
//!
//! A *component* is all the free squares of the request's region that can be reached from one of them.
//! No journey of the request passes from a component to anywhere else.

use crate::engine::board::Board;
use crate::engine::board::region::Region;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::board::tile_map::TileMap;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::methods::flood::Flood;
use crate::engine::solver::Solver;

/// A component goes by the index of its first fragment, plus one. All other squares have 0.
type ComponentId = usize;
const STEPS_FOR_A_FRAGMENT: usize = 2;
/// That is four for each tile of 4096 × 4096. They take about 40 MiB, and further components are left out.
const MOST_FRAGMENTS: usize = 1 << 19;
/// The request's region may be far larger than the journey's, and an end may not be shut in there.
/// So a component is only followed for so many times the steps of the journey that found it.
const EFFORT: usize = 2;

pub struct Components<'a> {
    board: &'a Board,
    region: Region,
    fragments: Vec<Fragment>,
    /// For each tile, the index of its latest fragment, plus one.
    latest: TileMap<usize>,
}

/// The squares that one component has in one tile.
#[derive(Clone, Copy)]
struct Fragment {
    squares: Bits,
    component: ComponentId,
    /// The index of the tile's fragment before this one, plus one.
    earlier: usize,
}

impl<'a> Components<'a> {
    pub fn new(board: &'a Board, region: Region) -> Self {
        Self { board, region, fragments: Vec::new(), latest: TileMap::new(board.extent) }
    }

    /// Whether they show that no path joins two squares.
    #[inline]
    pub fn separate(&self, start: Square, target: Square, meter: &mut Meter) -> Result<bool, Stop> {
        if self.fragments.is_empty() {
            return Ok(false);
        }
        // A journey of at most one move needs no free square.
        if start == target || start.knight_moves().any(|square| square == target) {
            return Ok(false);
        }
        for from in self.doors(start) {
            let component = self.component_of(from, meter)?;
            for to in self.doors(target) {
                if self.component_of(to, meter)? == component {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Adds the components that an `end` leads into, which a journey of so many `steps` found shut in.
    /// A component that doesn't fit the memory is left out.
    pub fn add_around(
        &mut self,
        end: Square,
        steps: usize,
        solver: &mut Solver,
    ) -> Result<(), Stop> {
        let give_up_at = solver.meter.steps() + EFFORT * steps;
        for door in self.doors(end) {
            if self.component_of(door, &mut solver.meter)? == 0 {
                Failure::unless_over_a_limit(self.add(door, give_up_at, solver))?;
            }
        }
        Ok(())
    }

    /// The free squares by which a journey can leave an end, or come to it. An end that is an
    /// obstacle has up to eight, which may lie in different components.
    fn doors(&self, end: Square) -> impl Iterator<Item = Square> + use<'a> {
        let board = self.board;
        let is_free = board.is_free(end);
        let neighbours = end.knight_moves().take_while(move |_| !is_free);
        is_free.then_some(end).into_iter().chain(neighbours.filter(|&at| board.is_free(at)))
    }

    fn component_of(&self, square: Square, meter: &mut Meter) -> Result<ComponentId, Stop> {
        let (pos, bit) = TilePos::of(square);
        let mut next = self.latest.at(pos);
        while let Some(index) = next.checked_sub(1) {
            meter.spend(1)?;
            let fragment = &self.fragments[index];
            if fragment.squares & bit != 0 {
                return Ok(fragment.component);
            }
            next = fragment.earlier;
        }
        Ok(0)
    }

    fn add(&mut self, door: Square, give_up_at: usize, solver: &mut Solver) -> Result<(), Failure> {
        let tiles = solver.tiles_for_a_bfs(self.region);
        let room = MOST_FRAGMENTS - self.fragments.len();
        solver.flood(self.board, self.region, [TilePos::of(door)], None, tiles, |flood, meter| {
            let Flood::Knight(flood) = flood else {
                unreachable!("only a knight's journey finds a component")
            };
            while flood.advance(meter)? {
                if meter.steps() > give_up_at || flood.tiles.len() > room {
                    return Ok(());
                }
            }
            let count = flood.tiles.reached().count();
            if count > room {
                return Ok(());
            }
            // Half a component would give wrong answers, so all of its memory is taken first.
            for (pos, _) in flood.tiles.reached() {
                meter.spend(STEPS_FOR_A_FRAGMENT)?;
                self.latest.entry(pos, meter)?;
            }
            meter.make_room_within(&mut self.fragments, count, MOST_FRAGMENTS)?;

            let component = self.fragments.len() + 1;
            for (pos, squares) in flood.tiles.reached() {
                let latest = self.latest.entry(pos, meter)?;
                self.fragments.push(Fragment { squares, component, earlier: *latest });
                *latest = self.fragments.len();
            }
            Ok(())
        })
    }
}

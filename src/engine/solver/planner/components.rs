//! The connected components that earlier journeys have found.
//!
//! A *component* is all the free squares of the request's region that can be reached from one of them.
//! No journey of the request passes from a component to anywhere else.

use hashbrown::HashMap;

use crate::engine::board::Board;
use crate::engine::board::bits::Bits;
use crate::engine::board::region::Region;
use crate::engine::board::square_set::{FEW_TILES_TO_CLEAR, SquareSet, key_of, size_in_tiles};
use crate::engine::board::tile::{Place, Tiling};
use crate::engine::board::tile_map::TileMap;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::search::bfs::Flood;
use crate::engine::solver::Solver;

/// The index of a component's first fragment, plus one. Squares in no known component have 0.
type ComponentId = usize;
const STEPS_FOR_A_FRAGMENT: usize = 2;
/// The most fragments that are kept: four for each tile of 4096 × 4096, or about 30 MiB.
const MOST_FRAGMENTS: usize = 1 << 18;
/// A component is followed for at most this many times the steps of the journey that found it. The
/// request's region may be far larger than the journey's, and the end may not be enclosed there.
const EFFORT: usize = 3;

pub struct Components<'a> {
    board: &'a Board,
    region: Region,
    fragments: Vec<Fragment>,
    /// For each tile, the index of its latest fragment, plus one.
    latest: TileMap<usize>,
    /// For each end that is an obstacle, where its different components begin and end in `behind_doors`.
    obstacle_ends: HashMap<Square, (usize, usize)>,
    behind_doors: Vec<ComponentId>,
}

/// The squares that one component has in one tile.
#[derive(Clone, Copy)]
struct Fragment {
    squares: Bits,
    component: ComponentId,
    /// The index of the tile's fragment before this one, plus one.
    earlier: usize,
}

/// The components that an end leads into.
enum OfAnEnd {
    Free(ComponentId),
    /// Where they begin and end in `behind_doors`.
    Obstacle(usize, usize),
}

impl<'a> Components<'a> {
    pub fn new(board: &'a Board, region: Region) -> Self {
        let (fragments, obstacle_ends, behind_doors) = Default::default();
        let latest = TileMap::new(size_in_tiles(board.extent), FEW_TILES_TO_CLEAR);
        Self { board, region, fragments, latest, obstacle_ends, behind_doors }
    }

    /// Whether the known components prove that two squares are disconnected.
    #[inline]
    pub fn separate(
        &mut self,
        start: Square,
        target: Square,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if self.fragments.is_empty() {
            return Ok(false);
        }
        // A journey of at most one move needs no free square.
        let is_a_move =
            self.board.piece.moves().all.binary_search(&start.offset_to(target)).is_ok();
        if start == target || is_a_move {
            return Ok(false);
        }
        let (of_start, of_target) = (self.look_up(start, meter)?, self.look_up(target, meter)?);
        let [of_start, of_target] = [&of_start, &of_target].map(|found| match found {
            OfAnEnd::Free(component) => std::slice::from_ref(component),
            OfAnEnd::Obstacle(first, end) => &self.behind_doors[*first..*end],
        });
        meter.spend(of_start.len())?;
        Ok(!of_start.iter().any(|component| of_target.contains(component)))
    }

    /// The components of an end. Those of an obstacle are found only once.
    #[inline]
    fn look_up(&mut self, end: Square, meter: &mut Meter) -> Result<OfAnEnd, Stop> {
        if self.board.is_free(end) {
            return self.component_of(end, meter).map(OfAnEnd::Free);
        }
        meter.spend(1)?;
        if let Some(&(first, last)) = self.obstacle_ends.get(&end) {
            return Ok(OfAnEnd::Obstacle(first, last));
        }
        let first = self.behind_doors.len();
        meter.spend(self.board.piece.moves().all.len())?;
        for door in self.doors(end) {
            let component = self.component_of(door, meter)?;
            if !self.behind_doors[first..].contains(&component) {
                meter.push(&mut self.behind_doors, component)?;
            }
        }
        meter.reserve_in_table(&mut self.obstacle_ends, 1)?;
        self.obstacle_ends.insert(end, (first, self.behind_doors.len()));
        Ok(OfAnEnd::Obstacle(first, self.behind_doors.len()))
    }

    /// Adds the components that an `end` leads into, after a journey of `steps` found it enclosed.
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
    /// obstacle has one for each move, and they may lie in different components.
    fn doors(&self, end: Square) -> impl Iterator<Item = Square> + use<'a> {
        let board = self.board;
        let is_free = board.is_free(end);
        let neighbours = end.moved_by(&board.piece.moves().all).take_while(move |_| !is_free);
        is_free.then_some(end).into_iter().chain(neighbours.filter(|&at| board.is_free(at)))
    }

    fn component_of(&self, square: Square, meter: &mut Meter) -> Result<ComponentId, Stop> {
        let place = Place::of(square, Tiling::Even);
        let mut next = self.latest.get(key_of(place.pos)).map_or(0, |&latest| latest);
        meter.spend(1)?;
        while let Some(index) = next.checked_sub(1) {
            meter.spend(1)?;
            let fragment = &self.fragments[index];
            if place.is_in(&fragment.squares) {
                return Ok(fragment.component);
            }
            next = fragment.earlier;
        }
        Ok(0)
    }

    /// Floods from a free square, and keeps what it reaches if that is a whole component.
    fn add(&mut self, door: Square, give_up_at: usize, solver: &mut Solver) -> Result<(), Failure> {
        let spare_fragments = MOST_FRAGMENTS - self.fragments.len();
        let flood = Flood::new(solver.tiles_in(self.board, self.region));
        let component = solver.flood(flood, &[door], |flood, meter| {
            // A square is in two tiles, and in one fragment.
            while meter.steps() <= give_up_at && flood.tiles_loaded() <= 2 * spare_fragments {
                if !flood.advance(meter)? {
                    return Ok(meter.scope(|meter| self.squares_of(flood, meter).map(Some))?);
                }
            }
            Ok(None)
        })?;
        let Some(squares) = component else { return Ok(()) };
        let fits = squares.tiles_in_use() <= spare_fragments;
        let outcome = if fits { self.keep(&squares, &mut solver.meter) } else { Ok(()) };
        solver.meter.free(squares);
        Ok(outcome?)
    }

    fn squares_of(&self, flood: &Flood, meter: &mut Meter) -> Result<SquareSet, Stop> {
        let mut squares = SquareSet::new(self.board.extent);
        for (pos, bits) in flood.reached() {
            meter.spend(STEPS_FOR_A_FRAGMENT)?;
            squares.insert_tile(pos, bits, meter)?;
        }
        Ok(squares)
    }

    fn keep(&mut self, squares: &SquareSet, meter: &mut Meter) -> Result<(), Stop> {
        // Half a component would give wrong answers, so all of its memory is taken first.
        for (pos, _) in squares.tiles() {
            meter.spend(STEPS_FOR_A_FRAGMENT)?;
            self.latest.update(key_of(pos), meter, |_| {})?;
        }
        meter.reserve_within(&mut self.fragments, squares.tiles_in_use(), MOST_FRAGMENTS)?;

        // Some of their doors may lead into the new component.
        meter.free(std::mem::take(&mut self.obstacle_ends));
        self.behind_doors.clear();

        let component = self.fragments.len() + 1;
        for (pos, squares) in squares.tiles() {
            let latest = self.latest.get_mut(key_of(pos)).expect("its entry was made above");
            self.fragments.push(Fragment { squares, component, earlier: *latest });
            *latest = self.fragments.len();
        }
        Ok(())
    }
}

//! The squares at one distance from the target, which a small flood has found.
//!
//! The lower bound knows nothing of obstacles beside the target, so a search would try a whole area
//! before it gave up on them. Every path passes through the perimeter, and the flood has already
//! passed those obstacles. So the bound by way of the perimeter is sharper.

use super::Task;
use crate::engine::allowance::Allowance;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Leaper;
use crate::engine::search::bfs::{Flood, SpareTiles, Tiles};

const FIRST_RADIUS: i64 = 3;
/// A perimeter with more squares than this isn't widened, since a test may look at each.
const MOST_SQUARES: usize = 1024;
const STEPS_FOR_A_SQUARE: usize = 6;

/// At first, the perimeter is the target itself.
#[derive(Default)]
pub struct Perimeter<'a> {
    flood: Option<Box<Flood<'a>>>,
    pub radius: i64,
    /// Its squares, each with a lower bound on the paths through it. The least bound is first.
    squares: Vec<(i64, Square)>,
}

impl<'a> Perimeter<'a> {
    /// Whether it can grow, while it stays nearer to the target than a start at this distance.
    pub fn can_widen(&self, distance: i64) -> bool {
        self.radius + 1 < distance && self.squares.len() <= MOST_SQUARES
    }

    /// Doubles its radius, and returns the new lower bound. `None` if the target is enclosed.
    pub fn widen(
        &mut self,
        task: &Task<'a>,
        at_least: i64,
        meter: &mut Meter,
    ) -> Result<Option<i64>, Failure> {
        let Task { board, leaper, journey, limit, .. } = *task;
        let flood = match &mut self.flood {
            Some(flood) => flood,
            none => {
                let region = Region::whole(board.extent);
                let tiles = Tiles::new(board, region, Allowance::of_tiles(region.area, limit));
                let flood = none.insert(meter.boxed(Flood::with_paths_to(journey.target, tiles))?);
                flood.start(&[journey.target], &mut SpareTiles::new(), meter)?;
                flood
            }
        };
        let radius = FIRST_RADIUS.max(2 * self.radius).min(at_least - 1);
        while flood.depth() < radius && flood.layer_size() <= MOST_SQUARES {
            if !flood.advance(meter)? {
                return Ok(None);
            }
        }
        self.radius = flood.depth();
        self.squares.clear();
        for square in flood.squares() {
            meter.spend(STEPS_FOR_A_SQUARE)?;
            let bound = leaper.lower_bound(journey.start.offset_to(square)) + self.radius;
            meter.push(&mut self.squares, (bound, square))?;
        }
        self.squares.sort_unstable();
        Ok(Some(self.squares[0].0))
    }

    /// Whether a path of `length` may pass a square, from which `moves_left` remain. It adds its
    /// looks to `steps`.
    #[inline]
    pub fn allows(
        &self,
        leaper: &Leaper,
        square: Square,
        (length, moves_left): (i64, i64),
        steps: &mut usize,
    ) -> bool {
        let mut near_enough = self.squares.iter().take_while(|&&(bound, _)| bound <= length);
        self.radius == 0
            || near_enough.any(|&(_, goal)| {
                *steps += 1;
                leaper.may_arrive(square.offset_to(goal), moves_left - self.radius)
            })
    }

    /// Adds the way to the target to a path that ends on the perimeter.
    pub fn complete(&self, squares: &mut Vec<Square>, meter: &mut Meter) -> Result<(), Stop> {
        if let (Some(flood), Some(&last)) = (&self.flood, squares.last()) {
            let rest = flood.path(last, meter)?;
            meter.reserve(squares, rest.moves())?;
            squares.extend(&rest.squares[1..]);
            meter.free(rest);
        }
        Ok(())
    }
}

impl Footprint for Perimeter<'_> {
    fn footprint(&self) -> usize {
        self.flood.footprint() + self.squares.footprint()
    }
}

//! The questions that one flood answers: a map and a reach.

use super::Solver;
use crate::engine::allowance::Allowance;
use crate::engine::answers::map::DistanceMap;
use crate::engine::answers::reach::Reaches;
use crate::engine::board::Board;
use crate::engine::board::band::Rectangle;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;
use crate::engine::search::bfs::{Flood, Tiles};

/// A reach may load one tile for this many squares of its limit. A knight on a strip needs half of those.
const SQUARES_FOR_A_TILE: usize = 2;
/// However low the limits are, it may load this many, so that a small reach meets its own limit first.
const LEAST_TILES: usize = 1024;

impl Solver<'_> {
    /// The distance from the nearest of the `starts` to every square.
    pub fn map(&mut self, board: &Board, starts: &[Square]) -> Result<DistanceMap, Failure> {
        let cols = DistanceMap::admit(board.extent, self.limits.map_squares)?;
        self.pieces.prepare(&board.piece, &mut self.meter)?;
        self.flood_a_region(board, Region::whole(board.extent), starts, |flood, meter| {
            let area = board.extent.area();
            // Filling in a square takes about a step.
            meter.foresee(area)?;
            let mut map = DistanceMap { cols, entries: meter.vec(0, area)?, layers: 0 };
            loop {
                map.layers += 1;
                for (pos, squares) in flood.layer() {
                    meter.spend(map.fill(pos, squares))?;
                }
                if !flood.advance(meter)? {
                    return Ok(map);
                }
            }
        })
    }

    /// The squares within `max_moves` of each start.
    pub fn reach(
        &mut self,
        board: &Board,
        starts: &[Square],
        max_moves: u64,
    ) -> Result<Reaches, Failure> {
        let limit = self.limits.map_squares;
        let mut squares = Allowance::new(limit, Failure::MapTooLarge(limit));
        let mut reaches = Reaches::default();
        self.pieces.prepare(&board.piece, &mut self.meter)?;
        // Each layer has a square, so there are no more of them than the limit.
        let layers = max_moves.min(limit as u64).cast_signed();
        let furthest = layers * board.piece.moves().longest_leap;
        for &start in starts {
            let region = Region::of(board.extent, Rectangle::of_square(start).widened(furthest));
            self.flood_a_region(board, region, &[start], |flood, meter| {
                for moves in 0..=max_moves {
                    let count = flood.layer_size();
                    squares.spend(count)?;
                    reaches.add_layer(count, limit, meter, |list| {
                        flood.squares().for_each(|square| list.push(square));
                    })?;
                    if moves == max_moves || !flood.advance(meter)? {
                        break;
                    }
                }
                Ok(reaches.end_a_start(meter)?)
            })?;
        }
        Ok(reaches)
    }

    /// Runs `work` on a flood that lands on occupied squares too.
    fn flood_a_region<T>(
        &mut self,
        board: &Board,
        region: Region,
        sources: &[Square],
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Limits { search_squares, map_squares, .. } = self.limits;
        let for_a_search = Allowance::of_tiles(region.area, search_squares.max(map_squares));
        let most_tiles =
            for_a_search.remaining().max(map_squares / SQUARES_FOR_A_TILE).max(LEAST_TILES);
        let allowance = Allowance::new(most_tiles, Failure::SearchTooLarge(search_squares));
        let tiles = Tiles::new(board, region, allowance).with_goals(&board.occupied);
        self.flood(Flood::new(tiles), sources, work)
    }

    /// The tiles for a flood in a region, within the limit on a search.
    pub(super) fn tiles_in<'a>(&self, board: &'a Board, region: Region) -> Tiles<'a> {
        Tiles::new(board, region, Allowance::of_tiles(region.area, self.limits.search_squares))
    }

    /// Starts a flood, runs `work` on it, and frees it.
    pub(super) fn flood<T>(
        &mut self,
        mut flood: Flood,
        sources: &[Square],
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Self { meter, spare_tiles, .. } = self;
        let outcome =
            flood.start(sources, spare_tiles, meter).and_then(|()| work(&mut flood, meter));
        flood.recycle(spare_tiles);
        meter.free(flood);
        outcome
    }
}

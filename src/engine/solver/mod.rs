//! The questions that one request can ask, and their limits.
//!
//! [`journey`] picks the method for one journey, and [`portfolio`] lets several compete for it. The
//! [`planner`] shares work among many journeys on one board.

mod journey;
pub mod planner;
mod portfolio;

use super::allowance::Allowance;
use super::answers::map::DistanceMap;
use super::answers::path::Path;
use super::answers::reach::Reaches;
use super::board::Board;
use super::board::obstacle_index::ObstacleIndex;
use super::board::region::Region;
use super::board::tile::{self, Bits, TilePos};
use super::board::tile_map::TileMap;
use super::error::{Failure, SEARCH_FACTOR};
use super::geometry::Square;
use super::methods::bit_bfs::flood::KnightFlood;
use super::methods::bit_bfs::loaded::{LoadedTiles, Tile};
use super::methods::flood::Flood;
use super::methods::journey::Verdict;
use super::methods::leaper::flood::LeaperFlood;
use super::methods::leaper::{Blocks, Room};
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;

/// Every square that is given to it must be on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    pub limits: Limits,
    /// The moves that the reply may still list.
    path_moves: Allowance,
    /// The room that one BFS leaves for the next. Fresh pages would double a batch's time.
    scratch: Vec<Tile>,
    /// For each flood of the planner, whether it stayed within the limits.
    #[cfg(test)]
    pub floods: Vec<bool>,
}

impl<'a> Solver<'a> {
    pub fn new(limits: &Limits, meter: Meter<'a>) -> Self {
        let limit = limits.path_moves;
        let path_moves = Allowance::new(limit.maximum, Failure::PathTooLong(limit));
        Self {
            meter,
            limits: *limits,
            path_moves,
            scratch: Vec::new(),
            #[cfg(test)]
            floods: Vec::new(),
        }
    }

    /// Frees what the searches shared, and hands the meter on.
    pub fn finish(mut self) -> Meter<'a> {
        self.meter.free(self.scratch);
        self.meter
    }

    #[inline]
    pub fn distance(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Option<u64>, Failure> {
        Ok(self.find(&mut ObstacleIndex::new(board), start, target, None)?.moves())
    }

    pub fn path(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Option<Path>, Failure> {
        Ok(self.find_path(board, start, target)?.path())
    }

    /// The distance from the nearest of the `starts` to every square.
    pub fn map(&mut self, board: &Board, starts: &[Square]) -> Result<DistanceMap, Failure> {
        let cols = DistanceMap::admit(board.extent, self.limits.map_squares)?;
        let mut sources = TileMap::new(board.extent);
        for &start in starts {
            self.meter.spend(1)?;
            sources.insert(start, &mut self.meter)?;
        }
        let map = self.flood(
            board,
            Region::whole(board.extent),
            sources.iter(),
            Some(&board.occupied),
            Allowance::unlimited(),
            |flood, meter| DistanceMap::fill(flood, board.extent.area(), cols, meter),
        );
        self.meter.free(sources);
        map
    }

    pub fn reach(
        &mut self,
        board: &Board,
        starts: &[Square],
        max_moves: u64,
    ) -> Result<Reaches, Failure> {
        let limit = self.limits.map_squares;
        let mut squares = Allowance::new(limit.maximum, Failure::MapTooLarge(limit));
        let mut reaches = Reaches::default();
        for &start in starts {
            // The limit on the squares bounds the tiles too.
            let tiles = Allowance::unlimited();
            let goals = Some(&board.occupied);
            self.flood(
                board,
                Region::whole(board.extent),
                [TilePos::of(start)],
                goals,
                tiles,
                |flood, meter| reaches.add(flood, max_moves, &mut squares, meter),
            )?;
        }
        Ok(reaches)
    }

    /// Each path has an obstacle index of its own. A k-d tree could change which method wins, and a journey
    /// should get the same path in a batch as on its own.
    fn find_path(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Verdict, Failure> {
        let list_up_to = self.path_moves.remaining().try_into().ok();
        let verdict = self.find(&mut ObstacleIndex::new(board), start, target, list_up_to)?;
        match &verdict {
            Verdict::Moves(_) => return Err(self.path_moves.error()),
            Verdict::Listed(path) => self.path_moves.spend(path.moves())?,
            Verdict::NoPath | Verdict::Enclosed(_) => {}
        }
        Ok(verdict)
    }

    /// Runs `work` on a flood, and frees that afterwards. The `region` and the `tiles` that it may load
    /// are for the knight.
    fn flood<T>(
        &mut self,
        board: &Board,
        region: Region,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        goals: Option<&TileMap<Bits>>,
        tiles: Allowance,
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let meter = &mut self.meter;
        let mut flood = if let Some(leaper) = &board.leaper {
            // A map that is admitted must be searched whole.
            let Limits { search_squares, map_squares, .. } = self.limits;
            let room =
                Room::on(board, search_squares.maximum.max(map_squares.maximum), search_squares);
            Flood::Leaper(LeaperFlood::new(leaper, Blocks::new(board, goals, room, meter)?))
        } else {
            let tiles = LoadedTiles::new(board, region, goals, &mut self.scratch, tiles, meter)?;
            Flood::Knight(KnightFlood::new(tiles))
        };
        let outcome = flood.start(sources, meter).and_then(|()| work(&mut flood, meter));
        meter.free(flood);
        outcome
    }

    /// The squares that one method may cover for one journey.
    fn squares_for_a_method(&self) -> Allowance {
        let limit = self.limits.search_squares;
        let squares = limit.maximum.saturating_mul(SEARCH_FACTOR);
        Allowance::new(squares, Failure::SearchTooLarge(limit))
    }

    /// The same for a BFS, which counts tiles.
    fn tiles_for_a_bfs(&self, region: Region) -> Allowance {
        // A box within the limit is searched whole, even a strip whose tiles are mostly off it.
        if region.area_of_the_box <= self.limits.search_squares.maximum {
            return Allowance::unlimited();
        }
        let squares = self.squares_for_a_method();
        Allowance::new(squares.remaining().div_ceil(tile::SQUARES), squares.error())
    }
}

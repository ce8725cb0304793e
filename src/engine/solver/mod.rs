//! The questions that one request can ask, and their limits.
//!
//! [`journey`] picks the method for one journey, and [`portfolio`] lets several compete for it. The
//! [`planner`] shares work among many journeys on one board. [`floods`] answers maps and reaches.

mod floods;
mod journey;
mod leaper;
mod leaper_lead;
mod leaper_portfolio;
pub mod planner;
mod portfolio;

use super::allowance::{Allowance, SEARCH_FACTOR};
use super::answers::path::Path;
use super::board::Board;
use super::board::obstacle_index::ObstacleIndex;
use super::board::region::Region;
use super::board::tile;
use super::error::Failure;
use super::geometry::Square;
use super::limits::Limits;
use super::meter::Meter;
use super::methods::bit_bfs::loaded::Tile;
use super::methods::journey::Verdict;
use super::piece::Leaper;

/// The state of one request: its meter, its limits, and memory that its searches share. Every
/// square that is given to it must be on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    pub limits: Limits,
    /// The moves that the reply may still list.
    path_moves: Allowance,
    /// The room that one BFS leaves for the next. Fresh pages would double a batch's time.
    scratch: Vec<Tile>,
    /// The latest piece with long leaps whose tables were worth building.
    leaper_with_tables: Option<Leaper>,
    /// For each flood of the planner, whether it stayed within the limits.
    #[cfg(test)]
    pub floods: Vec<bool>,
}

impl<'a> Solver<'a> {
    pub fn new(limits: &Limits, meter: Meter<'a>) -> Self {
        let limit = limits.path_moves;
        let path_moves = Allowance::new(limit, Failure::PathTooLong(limit));
        Self {
            meter,
            limits: *limits,
            path_moves,
            scratch: Vec::new(),
            leaper_with_tables: None,
            #[cfg(test)]
            floods: Vec::new(),
        }
    }

    /// Frees what the searches shared, and hands the meter on.
    pub fn finish(mut self) -> Meter<'a> {
        self.meter.free(self.scratch);
        self.meter.free(self.leaper_with_tables);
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
        let verdict = self.find_path(board, start, target, self.path_moves.remaining())?;
        self.admit_to_the_reply(verdict)
    }

    /// Finds a path, which is listed if it has at most `most_moves`.
    fn find_path(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
        most_moves: usize,
    ) -> Result<Verdict, Failure> {
        self.find(&mut ObstacleIndex::new(board), start, target, most_moves.try_into().ok())
    }

    /// The path of a verdict, whose moves are counted against the limit of the reply.
    fn admit_to_the_reply(&mut self, verdict: Verdict) -> Result<Option<Path>, Failure> {
        match &verdict {
            Verdict::Moves(_) => return Err(self.path_moves.error()),
            Verdict::Listed(path) => self.path_moves.spend(path.moves())?,
            Verdict::NoPath | Verdict::Enclosed(_) => {}
        }
        Ok(verdict.path())
    }

    /// The squares that one method may cover for one journey.
    fn squares_for_a_method(&self) -> Allowance {
        let limit = self.limits.search_squares;
        let squares = limit.saturating_mul(SEARCH_FACTOR);
        Allowance::new(squares, Failure::SearchTooLarge(limit))
    }

    /// The tiles that the knight's BFS may load for one journey.
    fn tiles_for_a_bfs(&self, region: Region) -> Allowance {
        // A box within the limit is searched whole, even a strip whose tiles are mostly off it.
        if region.area_of_the_box <= self.limits.search_squares {
            return Allowance::unlimited();
        }
        let squares = self.squares_for_a_method();
        Allowance::new(squares.remaining().div_ceil(tile::SQUARES), squares.error())
    }
}

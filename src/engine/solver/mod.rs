//! The questions that one request can ask, and their limits.
//!
//! The [`planner`] shares work among many journeys on one board. [`floods`] answers maps and reaches.

mod count;
mod floods;
pub mod planner;

use super::allowance::Allowance;
use super::answers::path::Path;
use super::board::Board;
use super::board::obstacle_index::ObstacleIndex;
use super::error::Failure;
use super::geometry::Square;
use super::limits::Limits;
use super::meter::{Meter, Stop};
use super::piece::{Piece, Pieces};
use super::search::bfs::SpareTiles;
use super::search::journey::Verdict;
use super::search::method::Workspace;
use super::{knight, leaper};

/// The state of one request: its meter, its limits, and memory that its searches share. Every
/// square that is given to it must be on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    pub limits: Limits,
    /// The moves that the reply may still list.
    path_moves: Allowance,
    spare_tiles: SpareTiles,
    pieces: Pieces,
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
            spare_tiles: SpareTiles::new(),
            pieces: Pieces::default(),
            #[cfg(test)]
            floods: Vec::new(),
        }
    }

    /// Frees what the searches shared, and hands the meter on.
    pub fn finish(mut self) -> Meter<'a> {
        self.meter.free(self.spare_tiles);
        self.meter.free(self.pieces);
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
        self.take_path(verdict)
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
    fn take_path(&mut self, verdict: Verdict) -> Result<Option<Path>, Failure> {
        match &verdict {
            Verdict::Moves(_) => return Err(self.path_moves.error()),
            Verdict::Listed(path) => self.path_moves.spend(path.moves())?,
            Verdict::NoPath | Verdict::Enclosed(_) => {}
        }
        Ok(verdict.path())
    }

    /// Answers one journey, by the methods of the board's piece.
    #[inline]
    fn find(
        &mut self,
        obstacles: &mut ObstacleIndex,
        start: Square,
        target: Square,
        list_up_to: Option<i64>,
    ) -> Result<Verdict, Failure> {
        let Self { meter, limits, spare_tiles, pieces, .. } = self;
        let board = obstacles.board;
        debug_assert!(board.extent.contains(start) && board.extent.contains(target));
        if start == target || !board.can_land_on(target) {
            return Ok(without_a_move([start, target], list_up_to.is_some(), meter)?);
        }
        // A k-d tree that doesn't fit the memory budget is simply done without.
        if obstacles.should_build_tree() && obstacles.build_tree(meter) == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted.into());
        }
        let work = &mut Workspace { obstacles, spare_tiles, meter, limit: limits.search_squares };
        match &board.piece {
            Piece::Knight => knight::find([start, target], list_up_to, work),
            Piece::Leaper(lazy) => {
                pieces.prepare(&board.piece, work.meter)?;
                leaper::find(lazy.prepared(), [start, target], list_up_to, pieces, work)
            }
        }
    }
}

/// The verdict of a journey that is already at its target, or can't land there.
fn without_a_move(
    [start, target]: [Square; 2],
    lists: bool,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    meter.spend(1)?;
    Ok(match (start == target, lists) {
        (false, _) => Verdict::NoPath,
        (true, false) => Verdict::Moves(0),
        (true, true) => {
            Verdict::Listed(Path { squares: meter.vec(start, 1)?, first_moves: Vec::new() })
        }
    })
}

//! The choice of a method for one journey, from the cheapest to the costliest.

use super::Solver;
use super::portfolio::Portfolio;
use crate::engine::answers::path::Path;
use crate::engine::board::chessboard;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::{KNIGHT_MOVES, Square};
use crate::engine::meter::Stop;
use crate::engine::methods::bit_bfs::bidirectional::BidirectionalBfs;
use crate::engine::methods::bit_bfs::loaded::LoadedTiles;
use crate::engine::methods::corridor::CorridorSearch;
use crate::engine::methods::dash::Dash;
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::methods::{line_of_sight, open};
use crate::engine::piece::Piece;

/// The longest dash that takes no turns. It is over before the others could be set up.
const SHORT_DASH: i64 = 256;

impl Solver<'_> {
    /// Tries the methods that need no search, and then the others.
    #[inline]
    pub(super) fn find(
        &mut self,
        obstacles: &mut ObstacleIndex,
        start: Square,
        target: Square,
        list_up_to: Option<i64>,
    ) -> Result<Verdict, Failure> {
        let board = obstacles.board;
        let extent = board.extent;
        debug_assert!(extent.contains(start) && extent.contains(target));
        self.meter.spend(open::steps(extent))?;
        if start != target && !board.can_land_on(target) {
            return Ok(Verdict::NoPath);
        }
        if let Piece::Leaper(leaper) = &board.piece {
            return self.find_for_a_leaper(board, leaper, (start, target), list_up_to);
        }
        if let Some(chessboard) = board.chessboard
            && list_up_to.is_none()
            && !board.is_open()
        {
            self.meter.spend(chessboard::STEPS)?;
            return Ok(chessboard.distance(start, target).map_or(Verdict::NoPath, Verdict::Moves));
        }

        let Some(at_least) = open::distance(extent, start, target) else {
            return Ok(Verdict::NoPath);
        };
        let journey = Journey { start, target, at_least, list_up_to };
        let can_be_obstructed = at_least > 1 && !board.is_open();
        if can_be_obstructed {
            return self.search(obstacles, journey);
        }
        Ok(journey.verdict(at_least, || {
            let is_at = |square, moves| open::is_at(extent, square, moves, target);
            Path::descend(
                start,
                at_least,
                &KNIGHT_MOVES,
                open::steps_for_a_move(extent),
                &mut self.meter,
                is_at,
            )
        })?)
    }

    fn search(
        &mut self,
        obstacles: &mut ObstacleIndex,
        journey: Journey,
    ) -> Result<Verdict, Failure> {
        if let Some(moves) = self.try_the_line_of_sight(obstacles, journey)? {
            return Ok(Verdict::Moves(moves));
        }
        let mut dash = Dash::new(journey, self.squares_for_a_method());
        if journey.at_least <= SHORT_DASH {
            let before = self.meter.steps();
            let moves = dash.finish(obstacles.board, &mut self.meter)?;
            obstacles.note_a_dash(self.meter.steps() - before);
            if let Some(moves) = moves {
                return Ok(Verdict::Moves(moves));
            }
        }

        let extent = obstacles.board.extent;
        let corridor = CorridorSearch::new(extent, journey, self.squares_for_a_method());
        let mut portfolio = Portfolio::new(journey, dash, corridor);
        let verdict = match self.play_with_a_bfs(&mut portfolio, obstacles, journey) {
            Err(bfs_error) if !bfs_error.is_interruption() => {
                self.meter.free(std::mem::take(&mut self.scratch));
                // If the others fail too, the BFS's error names the limit.
                let verdict = portfolio.play_without_a_bfs(obstacles, &mut self.meter)?;
                verdict.ok_or(bfs_error)
            }
            outcome => outcome,
        };
        self.meter.free(portfolio);
        verdict
    }

    /// The distance by a line of sight, if that is cheaper than a dash. It can't list a path.
    #[inline]
    fn try_the_line_of_sight(
        &mut self,
        obstacles: &mut ObstacleIndex,
        journey: Journey,
    ) -> Result<Option<i64>, Stop> {
        if journey.list_up_to.is_some() {
            return Ok(None);
        }
        let meter = &mut self.meter;
        // A k-d tree that doesn't fit the memory budget is simply done without.
        if obstacles.has_earned_a_tree() && obstacles.build_tree(meter) == Err(Stop::Interrupted) {
            return Err(Stop::Interrupted);
        }
        if obstacles.estimated_steps() > Dash::estimated_steps(journey) {
            return Ok(None);
        }
        line_of_sight::distance(obstacles, journey, meter)
    }

    fn play_with_a_bfs(
        &mut self,
        portfolio: &mut Portfolio,
        obstacles: &mut ObstacleIndex,
        journey: Journey,
    ) -> Result<Verdict, Failure> {
        let region = Region::around(obstacles.board, [journey.start, journey.target]);
        let allowance = self.tiles_for_a_bfs(region);
        let meter = &mut self.meter;
        let tiles =
            LoadedTiles::new(obstacles.board, region, None, &mut self.scratch, allowance, meter)?;
        let mut bfs = BidirectionalBfs::new(tiles, journey);
        let verdict = portfolio.play(&mut bfs, obstacles, meter);
        meter.free(bfs);
        verdict
    }
}

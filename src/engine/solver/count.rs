//! Finds the depths on which the shortest paths of a journey are counted.

use super::Solver;
use crate::engine::answers::count::count_paths;
use crate::engine::board::Board;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::knight::open;
use crate::engine::piece::Piece;
use crate::engine::search::bfs::BidirectionalBfs;
use crate::engine::search::journey::Journey;
use crate::engine::search::method::{Method, Turn, Workspace};

impl Solver<'_> {
    /// How many shortest paths a journey of this `distance` has, or `up_to` if it has more.
    pub fn count(
        &mut self,
        board: &Board,
        ends @ [start, target]: [Square; 2],
        distance: Option<u64>,
        up_to: u64,
    ) -> Result<u64, Failure> {
        let Some(distance) = distance.map(u64::cast_signed) else { return Ok(0) };
        if distance <= 1 || up_to <= 1 {
            return Ok(up_to.min(1));
        }
        let Self { meter, spare_tiles, limits, .. } = self;
        let (moves, limit) = (board.piece.moves(), limits.search_squares);
        let journey = Journey::new(ends, distance, Some(distance));
        if journey.least_steps() > limit {
            return Err(Failure::SearchTooLarge(limit));
        }
        if matches!(board.piece, Piece::Knight) && board.is_open() && !open::is_strip(board.extent)
        {
            let is_at = |square, moves| open::is_at(board.extent, square, moves, target);
            return Ok(count_paths(start, distance, up_to, moves, meter, is_at)?);
        }

        // A smaller region would hold some shortest path, but not all of them.
        let mut bfs = BidirectionalBfs::new(board, Region::whole(board.extent), journey, limit);
        let obstacles = &mut ObstacleIndex::new(board);
        let work = &mut Workspace { obstacles, spare_tiles, meter, limit };
        let count = bfs.run(usize::MAX, work).and_then(|turn| {
            let Turn::Answered(verdict) = turn else { return Err(Failure::SearchTooLarge(limit)) };
            work.meter.free(verdict);
            let is_at = |square, moves| bfs.is_at(square, moves);
            Ok(count_paths(start, distance, up_to, moves, work.meter, is_at)?)
        });
        bfs.recycle(spare_tiles);
        meter.free(bfs);
        count
    }
}

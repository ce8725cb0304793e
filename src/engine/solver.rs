//! Answers the questions of one request: picks a method for each, and holds them to the limits.

use super::board::Board;
use super::error::{ErrorKind, SEARCHES_IN_ALL, Unfinished};
use super::geometry::Square;
use super::journey::{Found, Journey};
use super::limits::Limits;
use super::map::DistanceMap;
use super::open;
use super::path::Path;
use super::tiles::loaded::{LoadedTiles, Tile};
use super::tiles::{search, tile};
use crate::meter::Meter;

/// Every square given to it is on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    limits: Limits,
    tiles_left: usize,
    moves_left: usize,
    /// The room that one search leaves for the next. Fresh pages would double a batch's time.
    scratch: Vec<Tile>,
}

impl<'a> Solver<'a> {
    pub fn new(limits: Limits, meter: Meter<'a>) -> Self {
        let tiles_left = limits.search_squares.div_ceil(tile::SQUARES) * SEARCHES_IN_ALL;
        Self { meter, limits, tiles_left, moves_left: limits.path_moves, scratch: Vec::new() }
    }

    pub fn distance(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Option<u64>, ErrorKind> {
        Ok(self.find(board, start, target, None)?.map(|found| found.moves.cast_unsigned()))
    }

    pub fn path(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
    ) -> Result<Option<Path>, ErrorKind> {
        let list_up_to = self.moves_left.try_into().ok();
        let Some(found) = self.find(board, start, target, list_up_to)? else { return Ok(None) };
        let path = found.path.ok_or(ErrorKind::PathTooLong(self.limits.path_moves))?;
        self.moves_left -= path.squares.len() - 1;
        Ok(Some(path))
    }

    pub fn map(&mut self, board: &Board, start: Square) -> Result<DistanceMap, ErrorKind> {
        let cols = self.limits.admit_map(board.extent)?;
        self.with_tiles(board, usize::MAX, |tiles, meter| {
            DistanceMap::flood(tiles, cols, start, meter)
        })
        .map_err(|unfinished| unfinished.or(ErrorKind::MapTooLarge(self.limits.map_squares)))
    }

    /// The one place that picks a method.
    fn find(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
        list_up_to: Option<i64>,
    ) -> Result<Option<Found>, ErrorKind> {
        let Some(at_least) = open::distance(board.extent, start, target) else { return Ok(None) };
        let journey = Journey { start, target, at_least, list_up_to };
        if at_least == 0 || board.is_open() {
            let is_at = |square, left| {
                board.extent.contains(square)
                    && open::distance(board.extent, square, target) == Some(left)
            };
            return Ok(journey
                .found(at_least, || Path::descend(start, at_least, &mut self.meter, is_at))?);
        }
        if !board.can_land_on(target) {
            return Ok(None);
        }
        // A board within the limit is searched whole, even a strip whose tiles are mostly off it.
        let max = self.limits.search_squares;
        let one_search =
            if board.extent.area() <= max { usize::MAX } else { max.div_ceil(tile::SQUARES) };
        let (allowance, limit) = if one_search <= self.tiles_left {
            (one_search, ErrorKind::SearchTooLarge(max))
        } else {
            (self.tiles_left, ErrorKind::TooManySearches(max))
        };
        self.with_tiles(board, allowance, |tiles, meter| search::find(tiles, journey, meter))
            .map_err(|unfinished| unfinished.or(limit))
    }

    /// Runs a search on at most `allowance` tiles, and pays for those that it loaded.
    fn with_tiles<T>(
        &mut self,
        board: &Board,
        allowance: usize,
        search: impl FnOnce(&mut LoadedTiles, &mut Meter) -> Result<T, Unfinished>,
    ) -> Result<T, Unfinished> {
        let mut tiles = LoadedTiles::new(board, &mut self.scratch, allowance, &mut self.meter)?;
        let answer = search(&mut tiles, &mut self.meter)?;
        self.tiles_left = self.tiles_left.saturating_sub(tiles.len());
        Ok(answer)
    }
}

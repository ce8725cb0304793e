//! Answers the questions of one request: picks a method for each, and holds them to the limits.

use super::board::Board;
use super::board::geometry::Square;
use super::board::tile::{self, Bits};
use super::board::tile_map::TileMap;
use super::error::{ErrorKind, SEARCHES_IN_ALL, Unfinished};
use super::limits::{Allowance, Limits};
use super::methods::journey::{Found, Journey};
use super::methods::wave::loaded::{LoadedTiles, Tile};
use super::methods::wave::search;
use super::methods::{corridor, dash, open};
use super::questions::map::DistanceMap;
use super::questions::path::Path;
use crate::meter::{Meter, Stop};

/// One corridor may look at this many times a wave's squares: enough for any 1,000 obstacles.
const CORRIDOR_SEARCHES: usize = 10;

/// Every square given to it is on the board.
pub(crate) struct Solver<'a> {
    pub meter: Meter<'a>,
    pub(crate) limits: Limits,
    pub(crate) tiles_left: usize,
    /// Kept apart, so that trying the corridor takes nothing from the waves.
    corridor_squares_left: usize,
    moves_left: usize,
    pub(crate) listed_squares_left: usize,
    /// The room that one search leaves for the next. Fresh pages would double a batch's time.
    scratch: Vec<Tile>,
}

impl<'a> Solver<'a> {
    pub fn new(limits: Limits, meter: Meter<'a>) -> Self {
        Self {
            meter,
            limits,
            tiles_left: limits.search_squares.div_ceil(tile::SQUARES) * SEARCHES_IN_ALL,
            corridor_squares_left: limits.search_squares.saturating_mul(SEARCHES_IN_ALL),
            moves_left: limits.path_moves,
            listed_squares_left: limits.map_squares,
            scratch: Vec::new(),
        }
    }

    #[inline]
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
        self.with_tiles(board, Some(&board.occupied), usize::MAX, |tiles, meter| {
            DistanceMap::flood(tiles, cols, start, meter)
        })
        .map_err(|unfinished| unfinished.or(ErrorKind::MapTooLarge(self.limits.map_squares)))
    }

    /// The one place that picks a method, from the cheapest to the most general.
    #[inline]
    fn find(
        &mut self,
        board: &Board,
        start: Square,
        target: Square,
        list_up_to: Option<i64>,
    ) -> Result<Option<Found>, ErrorKind> {
        let unlisted = |moves| Found { moves, path: None };
        if start != target && !board.can_land_on(target) {
            return Ok(None);
        }
        if let (Some(chessboard), None, false) = (board.chessboard, list_up_to, board.is_open()) {
            return Ok(chessboard.distance(start, target).map(unlisted));
        }
        let Some(at_least) = open::distance(board.extent, start, target) else { return Ok(None) };
        let journey = Journey { start, target, at_least, list_up_to };
        if at_least <= 1 || board.is_open() {
            let is_at = |square, left| open::is_at(board.extent, square, left, target);
            return Ok(journey
                .found(at_least, || Path::descend(start, at_least, &mut self.meter, is_at))?);
        }
        if list_up_to.is_none()
            && let Some(moves) = dash::distance(board, journey)
        {
            return Ok(Some(unlisted(moves)));
        }
        self.search(board, journey)
    }

    /// Among scattered obstacles the corridor goes first, for as long as a wave would take. After
    /// a wave that was too large, it has its whole allowance.
    fn search(&mut self, board: &Board, journey: Journey) -> Result<Option<Found>, ErrorKind> {
        let max = self.limits.search_squares;
        if !board.obstacles.is_dense() {
            let like_a_wave = usize::try_from(journey.at_least.saturating_pow(2) / 4);
            match self.corridor(board, journey, like_a_wave.map_or(max, |squares| squares.min(max)))
            {
                Err(Unfinished::OverAllowance | Unfinished::Stopped(Stop::NeverFits { .. })) => {}
                outcome => return outcome.map_err(|why| why.or(ErrorKind::SearchTooLarge(max))),
            }
        }
        let (allowance, limit) = self.one_wave(board);
        let mut outcome = self
            .with_tiles(board, None, allowance, |tiles, meter| search::find(tiles, journey, meter));
        if let (Err(Unfinished::OverAllowance), ErrorKind::SearchTooLarge(_)) = (&outcome, limit) {
            outcome = self.corridor(board, journey, max.saturating_mul(CORRIDOR_SEARCHES));
        }
        outcome.map_err(|why| why.or(limit))
    }

    fn corridor(
        &mut self,
        board: &Board,
        journey: Journey,
        squares: usize,
    ) -> Result<Option<Found>, Unfinished> {
        let (squares, held) = (squares.min(self.corridor_squares_left), self.meter.held());
        let mut allowance = Allowance(squares);
        let outcome = corridor::find(board, journey, &mut allowance, &mut self.meter);
        self.corridor_squares_left -= squares - allowance.0;
        if outcome.is_err() {
            self.meter.release_to(held);
        }
        outcome
    }

    /// The tiles that a wave may load, and the limit that stands for.
    pub(crate) fn one_wave(&self, board: &Board) -> (usize, ErrorKind) {
        // A board within the limit is searched whole, even a strip whose tiles are mostly off it.
        let max = self.limits.search_squares;
        let one_search =
            if board.extent.area() <= max { usize::MAX } else { max.div_ceil(tile::SQUARES) };
        if one_search <= self.tiles_left {
            (one_search, ErrorKind::SearchTooLarge(max))
        } else {
            (self.tiles_left, ErrorKind::TooManySearches(max))
        }
    }

    /// Runs a search on at most `allowance` tiles, and pays for those that it loaded.
    pub(crate) fn with_tiles<T>(
        &mut self,
        board: &Board,
        ends: Option<&TileMap<Bits>>,
        allowance: usize,
        search: impl FnOnce(&mut LoadedTiles, &mut Meter) -> Result<T, Unfinished>,
    ) -> Result<T, Unfinished> {
        let mut tiles =
            LoadedTiles::new(board, ends, &mut self.scratch, allowance, &mut self.meter)?;
        let answer = search(&mut tiles, &mut self.meter);
        self.tiles_left = self.tiles_left.saturating_sub(tiles.len());
        answer
    }
}

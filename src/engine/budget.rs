//! What the questions of one request may spend, in work and in memory.

use super::terrain::SpareTiles;
use super::{Cause, Error, Extent, tile};

/// One budget pays for this many of the largest searches: by default, over 1,000 of 512 × 512.
pub(super) const SEARCHES_IN_ALL: usize = 20;

/// Limits that depend on the question alone, never on load.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub search_squares: usize,
    pub path_moves: usize,
    pub map_squares: usize,
}

impl Limits {
    pub const DEFAULT: Self =
        Self { search_squares: 4096 * 4096, path_moves: 100_000, map_squares: 2048 * 2048 };

    fn search_tiles(self) -> usize {
        self.search_squares.div_ceil(tile::SQUARES)
    }
}

/// Memory use, in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// In use now.
    pub held: usize,
    /// Ever reserved. Work grows with memory touched, so this also measures work.
    pub taken: usize,
}

pub(crate) struct Budget<'a> {
    limits: Limits,
    tiles_searched: usize,
    moves_listed: usize,
    usage: Usage,
    may_go_on: &'a mut dyn FnMut(Usage) -> bool,
    pub(super) spare_tiles: SpareTiles,
}

impl<'a> Budget<'a> {
    /// `may_go_on` is asked before memory is taken, and regularly during a search.
    pub fn new(limits: Limits, may_go_on: &'a mut dyn FnMut(Usage) -> bool) -> Self {
        let (usage, spare_tiles) = Default::default();
        Self { limits, tiles_searched: 0, moves_listed: 0, usage, may_go_on, spare_tiles }
    }

    /// Runs `work` under the default limits, with nobody to interrupt it.
    pub(super) fn standalone<T>(
        work: impl FnOnce(&mut Budget) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        work(&mut Budget::new(Limits::DEFAULT, &mut |_| true)).map_err(Error)
    }

    /// Asks for memory that is about to be allocated.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Cause> {
        self.usage.held = self.usage.held.saturating_add(bytes);
        self.usage.taken = self.usage.taken.saturating_add(bytes);
        if (self.may_go_on)(self.usage) { Ok(()) } else { Err(Cause::Interrupted) }
    }

    pub fn poll(&mut self) -> Result<(), Cause> {
        self.reserve(0)
    }

    /// Runs `work`, then counts all that it reserved as freed.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.usage.held;
        let result = work(self);
        self.usage.held = held;
        result
    }

    /// Pays for a search's `nth` tile. A board within the limit is searched whole, even a strip
    /// whose tiles are mostly off the board.
    pub(super) fn pay_for_tile(&mut self, nth: usize, extent: Extent) -> Result<(), Cause> {
        let Limits { search_squares, .. } = self.limits;
        self.tiles_searched += 1;
        if nth > self.limits.search_tiles() && extent.area() > search_squares {
            Err(Cause::SearchTooLarge(search_squares))
        } else if self.tiles_searched > self.limits.search_tiles() * SEARCHES_IN_ALL {
            Err(Cause::TooManySearches(search_squares))
        } else {
            Ok(())
        }
    }

    /// Pays for listing a path, and returns its length as a size.
    pub(super) fn pay_for_path(&mut self, moves: i64) -> Result<usize, Cause> {
        let left = self.limits.path_moves - self.moves_listed;
        let moves = usize::try_from(moves).ok().filter(|&moves| moves <= left);
        let moves = moves.ok_or(Cause::PathTooLong(self.limits.path_moves))?;
        self.moves_listed += moves;
        Ok(moves)
    }

    /// Pays for a map, and returns its columns. Its own limit replaces those on searches.
    pub(super) fn pay_for_map(&mut self, extent: Extent) -> Result<usize, Cause> {
        let too_large = Cause::MapTooLarge(self.limits.map_squares);
        match extent {
            Extent::Finite { cols, .. } if extent.area() <= self.limits.map_squares => {
                self.limits.search_squares = self.limits.map_squares;
                usize::try_from(cols).map_err(|_| too_large)
            }
            _ => Err(too_large),
        }
    }
}

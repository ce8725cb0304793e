//! What is left of a limit.

use super::error::Failure;
use crate::engine::limits::Limits;

/// For one journey, each method may cover this many times the limit on a search's squares. A method
/// may look at a square more than once, and a journey may have to go far out of its way.
pub const SEARCH_FACTOR: usize = 20;

/// The squares of a tile, divided by the two tilings that cover each of them.
const SQUARES_FOR_A_TILE: usize = 128;

/// An amount that work may still use, and the error for using more.
#[derive(Clone, Copy)]
pub struct Allowance {
    remaining: usize,
    error: Failure,
}

impl Allowance {
    pub fn new(remaining: usize, error: Failure) -> Self {
        Self { remaining, error }
    }

    /// An allowance with no end, for work that something else keeps within bounds.
    pub fn unlimited() -> Self {
        Self::new(usize::MAX, Failure::SearchTooLarge(Limits::DEFAULT.search_squares))
    }

    /// The steps that one method may take for one journey, or the squares that it may look at.
    /// `limit` is that on a search's squares.
    pub fn of_steps(limit: usize) -> Self {
        Self::new(limit.saturating_mul(SEARCH_FACTOR), Failure::SearchTooLarge(limit))
    }

    /// The tiles that a BFS may load in a region of this area.
    pub fn of_tiles(area: usize, limit: usize) -> Self {
        // A region within the limit is searched whole, even a strip whose tiles are mostly off it.
        if area <= limit {
            return Self::unlimited();
        }
        let squares = Self::of_steps(limit);
        Self::new(squares.remaining.div_ceil(SQUARES_FOR_A_TILE), squares.error)
    }

    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn error(&self) -> Failure {
        self.error
    }

    /// Checks that `amount` is left, and spends nothing.
    #[inline]
    pub fn check(&self, amount: usize) -> Result<(), Failure> {
        if amount > self.remaining { Err(self.error) } else { Ok(()) }
    }

    #[inline]
    pub fn spend(&mut self, amount: usize) -> Result<(), Failure> {
        self.check(amount)?;
        self.remaining -= amount;
        Ok(())
    }
}

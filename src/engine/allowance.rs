//! What is left of a limit.

use super::error::Failure;
use crate::engine::limits::Limits;

/// An amount that work may still use, and the error for using more.
pub struct Allowance {
    remaining: usize,
    error: Failure,
}

impl Allowance {
    pub fn new(remaining: usize, error: Failure) -> Self {
        Self { remaining, error }
    }

    /// For work that something else keeps within bounds.
    pub fn unlimited() -> Self {
        Self::new(usize::MAX, Failure::SearchTooLarge(Limits::DEFAULT.search_squares))
    }

    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn error(&self) -> Failure {
        self.error
    }

    /// Whether so much is left. Nothing is spent.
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

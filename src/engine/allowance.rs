//! What is left of a limit.

use super::error::ErrorKind;

/// An amount that work may still use, and the error for using more.
#[derive(Clone, Copy)]
pub struct Allowance {
    remaining: usize,
    error: ErrorKind,
}

impl Allowance {
    pub fn new(remaining: usize, error: ErrorKind) -> Self {
        Self { remaining, error }
    }

    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn error(&self) -> ErrorKind {
        self.error
    }

    #[inline]
    pub fn spend(&mut self, amount: usize) -> Result<(), ErrorKind> {
        if amount > self.remaining {
            return Err(self.error);
        }
        self.remaining -= amount;
        Ok(())
    }

    /// Takes off an amount that has already been used.
    pub fn deduct(&mut self, amount: usize) {
        self.remaining = self.remaining.saturating_sub(amount);
    }

    /// From now on it never runs out.
    pub fn lift(&mut self) {
        self.remaining = usize::MAX;
    }

    /// The one that runs out first.
    pub fn or_smaller(self, other: Self) -> Self {
        if self.remaining <= other.remaining { self } else { other }
    }
}

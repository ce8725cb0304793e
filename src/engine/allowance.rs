//! What is left of a limit.

use super::error::ErrorKind;

/// An amount that work may still use, and the error for using more.
#[derive(Clone, Copy)]
pub struct Allowance {
    left: usize,
    error: ErrorKind,
}

impl Allowance {
    pub fn new(left: usize, error: ErrorKind) -> Self {
        Self { left, error }
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn error(&self) -> ErrorKind {
        self.error
    }

    #[inline]
    pub fn spend(&mut self, amount: usize) -> Result<(), ErrorKind> {
        if amount > self.left {
            return Err(self.error);
        }
        self.left -= amount;
        Ok(())
    }

    /// Takes off an amount that has already been used.
    pub fn deduct(&mut self, amount: usize) {
        self.left = self.left.saturating_sub(amount);
    }

    /// From now on it never runs out.
    pub fn lift(&mut self) {
        self.left = usize::MAX;
    }

    /// The one that runs out first.
    pub fn or_smaller(self, other: Self) -> Self {
        if self.left <= other.left { self } else { other }
    }
}

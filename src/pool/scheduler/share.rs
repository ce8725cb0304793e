//! A part of the memory budget, and who holds how much of it.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::Id;

pub struct Share {
    pub size: usize,
    used: usize,
    held: BTreeMap<Id, usize>,
}

impl Share {
    pub fn new(size: usize) -> Self {
        Self { size, used: 0, held: BTreeMap::new() }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn free(&self) -> usize {
        self.size - self.used
    }

    pub fn held_by(&self, id: Id) -> usize {
        self.held.get(&id).copied().unwrap_or(0)
    }

    pub fn held_by_younger_than(&self, id: Id) -> usize {
        self.held.range((Excluded(id), Unbounded)).map(|(_, bytes)| bytes).sum()
    }

    /// How much more `id` needs, to hold so many `bytes`.
    pub fn lack(&self, id: Id, bytes: usize) -> usize {
        bytes.saturating_sub(self.held_by(id))
    }

    /// The caller has made sure that there is room.
    pub fn set(&mut self, id: Id, bytes: usize) {
        let before = if bytes == 0 { self.held.remove(&id) } else { self.held.insert(id, bytes) };
        self.used = self.used - before.unwrap_or(0) + bytes;
        debug_assert!(self.used <= self.size);
    }

    /// Returns whether that freed anything.
    pub fn shrink(&mut self, id: Id, bytes: usize) -> bool {
        let is_smaller = bytes < self.held_by(id);
        if is_smaller {
            self.set(id, bytes);
        }
        is_smaller
    }
}

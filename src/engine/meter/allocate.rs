//! Lists and tables whose memory is asked for before it is taken.
//!
//! Each method both counts and allocates, so the two can't differ.

use std::collections::BinaryHeap;
use std::hash::Hash;

use hashbrown::HashMap;

use super::{Meter, Stop};

/// A list starts with room for this many bytes, which saves it the first few moves.
const FIRST_BYTES: usize = 128;
/// Smaller lists double when they are full. Larger ones grow by half, which wastes less.
const LARGE_BYTES: usize = 8 << 20;

impl Meter<'_> {
    /// A list that holds `value`, `length` times.
    pub fn vec<T: Clone>(&mut self, value: T, length: usize) -> Result<Vec<T>, Stop> {
        let mut list = self.with_capacity(length)?;
        list.resize(length, value);
        Ok(list)
    }

    pub fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, Stop> {
        self.count(capacity.saturating_mul(size_of::<T>()))?;
        let mut list = Vec::new();
        list.try_reserve_exact(capacity).map_err(|_| Stop::AllocationFailed)?;
        Ok(list)
    }

    /// An empty string, with room for `capacity` bytes.
    pub fn string(&mut self, capacity: usize) -> Result<String, Stop> {
        self.count(capacity)?;
        Ok(String::with_capacity(capacity))
    }

    pub fn copy_of(&mut self, text: &str) -> Result<String, Stop> {
        self.count(text.len())?;
        Ok(text.into())
    }

    pub fn boxed<T>(&mut self, value: T) -> Result<Box<T>, Stop> {
        self.count(size_of::<T>())?;
        Ok(Box::new(value))
    }

    pub fn collect<T>(&mut self, items: impl Iterator<Item = T>) -> Result<Vec<T>, Stop> {
        let mut list = Vec::new();
        for item in items {
            self.push(&mut list, item)?;
        }
        Ok(list)
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    /// Makes sure that `more` items can be added without allocating.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        self.reserve_within(list, more, usize::MAX)
    }

    /// The same, for a list that is known never to need room for more than `most` items.
    #[inline]
    pub fn reserve_within<T>(
        &mut self,
        list: &mut Vec<T>,
        more: usize,
        most: usize,
    ) -> Result<(), Stop> {
        if more <= list.capacity() - list.len() {
            return Ok(());
        }
        self.grow(list, more, most)
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize, most: usize) -> Result<(), Stop> {
        let old_bytes = list.capacity() * size_of::<T>();
        let growth = if old_bytes < LARGE_BYTES { old_bytes } else { old_bytes / 2 };
        let roomy = (old_bytes + growth).max(FIRST_BYTES) / size_of::<T>();
        let capacity = roomy.min(most).max(list.len().saturating_add(more));

        // While the items are moved, the old list and the new one both exist.
        self.count(capacity.saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Stop::AllocationFailed)?;
        self.bytes = self.bytes.saturating_sub(old_bytes);
        Ok(())
    }

    /// Makes sure that `more` items can be added to a heap without allocating.
    #[inline]
    pub fn reserve_in_heap<T: Ord>(
        &mut self,
        heap: &mut BinaryHeap<T>,
        more: usize,
    ) -> Result<(), Stop> {
        if more <= heap.capacity() - heap.len() {
            return Ok(());
        }
        let mut list = std::mem::take(heap).into_vec();
        let outcome = self.grow(&mut list, more, usize::MAX);
        *heap = list.into();
        outcome
    }

    /// Makes sure that `more` entries can be added to a hash table without allocating.
    #[inline]
    pub fn reserve_in_table<K: Eq + Hash, V>(
        &mut self,
        table: &mut HashMap<K, V>,
        more: usize,
    ) -> Result<(), Stop> {
        if more <= table.capacity() - table.len() {
            return Ok(());
        }
        self.grow_table(table, more)
    }

    #[cold]
    fn grow_table<K: Eq + Hash, V>(
        &mut self,
        table: &mut HashMap<K, V>,
        more: usize,
    ) -> Result<(), Stop> {
        // A table has a power of two of places, an eighth of them empty, and a byte for each.
        let places = ((table.len() + more) * 8 / 7).next_power_of_two();
        let old_bytes = table.allocation_size();
        let bytes = places.saturating_mul(size_of::<(K, V)>() + 1);
        self.set_aside(bytes, || table.try_reserve(more))?.map_err(|_| Stop::AllocationFailed)?;
        self.bytes = (self.bytes + table.allocation_size()).saturating_sub(old_bytes);
        Ok(())
    }
}

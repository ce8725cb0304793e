//! A value for each tile of a board, in memory that follows the tiles in use and not the board.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::engine::meter::{Footprint, Meter, Stop};

/// A row and a column of a [`TileMap`].
pub type Key = (i64, i64);

/// A table of rows and columns: a hash table at first, and an array once that is no larger. Every
/// key must be within the table, unless its sides are `i64::MAX`.
#[derive(Clone, Debug)]
pub struct TileMap<T> {
    cols: usize,
    /// The entries of the whole table. It saturates.
    area: usize,
    /// A table of at most this many entries is an array from the beginning.
    small_area: usize,
    /// Only the entries in use, until `dense` takes over.
    sparse: HashMap<Key, T>,
    /// Every entry, row after row. It is faster.
    dense: Vec<T>,
}

impl<T: Copy + Default + PartialEq> TileMap<T> {
    /// The most that an entry costs in a hash table that has just doubled, the old table included.
    const SPARSE_BYTES: usize = 4 * size_of::<(Key, T)>();

    pub fn new((rows, cols): Key, small_area: usize) -> Self {
        let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        let area = rows.saturating_mul(cols);
        Self { cols, area, small_area, sparse: HashMap::new(), dense: Vec::new() }
    }

    /// The same table with these entries, row after row.
    pub fn filled_with(self, dense: Vec<T>) -> Self {
        debug_assert_eq!(dense.len(), self.area);
        Self { dense, ..self }
    }

    pub fn area(&self) -> usize {
        self.area
    }

    /// The entries that aren't the default, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let sparse = self.sparse.iter().map(|(&key, value)| (key, value));
        let rows = self.dense.chunks(self.cols).zip(0..);
        let dense = rows.flat_map(|(values, row)| (0..).map(move |col| (row, col)).zip(values));
        sparse.chain(dense).filter(|&(_, value)| *value != T::default())
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        if self.dense.is_empty() { self.get_hashed(key) } else { self.dense.get(self.index(key)) }
    }

    /// It is kept apart so that `get` is small enough to be inlined.
    #[inline(never)]
    fn get_hashed(&self, key: Key) -> Option<&T> {
        self.sparse.get(&key)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let index = self.index(key);
        if self.dense.is_empty() { self.sparse.get_mut(&key) } else { self.dense.get_mut(index) }
    }

    /// Changes an entry. A new one is only written, since reading it would wait for a cache miss.
    #[inline]
    pub fn update(
        &mut self,
        key: Key,
        meter: &mut Meter,
        change: impl FnOnce(&mut T),
    ) -> Result<(), Stop> {
        if self.dense.is_empty() && self.sparse.len() == self.sparse.capacity() {
            self.reserve(meter)?;
        }
        let index = self.index(key);
        if !self.dense.is_empty() {
            change(&mut self.dense[index]);
            return Ok(());
        }
        match self.sparse.entry(key) {
            Entry::Occupied(known) => change(known.into_mut()),
            Entry::Vacant(vacant) => {
                let mut value = T::default();
                change(&mut value);
                vacant.insert(value);
            }
        }
        Ok(())
    }

    /// Drops the default entries if only a few are `in_use`, so that `iter` stays quick.
    pub fn shrink(&mut self, in_use: usize, meter: &mut Meter) -> Result<(), Stop> {
        let stored = self.dense.len().max(self.sparse.capacity());
        // Twice as many, so that one entry that comes and goes doesn't change the form each time.
        if stored <= self.largest_array(2 * in_use) {
            return Ok(());
        }
        let mut sparse = HashMap::new();
        meter.reserve_in_table(&mut sparse, in_use)?;
        sparse.extend(self.iter().map(|(key, &value)| (key, value)));
        meter.free(std::mem::replace(&mut self.sparse, sparse));
        meter.free(std::mem::take(&mut self.dense));
        Ok(())
    }

    /// The entries of the largest array that is worth having in place of a hash table.
    fn largest_array(&self, in_use: usize) -> usize {
        self.small_area.max(in_use.saturating_mul(Self::SPARSE_BYTES / size_of::<T>()))
    }

    fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.area > self.largest_array(self.sparse.len()) {
            return meter.reserve_in_table(&mut self.sparse, 1);
        }
        self.dense = meter.vec(T::default(), self.area)?;
        for (&key, &value) in &self.sparse {
            let index = self.index(key);
            self.dense[index] = value;
        }
        meter.free(std::mem::take(&mut self.sparse));
        Ok(())
    }

    /// An entry's index in the array. It means nothing while there is none.
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in memory")]
    fn index(&self, (row, col): Key) -> usize {
        (row as usize).wrapping_mul(self.cols).wrapping_add(col as usize)
    }
}

impl<T: Copy> Footprint for TileMap<T> {
    fn footprint(&self) -> usize {
        self.sparse.footprint() + self.dense.footprint()
    }
}

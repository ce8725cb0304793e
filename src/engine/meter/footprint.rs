//! How much memory a value holds.

use std::collections::BinaryHeap;

use hashbrown::HashMap;

/// Lets the meter count a value as a whole, when it outlives a scope or is freed.
pub trait Footprint {
    /// The bytes that the value owns on the heap.
    fn footprint(&self) -> usize;
}

/// Items that are `Copy` own nothing further.
impl<T: Copy> Footprint for Vec<T> {
    fn footprint(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<K: Copy + Eq + std::hash::Hash, V: Copy> Footprint for HashMap<K, V> {
    fn footprint(&self) -> usize {
        self.allocation_size()
    }
}

impl<T: Copy> Footprint for BinaryHeap<T> {
    fn footprint(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl Footprint for String {
    fn footprint(&self) -> usize {
        self.capacity()
    }
}

impl<T: Footprint> Footprint for Box<T> {
    fn footprint(&self) -> usize {
        size_of::<T>() + T::footprint(self)
    }
}

impl<T: Footprint> Footprint for Option<T> {
    fn footprint(&self) -> usize {
        self.as_ref().map_or(0, T::footprint)
    }
}

impl Footprint for () {
    fn footprint(&self) -> usize {
        0
    }
}

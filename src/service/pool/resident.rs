//! Keeps the pages that the process holds near the memory budget.
//!
//! The allocator keeps freed pages for a while, since fresh ones would double a large request's
//! time. They are outside the budget, so they are given back as soon as the process nears it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::meter::Usage;

/// The process is measured whenever it may have grown by the budget divided by this.
const PARTS_OF_THE_BUDGET: usize = 64;
const LEAST_BYTES_BETWEEN_LOOKS: usize = 1 << 20;
/// A page only becomes resident when it is written, which may be long after it was allocated.
const BYTES_WRITTEN_IN_A_STEP: usize = 12;
/// A run passes its growth on in portions of this size, so that threads seldom share a counter.
const PORTION_BYTES: usize = 128 << 10;

pub(super) struct Resident {
    budget: usize,
    /// How much the process may have grown since it was last measured.
    growth: AtomicUsize,
}

impl Resident {
    pub fn new(budget: usize) -> Self {
        Self { budget, growth: AtomicUsize::new(0) }
    }

    /// Gives freed pages back if need be, before the process takes up to `bytes` more.
    pub fn make_way_for(&self, bytes: usize) {
        let between_looks = (self.budget / PARTS_OF_THE_BUDGET).max(LEAST_BYTES_BETWEEN_LOOKS);
        if self.growth.fetch_add(bytes, Relaxed) + bytes < between_looks {
            return;
        }
        self.growth.store(0, Relaxed);
        if resident_bytes().is_none_or(|resident| resident + bytes > self.budget) {
            mimalloc::collect(true);
        }
    }
}

/// How much one run may have made the process grow.
pub(super) struct Growth<'a> {
    resident: &'a Resident,
    steps: usize,
    bytes: usize,
}

impl<'a> Growth<'a> {
    pub fn new(resident: &'a Resident) -> Self {
        Self { resident, steps: 0, bytes: 0 }
    }

    pub fn note(&mut self, usage: Usage) {
        let new_steps = usage.steps - std::mem::replace(&mut self.steps, usage.steps);
        // Steps may be counted long before they are spent, so one report counts as a portion at most.
        let written = new_steps.saturating_mul(BYTES_WRITTEN_IN_A_STEP).min(PORTION_BYTES);
        self.bytes += usage.new_bytes + written;
        if self.bytes >= PORTION_BYTES {
            self.resident.make_way_for(std::mem::take(&mut self.bytes));
        }
    }
}

#[cfg(target_os = "linux")]
fn resident_bytes() -> Option<usize> {
    let pages = procfs::process::Process::myself().ok()?.statm().ok()?.resident;
    (pages * procfs::page_size()).try_into().ok()
}

/// The resident memory of the process. Where the process can't be measured, freed pages are always
/// given back.
#[cfg(not(target_os = "linux"))]
fn resident_bytes() -> Option<usize> {
    None
}

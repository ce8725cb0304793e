//! What is built for a leaper, and when: once for each different piece of a request.
//!
//! Its tables can cost far more than a journey. By the ski-rental rule, they are built once the
//! journeys without them have cost as much as they do.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::vector::Symmetry;
use super::{Leaper, Leaps, Moves, NO_LEAP, Piece};
use crate::engine::meter::{Footprint, Meter, Stop};

const STEPS_FOR_A_MOVE: usize = 20;
const STEPS_TO_LOOK_A_PIECE_UP: usize = 3;
/// Tables that cost no more than this are built at once.
const STEPS_OF_CHEAP_TABLES: usize = 2_000;
/// A request forgets its pieces when they take more than this.
const MOST_BYTES: usize = 16 << 20;

/// A leaper, and its tables once it has them. Copies of a board share it, even between threads.
#[derive(Debug)]
pub struct Prepared {
    pub without_tables: Leaper,
    with_tables: OnceLock<Leaper>,
    /// The steps that journeys may still take without tables. It is `usize::MAX` if none will come.
    steps_left: AtomicUsize,
}

impl Prepared {
    pub(super) fn new(leaps: Leaps) -> Self {
        let leaps = leaps.into_iter().filter(|&leap| leap != NO_LEAP);
        let turned = |(one, other): (u16, u16)| {
            Symmetry::ALL.map(|symmetry| symmetry.apply((one.into(), other.into())))
        };
        let mut moves: Vec<_> = leaps.flat_map(turned).collect();
        moves.sort_unstable();
        moves.dedup();
        let without_tables = Leaper::new(Moves::new(moves));
        let steps = without_tables.steps_for_tables();
        let steps = steps.map_or(usize::MAX, |steps| steps.saturating_sub(STEPS_OF_CHEAP_TABLES));
        Self { without_tables, with_tables: OnceLock::new(), steps_left: steps.into() }
    }

    /// Notes the steps of a search that had no tables.
    pub fn note_a_search(&self, steps: usize) {
        let fewer = |left: usize| (left != usize::MAX).then(|| left.saturating_sub(steps));
        _ = self.steps_left.fetch_update(Relaxed, Relaxed, fewer);
    }
}

/// The leapers that one request has met.
#[derive(Default)]
pub struct Pieces {
    known: HashMap<Leaps, Arc<Prepared>>,
    /// The memory of those leapers and of their tables.
    bytes: usize,
}

impl Pieces {
    /// Prepares a piece, or lets it share the work that was done for an equal one.
    #[inline]
    pub fn prepare(&mut self, piece: &Piece, meter: &mut Meter) -> Result<(), Stop> {
        if let Piece::Leaper(leaper) = piece
            && leaper.prepared.get().is_none()
        {
            _ = leaper.prepared.set(self.find_or_build(leaper.leaps, meter)?);
        }
        Ok(())
    }

    /// The best form of a leaper, and the steps for which a search may use it. This builds its
    /// tables if they are due.
    #[inline]
    pub fn best_form<'a>(
        &mut self,
        prepared: &'a Prepared,
        meter: &mut Meter,
    ) -> Result<(&'a Leaper, usize), Stop> {
        if let Some(leaper) = prepared.with_tables.get() {
            return Ok((leaper, usize::MAX));
        }
        if let steps @ 1.. = prepared.steps_left.load(Relaxed) {
            return Ok((&prepared.without_tables, steps));
        }
        match meter.scope(|meter| prepared.without_tables.with_tables(meter)) {
            Ok(leaper) => {
                self.bytes += leaper.footprint();
                Ok((prepared.with_tables.get_or_init(|| leaper), usize::MAX))
            }
            // Tables that don't fit the memory are done without.
            Err(Stop::OutOfMemory { .. }) => {
                prepared.steps_left.store(usize::MAX, Relaxed);
                Ok((&prepared.without_tables, usize::MAX))
            }
            Err(stop) => Err(stop),
        }
    }

    fn find_or_build(&mut self, leaps: Leaps, meter: &mut Meter) -> Result<Arc<Prepared>, Stop> {
        meter.spend(STEPS_TO_LOOK_A_PIECE_UP)?;
        if let Some(known) = self.known.get(&leaps) {
            return Ok(Arc::clone(known));
        }
        if self.bytes > MOST_BYTES {
            meter.free(std::mem::take(self));
        }
        let prepared = Arc::new(Prepared::new(leaps));
        let leaper = &prepared.without_tables;
        meter.spend(STEPS_FOR_A_MOVE * leaper.moves.all.len())?;
        let bytes = size_of::<Prepared>() + leaper.footprint();
        meter.count(bytes)?;
        self.bytes += bytes;
        meter.reserve_in_table(&mut self.known, 1)?;
        self.known.insert(leaps, Arc::clone(&prepared));
        Ok(prepared)
    }
}

impl Footprint for Pieces {
    fn footprint(&self) -> usize {
        self.bytes + self.known.allocation_size()
    }
}

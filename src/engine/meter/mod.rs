//! Fuel metering: counts the steps and the memory of some work, and lets a supervisor stop it.
//!
//! A step is about 10 ns of work, in every part of the program. Work is counted and not timed, so
//! the same request always costs the same, however busy the machine is.

mod allocate;
mod footprint;

pub use footprint::Footprint;

/// The supervisor hears from running work this often: about every 20 µs.
const STEPS_BETWEEN_REPORTS: usize = 2_000;
/// Work stops before its count could overflow. Only a 32-bit target ever gets this far.
const MOST_STEPS: usize = usize::MAX / 2;

/// The running count of one piece of work. The default meter has no supervisor.
#[derive(Default)]
pub struct Meter<'a> {
    steps: usize,
    bytes: usize,
    next_report: usize,
    supervisor: Option<Supervisor<'a>>,
}

/// A function that hears what the work is about to use, and says whether it may go on.
type Supervisor<'a> = &'a mut dyn FnMut(Usage) -> Result<(), Stop>;

/// What a piece of work has used, and what it is about to use.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub steps: usize,
    /// Further steps that are certain to follow.
    pub foreseen_steps: usize,
    pub bytes: usize,
    /// The part of `bytes` that is about to be allocated.
    pub new_bytes: usize,
}

/// Why work was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The work must end at once. Its supervisor knows why, and may run it again.
    #[error("the work was interrupted")]
    Interrupted,
    /// The supervisor's `limit` on memory doesn't allow an allocation, and `least_limit` would.
    /// Both are in bytes. The work may still try a way that needs less.
    #[error("the request needs too much memory")]
    OutOfMemory { limit: usize, least_limit: usize },
    /// The system has no memory for an allocation.
    #[error("there isn't enough memory")]
    AllocationFailed,
}

impl<'a> Meter<'a> {
    pub fn supervised_by(supervisor: Supervisor<'a>) -> Self {
        Self { supervisor: Some(supervisor), ..Self::default() }
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Counts steps of work. Every long loop calls this, and so it notices when to stop.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_report {
            return Ok(());
        }
        self.report(0, 0)
    }

    /// Announces steps that are certain to be spent. Work that can't afford them stops now, and
    /// not halfway.
    pub fn foresee(&mut self, steps: usize) -> Result<(), Stop> {
        self.report(steps, 0)
    }

    /// Runs `work`. Afterwards, of all that it allocated, only its result is still counted.
    #[inline]
    pub fn scope<T: Footprint, E>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let before = self.bytes;
        let outcome = work(self);
        self.bytes = before + outcome.as_ref().map_or(0, T::footprint);
        outcome
    }

    /// Drops a value that this meter has counted.
    #[inline]
    pub fn free(&mut self, value: impl Footprint) {
        debug_assert!(value.footprint() <= self.bytes, "the value was never counted");
        self.bytes = self.bytes.saturating_sub(value.footprint());
        drop(value);
    }

    /// Counts a small value that was allocated elsewhere, such as a message.
    pub fn adopt<T: Footprint>(&mut self, value: T) -> Result<T, Stop> {
        self.count(value.footprint())?;
        Ok(value)
    }

    /// Counts `bytes` while `call` runs. It is for a library that allocates on its own.
    pub fn set_aside<T>(&mut self, bytes: usize, call: impl FnOnce() -> T) -> Result<T, Stop> {
        self.report(0, bytes)?;
        Ok(call())
    }

    /// Counts bytes that are about to be allocated, until the end of the [`scope`](Self::scope).
    #[inline]
    pub fn count(&mut self, new_bytes: usize) -> Result<(), Stop> {
        self.report(0, new_bytes)?;
        self.bytes += new_bytes;
        Ok(())
    }

    #[inline(never)]
    fn report(&mut self, foreseen_steps: usize, new_bytes: usize) -> Result<(), Stop> {
        if self.steps > MOST_STEPS {
            return Err(Stop::Interrupted);
        }
        self.next_report = self.steps.saturating_add(STEPS_BETWEEN_REPORTS);
        let Some(supervisor) = &mut self.supervisor else { return Ok(()) };
        supervisor(Usage {
            steps: self.steps,
            foreseen_steps,
            bytes: self.bytes.saturating_add(new_bytes),
            new_bytes,
        })
    }
}

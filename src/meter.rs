//! How long work asks for memory, and learns that it should stop.

/// Why work must end early. It depends on the load and the caller, not on the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the memory budget is in use")]
    MemoryFull,
    /// Even an idle service, with its `budget` of bytes, couldn't give that much.
    #[error("the request needs too much memory")]
    NeverFits { budget: usize },
    #[error("nobody is waiting for the answer")]
    Cancelled,
}

/// Is told the bytes that the work wants to hold, and says whether it may go on.
type Supervisor<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stop>;

/// Counts the memory of one piece of work. The default meter never stops it.
#[derive(Default)]
pub struct Meter<'a> {
    held: usize,
    supervisor: Option<Supervisor<'a>>,
}

impl<'a> Meter<'a> {
    pub fn new(held: usize, supervisor: Supervisor<'a>) -> Self {
        Self { held, supervisor: Some(supervisor) }
    }

    pub fn held(&self) -> usize {
        self.held
    }

    /// Asks for `count` values that are about to be allocated.
    pub fn reserve<T>(&mut self, count: usize) -> Result<(), Stop> {
        self.held = self.held.saturating_add(count.saturating_mul(size_of::<T>()));
        self.poll()
    }

    /// Makes room in a list for `more` values. It grows by half at least, so pushes stay cheap.
    #[inline]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if more > list.capacity() - list.len() { self.grow(list, more) } else { Ok(()) }
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let capacity = (list.len() + more).max(list.capacity() / 2 * 3).max(32);
        self.reserve::<T>(capacity - list.capacity())?;
        list.reserve_exact(capacity - list.len());
        Ok(())
    }

    /// Counts all that was reserved since the meter read `held` as freed.
    pub fn release_to(&mut self, held: usize) {
        self.held = held;
    }

    pub fn poll(&mut self) -> Result<(), Stop> {
        self.supervisor.as_mut().map_or(Ok(()), |supervisor| supervisor(self.held))
    }
}

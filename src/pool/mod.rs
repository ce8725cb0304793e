//! Runs queries on blocking workers, within a queue, a deadline and a memory budget.
//!
//! Cheap queries have workers and memory of their own, so they don't queue behind heavy ones. What
//! a query costs shows only as it runs: every small body starts in the quick lane, and starts
//! again in the heavy lane if it outgrows a small allowance.

mod lane;
mod memory;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use crate::engine::{Budget, Limits, Usage};
use lane::Lane;
use memory::Share;
pub use memory::{Buffer, Lease};

const SMALL_BODY: usize = 16 << 10;
/// The memory that a job may touch in the quick lane: about a millisecond's work.
const QUICK_ALLOWANCE: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    QueueFull,
    MemoryFull,
    /// The request needs more memory than an idle service could give it.
    NeverFits,
    NoWorkerInTime,
    DeadlinePassed,
    Panicked,
}

pub struct Load {
    pub waiting: usize,
    pub workers: usize,
    pub memory: usize,
}

pub struct Pool {
    limits: Limits,
    quick: Tier,
    heavy: Tier,
    /// Apart from the heavy tier's memory, or waiting bodies could leave none to answer them with.
    large_bodies: Arc<Share>,
}

struct Tier {
    lane: Arc<Lane>,
    memory: Arc<Share>,
    allowance: usize,
}

/// How a job ended in a tier. One that outgrew the tier hands its body back.
enum Attempt<T> {
    Done(T, Lease),
    Outgrown(Buffer),
}

impl Pool {
    pub fn new(workers: usize, max_queue: usize, max_memory: usize, limits: Limits) -> Self {
        let tier = |max_waiting, eighths, allowance| Tier {
            lane: Lane::new(workers, max_waiting),
            memory: Share::new(max_memory / 8 * eighths),
            allowance,
        };
        Self {
            limits,
            // Each connection has one request at a time, and that bounds this queue.
            quick: tier(usize::MAX, 1, QUICK_ALLOWANCE),
            heavy: tier(max_queue, 5, usize::MAX),
            large_bodies: Share::new(max_memory / 8 * 2),
        }
    }

    /// Room for a body that is expected to have `length` bytes.
    pub fn new_body(&self, length: usize) -> Result<Buffer, Refusal> {
        let mut body = self.quick.memory.lease().hold(Vec::new());
        self.make_room(&mut body, length)?;
        Ok(body)
    }

    pub fn append(&self, body: &mut Buffer, bytes: &[u8]) -> Result<(), Refusal> {
        let length = body.bytes.len() + bytes.len();
        if length > body.bytes.capacity() {
            self.make_room(body, length.next_power_of_two())?;
        }
        body.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Runs `work` on a worker. The lease covers what it returns. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        &self,
        mut body: Buffer,
        deadline: Instant,
        work: impl Fn(&[u8], &mut Budget) -> T + Clone + Send + 'static,
    ) -> Result<(T, Lease), Refusal> {
        let mut tier = if body.bytes.len() <= SMALL_BODY { &self.quick } else { &self.heavy };
        loop {
            match tier.attempt(body, self.limits, deadline, work.clone()).await? {
                Attempt::Done(result, lease) => return Ok((result, lease)),
                Attempt::Outgrown(same) => (body, tier) = (same, &self.heavy),
            }
            body.reserve(&self.large_bodies, body.bytes.capacity())?;
        }
    }

    pub fn load(&self) -> Load {
        let Self { quick, heavy, large_bodies, .. } = self;
        Load {
            waiting: quick.lane.waiting() + heavy.lane.waiting(),
            workers: quick.lane.workers() + heavy.lane.workers(),
            memory: quick.memory.used() + heavy.memory.used() + large_bodies.used(),
        }
    }

    fn make_room(&self, body: &mut Buffer, capacity: usize) -> Result<(), Refusal> {
        let share = if capacity <= SMALL_BODY { &self.quick.memory } else { &self.large_bodies };
        body.reserve(share, capacity)
    }
}

impl Tier {
    async fn attempt<T: Send + 'static>(
        &self,
        body: Buffer,
        limits: Limits,
        deadline: Instant,
        work: impl Fn(&[u8], &mut Budget) -> T + Send + 'static,
    ) -> Result<Attempt<T>, Refusal> {
        let (caller, outcome) = oneshot::channel();
        let (mut lease, allowance) = (self.memory.lease(), self.allowance);
        let ticket = self.lane.submit(Box::new(move || {
            let (mut outgrown, mut leased) = (false, Ok(()));
            let mut may_go_on = |usage: Usage| {
                outgrown = usage.taken > allowance;
                if !outgrown {
                    leased = lease.grow_to(usage.held);
                }
                !outgrown && leased.is_ok() && !caller.is_closed()
            };
            let budget = &mut Budget::new(limits, &mut may_go_on);
            let attempt = match catch_unwind(AssertUnwindSafe(|| work(&body.bytes, budget))) {
                Err(_) => Err(Refusal::Panicked),
                Ok(_) if outgrown => Ok(Attempt::Outgrown(body)),
                Ok(result) => leased.map(|()| Attempt::Done(result, lease)),
            };
            // If the caller has gone, there is nobody to tell.
            let _ = caller.send(attempt);
        }))?;
        match timeout_at(deadline, outcome).await {
            Ok(attempt) => attempt.unwrap_or(Err(Refusal::Panicked)),
            Err(_) if ticket.withdraw() => Err(Refusal::NoWorkerInTime),
            Err(_) => Err(Refusal::DeadlinePassed),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    // No request is known to cause a panic, so this can't be shown through HTTP.
    #[tokio::test]
    async fn a_panic_fails_one_job_and_gives_everything_back() {
        let pool = Pool::new(1, 1, 1 << 20, Limits::DEFAULT);
        let deadline = Instant::now() + Duration::from_secs(60);
        let run = |fails: bool| {
            pool.run(pool.new_body(100).unwrap(), deadline, move |_, budget| {
                budget.reserve(1000).unwrap();
                assert!(!fails, "on purpose");
                7
            })
        };
        assert_eq!(run(true).await.err(), Some(Refusal::Panicked));
        assert_eq!(run(false).await.map(|(result, _)| result), Ok(7));
        while pool.load().workers > 0 {
            assert!(Instant::now() < deadline, "the worker never retired");
            tokio::task::yield_now().await;
        }
        assert_eq!(pool.load().memory, 0);
    }
}

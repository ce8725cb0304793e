//! An algorithm portfolio: several methods take turns at one journey, until one has the answer.
//!
//! It isn't known beforehand which is quickest. A *budget* grows by half in each round, and each
//! method may spend its share of that. The likeliest one has the largest share, but the others have
//! some. So a journey costs a small multiple of its best method at most.

use super::journey::Verdict;
use super::method::{Method, Turn, Workspace};
use crate::engine::error::Failure;
use crate::engine::meter::Stop;

const FIRST_BUDGET: usize = 100;
/// A method that leads gets this many times the budget. One that trails gets the budget divided by it.
const LEAD: usize = 8;

/// A method of a portfolio.
pub struct Entry<'a> {
    #[cfg_attr(not(any(test, fuzzing)), expect(dead_code, reason = "only tests read it"))]
    pub name: &'static str,
    pub method: Box<dyn Method + 'a>,
    pub share: Share,
}

/// How many steps a method gets, beside the budget.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// It can't help with this journey.
    None,
    /// It leads for this many steps. Then it keeps level with the budget.
    LevelAfter(usize),
    /// It leads for this many steps. Then it trails.
    TrailAfter(usize),
}

impl Share {
    pub const LEVEL: Self = Self::LevelAfter(0);
    pub const LEAD: Self = Self::LevelAfter(usize::MAX);

    /// All the steps that a method may have had, by the time of this budget.
    fn of(self, budget: usize) -> usize {
        let in_the_lead = |steps: usize| steps.min(budget.saturating_mul(LEAD));
        match self {
            Self::None => 0,
            Self::LevelAfter(steps) => in_the_lead(steps).max(budget),
            Self::TrailAfter(steps) => in_the_lead(steps).max(budget / LEAD),
        }
    }
}

/// A method that is still in the race.
struct Runner<'a> {
    entry: Entry<'a>,
    steps: usize,
}

/// Runs the methods that `list` makes, in their order. `None` if about `most_steps` weren't enough.
pub fn solve<'a, const N: usize>(
    list: impl Fn() -> [Entry<'a>; N],
    most_steps: usize,
    work: &mut Workspace,
) -> Result<Option<Verdict>, Failure> {
    let stop_at = work.meter.steps().saturating_add(most_steps);
    let mut lacked_memory = [false; N];
    let mut outcome = race(list(), stop_at, &mut lacked_memory, work);
    // A method may have lacked only the memory that the others held. So it tries again alone.
    for index in (0..N).filter(|&index| lacked_memory[index]) {
        if outcome.as_ref().is_err_and(|error| !error.is_interruption()) {
            work.meter.free(std::mem::take(work.spare_tiles));
            let entry = list().into_iter().nth(index).expect("the list is the same each time");
            outcome = race([entry], stop_at, &mut [false], work);
        }
    }
    outcome
}

/// Runs one race. It notes the methods that ran out of memory while another one held some.
fn race<const N: usize>(
    entries: [Entry; N],
    stop_at: usize,
    lacked_memory: &mut [bool; N],
    work: &mut Workspace,
) -> Result<Option<Verdict>, Failure> {
    let mut runners =
        entries.map(|entry| (entry.share != Share::None).then_some(Runner { entry, steps: 0 }));
    let outcome = run_rounds(&mut runners, stop_at, lacked_memory, work);
    for mut runner in runners.into_iter().flatten() {
        runner.entry.method.recycle(work.spare_tiles);
        work.meter.free(runner.entry.method);
    }
    outcome
}

fn run_rounds(
    runners: &mut [Option<Runner>],
    stop_at: usize,
    lacked_memory: &mut [bool],
    work: &mut Workspace,
) -> Result<Option<Verdict>, Failure> {
    let mut refusal = Failure::SearchTooLarge(work.limit);
    let mut budget = FIRST_BUDGET;
    while runners.iter().any(Option::is_some) {
        for index in 0..runners.len() {
            let Some(runner) = &mut runners[index] else { continue };
            match runner.catch_up(budget, work) {
                Ok(Turn::Answered(verdict)) => return Ok(Some(verdict)),
                Ok(Turn::Paused) => continue,
                Err(error) if error.is_interruption() => return Err(error),
                Err(error @ Failure::Stopped(Stop::OutOfMemory { .. })) => {
                    refusal = error;
                    lacked_memory[index] = runners.iter().flatten().count() > 1;
                }
                Ok(Turn::GaveUp) | Err(_) => {}
            }
            work.meter.free(runners[index].take().map(|runner| runner.entry.method));
        }
        if work.meter.steps() > stop_at {
            return Ok(None);
        }
        budget = budget.saturating_add(budget / 2);
    }
    Err(refusal)
}

impl Runner<'_> {
    /// Takes turns until the rest of its share no longer covers one.
    fn catch_up(&mut self, budget: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        let Entry { method, share, .. } = &mut self.entry;
        loop {
            let owed = share.of(budget).saturating_sub(self.steps);
            // The last budget covers any turn, so that every race ends.
            if owed < method.shortest_turn(work.obstacles) && budget < usize::MAX {
                return Ok(Turn::Paused);
            }
            let before = work.meter.steps();
            let turn = method.run(owed.max(1), work)?;
            self.steps += work.meter.steps() - before;
            if !matches!(turn, Turn::Paused) {
                return Ok(turn);
            }
        }
    }
}

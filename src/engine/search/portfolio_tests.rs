//! The portfolio, with methods whose costs each test chooses.

use super::journey::Verdict;
use super::method::{Method, Turn, Workspace};
use super::portfolio::{Entry, Share, solve};
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::meter::{Footprint, Meter, Stop, Usage};
use crate::engine::{Board, Failure};

const MEMORY: usize = 1000;
const OUT_OF_MEMORY: Stop = Stop::OutOfMemory { limit: MEMORY, least_limit: 2 * MEMORY };

/// A method that takes its bytes, works for its steps, and then answers or gives up.
struct Scripted {
    bytes: usize,
    steps: usize,
    answer: Option<i64>,
    memory: Vec<u8>,
}

impl Method for Scripted {
    fn run(&mut self, steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        work.meter.reserve_within(&mut self.memory, self.bytes, self.bytes)?;
        work.meter.spend(steps.min(self.steps))?;
        self.steps = self.steps.saturating_sub(steps);
        Ok(match (self.steps, self.answer) {
            (1.., _) => Turn::Paused,
            (0, Some(moves)) => Turn::Answered(Verdict::Moves(moves)),
            (0, None) => Turn::GaveUp,
        })
    }
}

impl Footprint for Scripted {
    fn footprint(&self) -> usize {
        self.memory.footprint()
    }
}

fn entry(share: Share, bytes: usize, steps: usize, answer: Option<i64>) -> Entry<'static> {
    let method = Box::new(Scripted { bytes, steps, answer, memory: Vec::new() });
    Entry { name: "scripted", method, share }
}

/// The answer of a portfolio, and its steps.
fn outcome(list: impl Fn() -> [Entry<'static>; 2]) -> (Result<Option<u64>, Failure>, usize) {
    let mut supervisor =
        |usage: Usage| if usage.bytes > MEMORY { Err(OUT_OF_MEMORY) } else { Ok(()) };
    let (board, meter) = (Board::infinite(), &mut Meter::supervised_by(&mut supervisor));
    let obstacles = &mut ObstacleIndex::new(&board);
    let work = &mut Workspace { obstacles, spare_tiles: &mut Vec::new(), meter, limit: 1 };
    let answer = solve(list, usize::MAX, work).map(|verdict| verdict.unwrap().moves());
    (answer, meter.steps())
}

#[test]
fn a_method_that_lacked_only_the_memory_of_another_tries_again_alone() {
    let with_bytes = |bytes| {
        move || [entry(Share::LEVEL, 600, 5000, None), entry(Share::LEVEL, bytes, 1, Some(7))]
    };
    assert_eq!(outcome(with_bytes(MEMORY)).0, Ok(Some(7)));
    assert_eq!(outcome(with_bytes(MEMORY + 1)).0, Err(OUT_OF_MEMORY.into()));
}

#[test]
fn an_endless_method_delays_another_only_by_its_share() {
    const STEPS: usize = 1_000_000;
    for (share, multiples) in [
        (Share::None, 1.0..1.01),
        (Share::TrailAfter(STEPS / 100), 1.1..1.2),
        (Share::LEVEL, 2.0..2.5),
        (Share::LEAD, 9.0..13.0),
    ] {
        let (answer, steps) =
            outcome(|| [entry(share, 0, usize::MAX, None), entry(Share::LEVEL, 0, STEPS, Some(7))]);
        let [steps, alone] = [steps, STEPS].map(|steps| f64::from(u32::try_from(steps).unwrap()));
        assert!(answer == Ok(Some(7)) && multiples.contains(&(steps / alone)), "{steps}");
    }
}

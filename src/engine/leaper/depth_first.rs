//! An iterative-deepening depth-first search (IDA\*) that remembers its dead ends.
//!
//! It looks for a path of one exact length, its *estimate*, and only makes the moves after which the
//! lower bound still allows that. When it has tried every way, it raises the estimate. A search
//! that is slow to arrive widens the [`Perimeter`], and begins again with that sharper bound.
//!
//! For a path it tries the preferred moves first, and then goes on with the other first moves.

use hashbrown::HashMap;

use super::Task;
use super::perimeter::Perimeter;
use crate::engine::answers::path::Path;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::method::{Method, Turn, Workspace};

/// The perimeter first widens after this many steps for each move of the lower bound. After that,
/// it widens whenever the steps have doubled.
const PATIENCE_FOR_A_MOVE: usize = 4;
const LEAST_PATIENCE: usize = 256;
/// It keeps at most one dead end, and one square of its way, for this many squares of the limit.
const SQUARES_FOR_AN_ENTRY: usize = 4;
const STEPS_FOR_A_DEAD_END: usize = 3;
/// The dead ends that fit the processor's caches. With more, each look at them misses the caches.
const CACHED_DEAD_ENDS: usize = 1 << 17;
const STEPS_FOR_A_COLD_LOOK: usize = 10;
/// This many frames are reserved at once.
const FIRST_FRAMES: usize = 256;

pub struct DepthFirstSearch<'a> {
    task: Task<'a>,
    estimate: i64,
    perimeter: Perimeter<'a>,
    /// The way from the start to the square that is being looked at.
    stack: Vec<Frame>,
    /// For each square that has led nowhere, the most moves that weren't enough from there.
    dead_ends: HashMap<Square, i64>,
    /// The squares of the first path that was found, and all first moves so far.
    squares: Vec<Square>,
    first_moves: Vec<Square>,
    steps: usize,
    widen_at: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    square: Square,
    /// A bit for each move that has yet to be tried, in the order of `Moves::toward`.
    untried: u64,
}

impl<'a> DepthFirstSearch<'a> {
    /// Whether the way of a journey fits the limit on a search's squares.
    pub fn can_reach(journey: Journey, limit: usize) -> bool {
        journey.least_steps() <= limit / SQUARES_FOR_AN_ENTRY
    }

    pub fn new(task: Task<'a>) -> Self {
        let (perimeter, stack, dead_ends, squares, first_moves) = Default::default();
        let patience = task.journey.least_steps().saturating_mul(PATIENCE_FOR_A_MOVE);
        let (estimate, widen_at) = (task.journey.at_least, patience.max(LEAST_PATIENCE));
        Self {
            task,
            estimate,
            perimeter,
            stack,
            dead_ends,
            squares,
            first_moves,
            steps: 0,
            widen_at,
        }
    }

    /// Goes on until the meter has `pause_at` steps, or the estimate's fate is known.
    fn search(&mut self, pause_at: usize, meter: &mut Meter) -> Result<Option<Verdict>, Stop> {
        let lists = self.task.journey.lists(self.estimate);
        if self.stack.is_empty() {
            let Task { leaper, journey: Journey { start, target, .. }, .. } = self.task;
            let untried = leaper.promising_moves(start.offset_to(target), self.estimate);
            meter.reserve(&mut self.stack, FIRST_FRAMES)?;
            self.stack.push(Frame { square: start, untried });
        }
        while meter.steps() < pause_at {
            let depth = self.stack.len();
            let moves_left = self.estimate - i64::try_from(depth).expect("the stack is in memory");
            let mut steps = 1;
            let next = self.next_frame(moves_left, lists, &mut steps);
            meter.spend(steps)?;
            match next {
                Some(Frame { square, .. })
                    if moves_left == self.perimeter.radius
                        || self.squares.get(depth) == Some(&square) =>
                {
                    if !lists {
                        return Ok(Some(Verdict::Moves(self.estimate)));
                    }
                    self.note_a_path(square, meter)?;
                }
                Some(frame) => meter.push(&mut self.stack, frame)?,
                None if depth > 1 => self.retreat(moves_left + 1, meter)?,
                None if self.squares.is_empty() => {
                    self.estimate += self.task.leaper.least_detour();
                    self.stack.clear();
                    break;
                }
                None => return Ok(Some(Verdict::Listed(self.take_the_path()))),
            }
        }
        Ok(None)
    }

    /// The first untried move that could lead to the target in `moves_left` more.
    #[inline]
    fn next_frame(&mut self, moves_left: i64, lists: bool, steps: &mut usize) -> Option<Frame> {
        let Task { board, leaper, journey, .. } = &self.task;
        let frame = self.stack.last_mut()?;
        let offset = frame.square.offset_to(journey.target);
        while frame.untried != 0 {
            let (nth, step) = if lists {
                leaper.moves.preferred(offset).find(|(nth, _)| frame.untried & 1 << nth != 0)?
            } else {
                let nth = frame.untried.trailing_zeros() as usize;
                (nth, *leaper.moves.toward(offset).get(nth)?)
            };
            frame.untried ^= 1 << nth;
            *steps += 1;
            let square = frame.square.plus(step);
            // The last move lands on the target, which may be occupied.
            if moves_left == 0 && square == journey.target {
                return Some(Frame { square, untried: 0 });
            }
            if moves_left == 0 || !board.is_free(square) {
                continue;
            }
            let untried = leaper.promising_moves(square.offset_to(journey.target), moves_left);
            if untried == 0 {
                continue;
            }
            if self.dead_ends.len() > CACHED_DEAD_ENDS {
                *steps += STEPS_FOR_A_COLD_LOOK;
            }
            if self.dead_ends.get(&square).is_none_or(|&too_few| too_few < moves_left)
                && self.perimeter.allows(leaper, square, (self.estimate, moves_left), steps)
            {
                return Some(Frame { square, untried });
            }
        }
        None
    }

    fn retreat(&mut self, moves_left: i64, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(STEPS_FOR_A_DEAD_END)?;
        meter.reserve_in_table(&mut self.dead_ends, 1)?;
        self.dead_ends.extend(self.stack.pop().map(|frame| (frame.square, moves_left)));
        Ok(())
    }

    /// Notes that the stack and then `last` begin a shortest path, and goes back to the start.
    fn note_a_path(&mut self, last: Square, meter: &mut Meter) -> Result<(), Stop> {
        let way = || self.stack.iter().map(|frame| frame.square).chain([last]);
        if self.squares.is_empty() {
            meter.reserve(&mut self.squares, self.stack.len() + 1)?;
            self.squares.extend(way());
            self.perimeter.complete(&mut self.squares, meter)?;
        }
        meter.push(&mut self.first_moves, way().nth(1).unwrap_or(last))?;
        self.stack.truncate(1);
        Ok(())
    }

    fn take_the_path(&mut self) -> Path {
        self.first_moves.sort_unstable();
        let [squares, first_moves] = [&mut self.squares, &mut self.first_moves].map(std::mem::take);
        Path { squares, first_moves }
    }
}

impl Method for DepthFirstSearch<'_> {
    fn run(&mut self, steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        let (meter, limit) = (&mut *work.meter, self.task.limit);
        let before = meter.steps();
        if self.steps >= self.widen_at {
            self.widen_at = self.steps.saturating_mul(2);
            if self.perimeter.can_widen(self.estimate) {
                let Some(bound) = self.perimeter.widen(&self.task, self.estimate, meter)? else {
                    return Ok(Turn::Answered(Verdict::Enclosed(self.task.journey.target)));
                };
                self.estimate = self.estimate.max(bound);
                self.stack.clear();
                self.first_moves.clear();
            }
        }
        // It stops now and then, so that it never gets far past its limits.
        let steps = steps.min(self.widen_at - self.steps).min(limit);
        let verdict = self.search(meter.steps().saturating_add(steps), meter)?;
        self.steps += meter.steps() - before;

        let is_too_large =
            self.dead_ends.len().max(self.stack.len()) > limit / SQUARES_FOR_AN_ENTRY;
        let is_too_slow = self.steps > self.task.allowance().remaining();
        Ok(match verdict {
            Some(verdict) => Turn::Answered(verdict),
            None if is_too_large || is_too_slow => Turn::GaveUp,
            None => Turn::Paused,
        })
    }
}

impl Footprint for DepthFirstSearch<'_> {
    fn footprint(&self) -> usize {
        let path = self.squares.footprint() + self.first_moves.footprint();
        self.perimeter.footprint() + self.stack.footprint() + self.dead_ends.footprint() + path
    }
}

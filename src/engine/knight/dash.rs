//! A *dash*: an iterative-deepening depth-first search (IDA\*) that soon gives up.
//!
//! Among few obstacles it arrives in as many steps as the journey has moves, where a BFS covers an
//! area. It allocates nothing.

use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::board::obstacle_index::ObstacleIndex;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::method::{Method, Turn, Workspace};

/// A run reports to the meter after this many moves, forward or back.
const MOVES_BETWEEN_REPORTS: usize = 1024;
/// The most extra moves that are tried.
const LONGEST_DETOUR: i64 = 4;
/// The moves of a knight whose goal lies mostly ahead and a little aside, the most promising first.
const MOVES: [(i64, i64); 8] =
    [(2, 1), (1, 2), (2, -1), (1, -2), (-1, 2), (-2, 1), (-1, -2), (-2, -1)];
/// The moves that a run can take back in a row.
const TRAIL: usize = 8;
/// A run may take back this many moves, and one more for every two that it has gained.
const FREE_RETREATS: usize = 8;

/// The runs of one journey. An arrival is exact, since every shorter way was ruled out before it.
pub struct Dash {
    journey: Journey,
    /// `None` once it has given up.
    next: Option<NextRun>,
    /// The squares that its runs may still land on.
    allowance: Allowance,
}

#[derive(Clone, Copy)]
struct NextRun {
    detour: i64,
    is_from_the_start: bool,
}

impl Dash {
    /// A dash for one journey. It can't list a path with its first moves, so for those it gives up
    /// at once.
    #[inline]
    pub fn new(journey: Journey, allowance: Allowance) -> Self {
        let can_arrive = journey.least_steps() <= allowance.remaining();
        let can_help = journey.list_up_to.is_none() && can_arrive;
        let first = NextRun { detour: 0, is_from_the_start: true };
        Self { journey, next: can_help.then_some(first), allowance }
    }

    pub fn has_given_up(&self) -> bool {
        self.next.is_none()
    }

    /// Makes runs until one arrives. `None` if it gives up.
    #[inline]
    pub fn finish(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<i64>, Stop> {
        while !self.has_given_up() {
            if let Some(moves) = self.run_once(board, meter)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The distance, if the next run arrives.
    #[inline]
    fn run_once(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<i64>, Stop> {
        let Some(NextRun { detour, is_from_the_start }) = self.next else { return Ok(None) };
        let Journey { start, target, at_least, .. } = self.journey;
        let (from, goal) = if is_from_the_start { (start, target) } else { (target, start) };
        let moves = at_least + detour;
        let run = Run::new(from, goal, moves);
        self.next = match run.finish(board, &mut self.allowance, meter)? {
            Outcome::Arrived => return Ok(Some(moves)),
            // Every move changes colour, so the next longer way has two more moves.
            Outcome::TriedEveryWay if detour < LONGEST_DETOUR => {
                Some(NextRun { detour: detour + 2, is_from_the_start: true })
            }
            // Runs fail near their goal, where there is the least choice. So try the other way.
            Outcome::GaveUp if is_from_the_start => {
                Some(NextRun { detour, is_from_the_start: false })
            }
            Outcome::TriedEveryWay | Outcome::GaveUp | Outcome::WentTooFar => None,
        };
        Ok(None)
    }
}

impl Method for Dash {
    fn run(&mut self, _steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        Ok(match self.run_once(work.obstacles.board, work.meter)? {
            Some(moves) => Turn::Answered(Verdict::Moves(moves)),
            None if self.has_given_up() => Turn::GaveUp,
            None => Turn::Paused,
        })
    }

    fn shortest_turn(&self, _obstacles: &ObstacleIndex) -> usize {
        self.journey.least_steps()
    }
}

impl Footprint for Dash {
    fn footprint(&self) -> usize {
        0
    }
}

enum Outcome {
    Arrived,
    TriedEveryWay,
    GaveUp,
    WentTooFar,
}

/// A search for a way of one exact length.
struct Run {
    goal: Square,
    here: Frame,
    /// The last squares that were left, so that the run can go back to them.
    trail: [Frame; TRAIL],
    moves_left: i64,
    depth: usize,
    deepest: usize,
    retreats: usize,
}

/// A square on the way, and how many of the `MOVES` have been tried from it.
#[derive(Clone, Copy)]
struct Frame {
    square: Square,
    tried: usize,
}

impl Run {
    fn new(from: Square, goal: Square, moves: i64) -> Self {
        let here = Frame { square: from, tried: 0 };
        let trail = [here; TRAIL];
        Self { goal, here, trail, moves_left: moves, depth: 0, deepest: 0, retreats: 0 }
    }

    #[inline]
    fn finish(
        mut self,
        board: &Board,
        allowance: &mut Allowance,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        loop {
            let (moves, outcome) = self.go_on(board);
            meter.spend(moves)?;
            if allowance.spend(moves).is_err() && !matches!(outcome, Some(Outcome::Arrived)) {
                return Ok(Outcome::WentTooFar);
            }
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
    }

    /// Returns how many moves it made, forward or back, and the outcome if the run is over.
    #[inline]
    fn go_on(&mut self, board: &Board) -> (usize, Option<Outcome>) {
        for made in 0..MOVES_BETWEEN_REPORTS {
            match self.next_move(board) {
                Some(_) if self.moves_left == 1 => return (made + 1, Some(Outcome::Arrived)),
                Some(square) => self.advance(square),
                None if self.depth == 0 => return (made + 1, Some(Outcome::TriedEveryWay)),
                None if self.is_stuck() => return (made + 1, Some(Outcome::GaveUp)),
                None => self.retreat(),
            }
        }
        (MOVES_BETWEEN_REPORTS, None)
    }

    fn advance(&mut self, square: Square) {
        self.trail[self.depth % TRAIL] = self.here;
        self.here = Frame { square, tried: 0 };
        self.moves_left -= 1;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
    }

    fn retreat(&mut self) {
        self.moves_left += 1;
        self.depth -= 1;
        self.retreats += 1;
        self.here = self.trail[self.depth % TRAIL];
    }

    fn is_stuck(&self) -> bool {
        let trail_is_used_up = self.depth + TRAIL == self.deepest;
        trail_is_used_up || self.retreats > FREE_RETREATS + self.deepest / 2
    }

    /// The first untried move that lands on a free square from which the goal is still in range.
    #[inline]
    fn next_move(&mut self, board: &Board) -> Option<Square> {
        let here = self.here.square;
        let down = self.goal.row() - here.row();
        let right = self.goal.col() - here.col();
        let is_steep = down.abs() > right.abs();
        let long_gap = down.abs().max(right.abs());
        let short_gap = down.abs().min(right.abs());
        let moves_after = self.moves_left - 1;
        let toward = |gap: i64, length: i64| if gap < 0 { -length } else { length };

        while let Some(&(ahead, aside)) = MOVES.get(self.here.tried) {
            self.here.tried += 1;
            let long = (long_gap - ahead).abs();
            let short = (short_gap - aside).abs();
            // A move covers at most 2 squares along one axis, and 3 along both.
            if long.max(short) > 2 * moves_after || long + short > 3 * moves_after {
                continue;
            }
            let (rows, cols) = if is_steep { (ahead, aside) } else { (aside, ahead) };
            let row = here.row() + toward(down, rows);
            let col = here.col() + toward(right, cols);
            let next = Square::new(row, col);
            if moves_after == 0 || board.is_free(next) {
                return Some(next);
            }
        }
        None
    }
}

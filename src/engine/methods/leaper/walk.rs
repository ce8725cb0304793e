//! Puts the moves of a plan in an order that lands only on free squares. It is greedy, and may get
//! stuck. If it arrives, the plan's length is the distance, since no board has a shorter way.

use super::plan::MovePlan;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::piece::Leaper;

const PLANNED_MOVES_IN_A_STEP: usize = 3;

/// Which of the moves that fit a walk makes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// The other moves before the main ones, each away from the edges. The main moves
    /// then always fit between the edges.
    OthersFirst,
    /// The move that is left most often. That keeps the most choice for passing obstacles.
    CommonestFirst,
}

pub enum Progress {
    Arrived(Verdict),
    Paused,
    Stuck,
}

/// A walk that can be paused.
pub struct Walk<'a> {
    board: &'a Board,
    order: Order,
    moves: i64,
    here: Square,
    /// The moves that are still to be made.
    left: MovePlan,
    moves_left: i64,
    others_left: i64,
    /// How many more main moves it may make only to get room for the others.
    spare_main_moves: i64,
    /// The distance from an edge at which that edge no longer matters.
    ample_room: i64,
    /// The squares so far, if the path is to be listed.
    squares: Option<Vec<Square>>,
}

impl<'a> Walk<'a> {
    pub fn new(
        board: &'a Board,
        leaper: &Leaper,
        journey: Journey,
        plan: &MovePlan,
        order: Order,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let moves = plan.moves();
        let others_left = plan.counts[MovePlan::MAIN_MOVES..].iter().map(|&(_, count)| count).sum();
        let length = usize::try_from(moves + 1).ok().filter(|_| journey.lists(moves));
        let mut squares = length.map(|length| meter.with_capacity(length)).transpose()?;
        if let Some(squares) = &mut squares {
            squares.push(journey.start);
        }
        Ok(Self {
            board,
            order,
            moves,
            here: journey.start,
            left: MovePlan { counts: meter.collect(plan.counts.iter().copied())? },
            moves_left: moves,
            others_left,
            // Each main move gains a square of room at least, on each axis where it gains any.
            spare_main_moves: 2 * leaper.longest_leap * (others_left + 1),
            ample_room: 2 * leaper.longest_leap,
            squares,
        })
    }

    /// Walks on for about this many steps.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Progress, Stop> {
        let pause_at = meter.steps().saturating_add(steps);
        let needs_every_square = self.squares.is_some() || !self.board.is_open();
        let has_no_edges = matches!(self.board.extent, Extent::Infinite);
        while self.moves_left > 0 && (needs_every_square || !has_no_edges) {
            if meter.steps() >= pause_at {
                return Ok(Progress::Paused);
            }
            meter.spend(1 + self.left.counts.len() / PLANNED_MOVES_IN_A_STEP)?;
            let Some(index) = self.next_move() else { return Ok(Progress::Stuck) };
            // If one main move fits between the edges, all of them can be ordered.
            if self.others_left == 0 && !needs_every_square {
                break;
            }
            self.make(index);
            if self.spare_main_moves < 0 && !needs_every_square {
                return Ok(Progress::Stuck);
            }
        }
        Ok(Progress::Arrived(match self.squares.take() {
            Some(squares) => Verdict::Listed(Path { squares, first_moves: Vec::new() }),
            None => Verdict::Moves(self.moves),
        }))
    }

    /// The index in the plan of the move to make now.
    #[inline]
    fn next_move(&self) -> Option<usize> {
        let counts = &self.left.counts;
        let fits = |index: &usize| {
            let (step, count) = counts[*index];
            count > 0 && (self.moves_left == 1 || self.board.is_free(self.here.plus(step)))
        };
        if self.others_left == 0 {
            let commoner = usize::from(counts[1].1 > counts[0].1);
            return [commoner, 1 - commoner].into_iter().find(fits);
        }
        let fitting = (0..counts.len()).filter(fits);
        match self.order {
            Order::CommonestFirst => fitting.max_by_key(|&index| counts[index].1),
            Order::OthersFirst => fitting.min_by_key(|&index| {
                let landing = self.here.plus(counts[index].0);
                (index < MovePlan::MAIN_MOVES, self.lack_of_room(landing))
            }),
        }
    }

    #[inline]
    fn make(&mut self, index: usize) {
        let (step, count) = &mut self.left.counts[index];
        *count -= 1;
        self.moves_left -= 1;
        self.here = self.here.plus(*step);
        if index < MovePlan::MAIN_MOVES {
            self.spare_main_moves -= 1;
        } else {
            self.others_left -= 1;
        }
        if let Some(squares) = &mut self.squares {
            squares.push(self.here);
        }
    }

    /// How much a square lacks of the room that any move needs. It is 0 away from the edges.
    fn lack_of_room(&self, square: Square) -> i64 {
        let Extent::Finite { rows, cols } = self.board.extent else { return 0 };
        let lack = |at: i64, side: i64| (self.ample_room - at.min(side - 1 - at)).max(0);
        lack(square.row(), rows).pow(2) + lack(square.col(), cols).pow(2)
    }
}

impl Footprint for Walk<'_> {
    fn footprint(&self) -> usize {
        self.left.footprint() + self.squares.footprint()
    }
}

//! Puts the moves of a plan in an order that lands only on free squares. It is greedy, and may get
//! stuck. If it arrives, the plan's length is the distance, since no board has a shorter way.
//!
//! The other moves come before the main ones, each away from the edges. The main moves then always
//! fit between the edges.

use super::BAND_IN_LEAPS;
use super::plan::MovePlan;
use crate::engine::board::Board;
use crate::engine::board::band::Band;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::Leaper;
use crate::engine::piece::vector::{Vector, minus};
use crate::engine::search::journey::Journey;
use crate::engine::search::line_of_sight;
use crate::engine::search::method::Workspace;

const PLANNED_MOVES_IN_A_STEP: usize = 3;
const LISTED_MOVES_IN_A_STEP: usize = 2;

pub enum Progress {
    Arrived,
    Paused,
    Stuck,
}

/// A walk that can be paused.
pub struct Walk<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
    here: Square,
    target: Square,
    pub length: i64,
    /// The moves that are still to be made.
    left: MovePlan,
    moves_left: i64,
    /// Whether it has looked along the line of its main moves.
    has_looked: bool,
    /// The squares so far, if the path is to be listed.
    pub squares: Option<Vec<Square>>,
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board, leaper: &'a Leaper, journey: Journey, plan: MovePlan) -> Self {
        let length = plan.moves();
        Self {
            board,
            leaper,
            here: journey.start,
            target: journey.target,
            length,
            left: plan,
            moves_left: length,
            has_looked: false,
            squares: journey.lists(length).then(Vec::new),
        }
    }

    /// Walks on, until the meter has `pause_at` steps.
    pub fn run(&mut self, pause_at: usize, work: &mut Workspace) -> Result<Progress, Stop> {
        let most_moves = i64::try_from(work.limit).unwrap_or(i64::MAX);
        while self.moves_left > 0 {
            if work.meter.steps() >= pause_at {
                return Ok(Progress::Paused);
            }
            work.meter.spend(1 + self.left.counts.len() / PLANNED_MOVES_IN_A_STEP)?;
            let has_others =
                self.left.counts[MovePlan::MAIN_MOVES..].iter().any(|&(_, count)| count > 0);
            let step = match (has_others, &self.squares) {
                (true, _) => self.take_a_move_away_from_the_edges(),
                (false, Some(_)) => self.take_the_preferred_move(work.meter)?,
                (false, None) => self.take_a_main_move(),
            };
            let Some(step) = step else { return Ok(Progress::Stuck) };
            if let Some(squares) = &mut self.squares {
                work.meter.push(squares, self.here)?;
            } else if !has_others && !self.has_looked {
                // One main move fits between the edges, so all of them can be ordered near the line.
                if self.look_along_the_line(work)? {
                    break;
                }
                if self.moves_left > most_moves {
                    return Ok(Progress::Stuck);
                }
            } else if self.length - self.moves_left > most_moves {
                return Ok(Progress::Stuck);
            }
            self.here = self.here.plus(step);
            self.moves_left -= 1;
        }
        if let Some(squares) = &mut self.squares {
            work.meter.push(squares, self.target)?;
        }
        Ok(Progress::Arrived)
    }

    fn look_along_the_line(&mut self, work: &mut Workspace) -> Result<bool, Stop> {
        self.has_looked = true;
        let band =
            Band::new(self.here, self.target, BAND_IN_LEAPS * self.leaper.moves.longest_leap);
        let steps = usize::try_from(self.moves_left).unwrap_or(usize::MAX);
        line_of_sight::is_clear(work.obstacles, &band, [self.here, self.target], steps, work.meter)
    }

    /// Takes one of the other moves, or a main move if none of those fits.
    fn take_a_move_away_from_the_edges(&mut self) -> Option<Vector> {
        let fitting = (0..self.left.counts.len()).filter(|&index| self.has_a_fitting_move(index));
        let index = fitting.min_by_key(|&index| {
            let landing = self.here.plus(self.left.counts[index].0);
            (index < MovePlan::MAIN_MOVES, self.lack_of_clearance(landing))
        })?;
        Some(self.take(index))
    }

    /// Takes the main move that is left more often. That keeps the most choice for passing obstacles.
    #[inline]
    fn take_a_main_move(&mut self) -> Option<Vector> {
        let commoner = usize::from(self.left.counts[1].1 > self.left.counts[0].1);
        let index = [commoner, 1 - commoner].into_iter().find(|&at| self.has_a_fitting_move(at))?;
        Some(self.take(index))
    }

    /// Takes the move that a path prefers. If the plan lacks it, the table may have an equally
    /// short plan for the rest.
    fn take_the_preferred_move(&mut self, meter: &mut Meter) -> Result<Option<Vector>, Stop> {
        let (leaper, offset) = (self.leaper, self.here.offset_to(self.target));
        meter.spend(leaper.moves.all.len() / LISTED_MOVES_IN_A_STEP)?;
        for (_, step) in leaper.moves.preferred(offset) {
            let is_planned = |&(planned, count): &(Vector, i64)| planned == step && count > 0;
            let planned = self.left.counts.iter().position(is_planned);
            let rest = minus(offset, step);
            if let Some(index) = planned.filter(|_| self.fits(step)) {
                return Ok(Some(self.take(index)));
            }
            if leaper.has_tables()
                && leaper.may_arrive(rest, self.moves_left - 1)
                && self.fits(step)
                && let Some(plan) = MovePlan::from_the_table(leaper, rest, meter)?
            {
                meter.free(std::mem::replace(&mut self.left, plan));
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    #[inline]
    fn has_a_fitting_move(&self, index: usize) -> bool {
        let (step, count) = self.left.counts[index];
        count > 0 && self.fits(step)
    }

    /// The last move lands on the target, which may be occupied.
    #[inline]
    fn fits(&self, step: Vector) -> bool {
        self.moves_left == 1 || self.board.is_free(self.here.plus(step))
    }

    #[inline]
    fn take(&mut self, index: usize) -> Vector {
        let (step, count) = &mut self.left.counts[index];
        *count -= 1;
        *step
    }

    /// How much nearer to the edges a square is than any move needs. It is 0 away from the edges.
    fn lack_of_clearance(&self, square: Square) -> i64 {
        let Extent::Finite { rows, cols } = self.board.extent else { return 0 };
        let ample = BAND_IN_LEAPS * self.leaper.moves.longest_leap;
        let lack = |at: i64, side: i64| (ample - at.min(side - 1 - at)).max(0);
        lack(square.row(), rows).pow(2) + lack(square.col(), cols).pow(2)
    }
}

impl Footprint for Walk<'_> {
    fn footprint(&self) -> usize {
        self.left.footprint() + self.squares.footprint()
    }
}

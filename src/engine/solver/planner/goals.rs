//! The other ends of a source's pairs.

use crate::engine::board::Board;
use crate::engine::board::square_set::SquareSet;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter, Stop};

/// Marking a goal for a flood, or noting its distance.
pub const STEPS_FOR_A_GOAL: usize = 2;

/// A journey is as long backwards as forwards, so either end of a pair can be its goal.
#[derive(Clone, Copy)]
pub struct Goal {
    pub square: Square,
    pub is_the_target: bool,
    /// Where its answer belongs.
    pub index: usize,
}

impl Goal {
    /// The start and the target.
    pub fn ends(self, source: Square) -> (Square, Square) {
        if self.is_the_target { (source, self.square) } else { (self.square, source) }
    }

    /// Goals with the same key have the same answer.
    pub fn key(self) -> (Square, bool) {
        (self.square, self.is_the_target)
    }
}

/// A list of goals, which any number of sources may share. It owns the set that floods look for, so
/// that set is never used with another list.
pub struct Goals<L> {
    list: L,
    count: usize,
    /// The goals as a set. It is made for the first flood.
    set: Option<GoalSet>,
}

pub struct GoalSet {
    pub squares: SquareSet,
    pub count: usize,
}

impl<L: Iterator<Item = Goal> + Clone> Goals<L> {
    pub fn new(list: L) -> Self {
        Self { count: list.clone().count(), list, set: None }
    }

    /// Each goal, with how many are left from it on.
    pub fn counting_down(&self) -> impl Iterator<Item = (Goal, usize)> + use<L> {
        self.list.clone().zip((1..=self.count).rev())
    }

    pub fn set(&mut self, board: &Board, meter: &mut Meter) -> Result<&GoalSet, Stop> {
        let set = match self.set.take() {
            Some(set) => set,
            None => meter.scope(|meter| GoalSet::new(board, self.list.clone(), meter))?,
        };
        Ok(self.set.insert(set))
    }
}

impl GoalSet {
    fn new(
        board: &Board,
        list: impl Iterator<Item = Goal>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut set = Self { squares: SquareSet::for_look_ups(board.extent), count: 0 };
        for Goal { square, .. } in list {
            meter.spend(STEPS_FOR_A_GOAL)?;
            if !set.squares.contains(square) {
                set.squares.insert(square, meter)?;
                set.count += 1;
            }
        }
        Ok(set)
    }
}

impl Footprint for GoalSet {
    fn footprint(&self) -> usize {
        self.squares.footprint()
    }
}

impl<L> Footprint for Goals<L> {
    fn footprint(&self) -> usize {
        self.set.footprint()
    }
}

//! What the floods from one source have found.

use hashbrown::HashMap;

use super::goals::{GoalSet, STEPS_FOR_A_GOAL};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::search::bfs::Flood;

#[derive(Default)]
pub struct Findings {
    moves: HashMap<Square, u64>,
    /// How many goals haven't been settled. It is `None` before the first flood.
    missing: Option<usize>,
}

impl Findings {
    /// Forgets everything, for the next source.
    #[inline]
    pub fn clear(&mut self) {
        if self.missing.take().is_some() {
            self.moves.clear();
        }
    }

    /// Prepares for a flood from `source`. What earlier floods from it have found stays.
    pub fn begin(
        &mut self,
        source: Square,
        goals: &GoalSet,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.missing.is_none() {
            meter.reserve_in_table(&mut self.moves, goals.count)?;
            if goals.squares.contains(source) {
                self.moves.insert(source, 0);
            }
            self.missing = Some(goals.count - self.moves.len());
        }
        Ok(())
    }

    /// Takes the flood a layer further, and returns how many goals that settled. A flood that runs
    /// out settles all that are missing: they can't be reached.
    #[inline]
    pub fn advance(&mut self, flood: &mut Flood, meter: &mut Meter) -> Result<usize, Failure> {
        if !flood.advance(meter)? {
            return Ok(self.missing.replace(0).unwrap_or(0));
        }
        let (before, depth) = (self.moves.len(), flood.depth().cast_unsigned());
        flood.for_each_goal(|goal| _ = self.moves.insert(goal, depth));
        let found = self.moves.len() - before;
        self.missing = self.missing.map(|missing| missing - found);
        meter.spend(STEPS_FOR_A_GOAL * found)?;
        Ok(found)
    }

    /// Whether every goal is settled.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.missing == Some(0)
    }

    /// Whether `moves` has the answer for this goal.
    #[inline]
    pub fn settles(&self, goal: Square) -> bool {
        self.missing.is_some() && (self.is_complete() || self.moves.contains_key(&goal))
    }

    #[inline]
    pub fn moves(&self, goal: Square) -> Option<u64> {
        self.moves.get(&goal).copied()
    }
}

//! The two kinds of list that the planner answers, and how each is grouped by source.

use hashbrown::HashMap;

use super::{Pair, Planner, Refusal};
use crate::engine::board::geometry::Square;
use crate::engine::error::ErrorKind;
use crate::meter::{Meter, Stop};

/// Counting a pair's ends, choosing its source, and sorting it by that.
const STEPS_TO_GROUP_A_PAIR: usize = 12;

impl Planner<'_, '_> {
    /// Row after row, with a row for each start. The squares of the shorter list are the sources.
    pub fn matrix(
        &mut self,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Option<u64>>, ErrorKind> {
        let (rows, cols) = (starts.len(), targets.len());
        self.solver.meter.foresee(rows * cols)?;
        let mut distances = self.solver.meter.vec(None, rows * cols)?;
        let answer = &mut |place, distance| distances[place] = distance;
        let pair = |row: usize, col: usize| Pair {
            start: starts[row],
            target: targets[col],
            place: row * cols + col,
        };
        let outcome = if rows <= cols {
            (0..rows).try_for_each(|row| {
                self.answer_from(starts[row], &(0..cols).map(|col| pair(row, col)), answer)
            })
        } else {
            (0..cols).try_for_each(|col| {
                self.answer_from(targets[col], &(0..rows).map(|row| pair(row, col)), answer)
            })
        };
        outcome.map_err(|refusal| refusal.error)?;
        Ok(distances)
    }

    /// Calls `answer` with the place and the distance of each pair, in no fixed order. There are
    /// at most `count` pairs.
    ///
    /// They are answered as they come, until they have cost as much as grouping all of them would.
    /// So a batch of quick journeys is never grouped.
    pub fn batch(
        &mut self,
        mut pairs: impl Iterator<Item = Pair> + Clone,
        count: usize,
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), Refusal> {
        let group_at = self.solver.meter.steps() + STEPS_TO_GROUP_A_PAIR * count;
        while self.solver.meter.steps() < group_at {
            let Some(pair) = pairs.next() else { return Ok(()) };
            self.answer_alone(pair, answer)?;
        }

        let Some(Pair { place, .. }) = pairs.clone().next() else { return Ok(()) };
        let grouped = match self.solver.meter.scope(|meter| by_source(pairs.clone(), meter)) {
            Ok(grouped) => grouped,
            Err(Stop::NeverFits { .. }) => {
                return pairs.try_for_each(|pair| self.answer_alone(pair, answer));
            }
            Err(stop) => return Err(Refusal { place, error: stop.into() }),
        };
        for group in grouped.chunk_by(|(one, _), (other, _)| one == other) {
            let (source, _) = group[0];
            self.answer_from(source, &group.iter().map(|&(_, pair)| pair), answer)?;
            self.solver.meter.free(self.goals.take());
        }
        self.solver.meter.free(grouped);
        Ok(())
    }

    #[inline]
    fn answer_alone(
        &mut self,
        pair: Pair,
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), Refusal> {
        let place = pair.place;
        answer(place, self.alone(pair).map_err(|error| Refusal { place, error })?);
        Ok(())
    }
}

/// Each pair with its source, sorted by that. The source is the end that more pairs have.
fn by_source(
    pairs: impl Iterator<Item = Pair> + Clone,
    meter: &mut Meter,
) -> Result<Vec<(Square, Pair)>, Stop> {
    let mut uses: HashMap<Square, usize> = HashMap::new();
    let mut count = 0;
    for Pair { start, target, .. } in pairs.clone() {
        meter.spend(STEPS_TO_GROUP_A_PAIR / 2)?;
        meter.make_room_in_table(&mut uses, 2)?;
        *uses.entry(start).or_default() += 1;
        *uses.entry(target).or_default() += 1;
        count += 1;
    }
    let mut grouped = meter.with_capacity(count)?;
    for pair @ Pair { start, target, .. } in pairs {
        meter.spend(STEPS_TO_GROUP_A_PAIR / 2)?;
        let source = if uses[&start] >= uses[&target] { start } else { target };
        grouped.push((source, pair));
    }
    grouped.sort_unstable_by_key(|&(source, _)| source);
    Ok(grouped)
}

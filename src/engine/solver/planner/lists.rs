//! The lists that the planner answers, and how each is grouped by source.

use hashbrown::HashMap;

use super::Planner;
use super::goals::{Goal, Goals};
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::solver::Solver;

/// Counting a pair's ends, choosing its source, and sorting it by that.
const STEPS_TO_GROUP_A_PAIR: usize = 12;
/// The first pairs may cost this part of the grouping, so that one costly pair decides nothing.
const PARTS_OF_THE_GROUPING: usize = 8;
const STEPS_TO_FIND_A_REPEAT: usize = 2;

/// One journey of a list.
#[derive(Clone, Copy)]
pub struct Pair {
    pub start: Square,
    pub target: Square,
    /// Where its answer belongs.
    pub index: usize,
}

/// Why a list went unanswered, and the index of the pair at which that happened.
#[derive(Debug)]
pub struct PairFailure {
    pub index: usize,
    pub error: Failure,
}

/// A batch is grouped once its pairs have cost more than grouping them would. So a batch of quick
/// journeys is never grouped.
pub(super) struct GroupingRule {
    group_at: usize,
}

impl GroupingRule {
    pub fn new(pairs: usize, meter: &Meter) -> Self {
        Self { group_at: meter.steps() + STEPS_TO_GROUP_A_PAIR * pairs / PARTS_OF_THE_GROUPING }
    }

    #[inline]
    pub fn allows_another_alone(&mut self, meter: &Meter) -> bool {
        self.group_at += STEPS_TO_GROUP_A_PAIR;
        meter.steps() < self.group_at
    }
}

impl Solver<'_> {
    /// Row after row, with a row for each start. The sources are the different squares of the list
    /// that has fewer.
    pub fn matrix(
        &mut self,
        board: &Board,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Option<u64>>, Failure> {
        if targets.len().max(1) > self.limits.most_targets(starts.len()) {
            return Err(Failure::MatrixTooLarge(self.limits.matrix_pairs));
        }
        let pairs = starts.len() * targets.len();
        self.meter.foresee(pairs)?;
        let rows = Axis::new(starts, targets.len(), &mut self.meter)?;
        let cols = Axis::new(targets, 1, &mut self.meter)?;
        let mut distances = self.meter.vec(None, pairs)?;

        let is_the_target = rows.different().count() <= cols.different().count();
        let (sources, others) = if is_the_target { (&rows, &cols) } else { (&cols, &rows) };
        let list = others.different().map(|(square, index)| Goal { square, is_the_target, index });
        let mut goals = Goals::new(list);
        let mut planner = Planner::new(self, board, starts.iter().chain(targets).copied());
        for (source, first_index) in sources.different() {
            let answer = &mut |index, distance| distances[first_index + index] = distance;
            planner.answer_from(source, &mut goals, answer).map_err(|failure| failure.error)?;
        }

        if rows.has_repeats() || cols.has_repeats() {
            for (row, first_row) in rows.indices() {
                self.meter.spend(targets.len())?;
                for (col, first_col) in cols.indices() {
                    distances[row + col] = distances[first_row + first_col];
                }
            }
        }
        self.meter.free(goals);
        self.meter.free(rows.first_mentions);
        self.meter.free(cols.first_mentions);
        Ok(distances)
    }

    /// Calls `answer` with the index and the distance of each pair, in no fixed order. There are
    /// at most `count` pairs.
    ///
    /// They are answered as they come, until the [`GroupingRule`] says otherwise.
    pub fn batch(
        &mut self,
        board: &Board,
        mut pairs: impl Iterator<Item = Pair> + Clone,
        count: usize,
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), PairFailure> {
        let mut rule = GroupingRule::new(count, &self.meter);
        let planner = &mut Planner::new(self, board, ends_of(pairs.clone()));
        while rule.allows_another_alone(&planner.solver.meter) {
            let Some(pair) = pairs.next() else { return Ok(()) };
            planner.answer_alone(pair, answer)?;
        }

        let Some(Pair { index, .. }) = pairs.clone().next() else { return Ok(()) };
        let grouped = match planner.solver.meter.scope(|meter| by_source(pairs.clone(), meter)) {
            Ok(grouped) => grouped,
            Err(Stop::OutOfMemory { .. }) => {
                return pairs.try_for_each(|pair| planner.answer_alone(pair, answer));
            }
            Err(stop) => return Err(PairFailure { index, error: stop.into() }),
        };
        for group in grouped.chunk_by(|(one, _), (other, _)| one == other) {
            planner.answer_a_group(group, answer)?;
        }
        self.meter.free(grouped);
        Ok(())
    }
}

impl Planner<'_, '_> {
    #[inline]
    fn answer_alone(
        &mut self,
        Pair { start, target, index }: Pair,
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), PairFailure> {
        answer(index, self.alone(start, target).map_err(|error| PairFailure { index, error })?);
        Ok(())
    }

    /// The goals of one source, with equal ones next to each other. Only the first of those is searched.
    fn answer_a_group(
        &mut self,
        group: &[(Square, Goal)],
        answer: &mut impl FnMut(usize, Option<u64>),
    ) -> Result<(), PairFailure> {
        let (source, _) = group[0];
        let goal_at = |nth: usize| group[nth].1;
        let is_a_repeat = |&nth: &usize| nth > 0 && goal_at(nth).key() == goal_at(nth - 1).key();
        let firsts = (0..group.len()).filter(|nth| !is_a_repeat(nth));
        let mut goals = Goals::new(firsts.map(|nth| Goal { index: nth, ..goal_at(nth) }));
        let answer_all = &mut |first: usize, distance| {
            let repeats = (first + 1..group.len()).take_while(is_a_repeat);
            [first].into_iter().chain(repeats).for_each(|nth| answer(goal_at(nth).index, distance));
        };
        let outcome = self.answer_from(source, &mut goals, answer_all);
        self.solver.meter.free(goals);
        outcome.map_err(|failure| PairFailure { index: goal_at(failure.index).index, ..failure })
    }
}

pub(super) fn ends_of(pairs: impl Iterator<Item = Pair>) -> impl Iterator<Item = Square> {
    pairs.flat_map(|pair| [pair.start, pair.target])
}

/// Each pair as a source and a goal, sorted. The source is the end that more pairs have.
fn by_source(
    pairs: impl Iterator<Item = Pair> + Clone,
    meter: &mut Meter,
) -> Result<Vec<(Square, Goal)>, Stop> {
    let mut uses: HashMap<Square, usize> = HashMap::new();
    let mut count = 0;
    for Pair { start, target, .. } in pairs.clone() {
        meter.spend(STEPS_TO_GROUP_A_PAIR / 2)?;
        meter.reserve_in_table(&mut uses, 2)?;
        *uses.entry(start).or_default() += 1;
        *uses.entry(target).or_default() += 1;
        count += 1;
    }
    let mut grouped = meter.with_capacity(count)?;
    for Pair { start, target, index } in pairs {
        meter.spend(STEPS_TO_GROUP_A_PAIR / 2)?;
        let is_the_target = uses[&start] >= uses[&target];
        let (source, square) = if is_the_target { (start, target) } else { (target, start) };
        grouped.push((source, Goal { square, is_the_target, index }));
    }
    grouped.sort_unstable_by_key(|&(source, goal)| (source, goal.key()));
    Ok(grouped)
}

/// One list of a matrix.
struct Axis<'a> {
    squares: &'a [Square],
    /// For each square, the index at which the list first has it.
    first_mentions: Vec<usize>,
    /// How far apart the entries of two squares in a row lie in the matrix.
    stride: usize,
}

impl<'a> Axis<'a> {
    fn new(squares: &'a [Square], stride: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let first_mentions = meter.scope(|meter| {
            let mut first_mentions = meter.with_capacity(squares.len())?;
            let mut known = HashMap::new();
            meter.reserve_in_table(&mut known, squares.len())?;
            for (index, square) in squares.iter().enumerate() {
                meter.spend(STEPS_TO_FIND_A_REPEAT)?;
                first_mentions.push(*known.entry(square).or_insert(index));
            }
            Ok::<_, Stop>(first_mentions)
        })?;
        Ok(Self { squares, first_mentions, stride })
    }

    /// Each square's index in the matrix, and that of its first mention.
    fn indices(&self) -> impl Iterator<Item = (usize, usize)> {
        let indices = self.first_mentions.iter().enumerate();
        indices.map(|(index, first)| (index * self.stride, first * self.stride))
    }

    /// Each different square, with its index.
    fn different(&self) -> impl Iterator<Item = (Square, usize)> + Clone {
        let firsts =
            self.first_mentions.iter().enumerate().filter(|&(index, &first)| index == first);
        firsts.map(|(index, _)| (self.squares[index], index * self.stride))
    }

    fn has_repeats(&self) -> bool {
        self.different().count() < self.squares.len()
    }
}

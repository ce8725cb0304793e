//! The moves of a shortest journey on a board with no edges and no obstacles, in any order.
//!
//! Most of them are the two *main moves* of the offset's cone, `p` and `q`.

use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::piece::vector::{Symmetry, Vector, in_the_first_octant, minus};
use crate::engine::piece::{Cone, Leaper, Remainders};

const STEPS_FOR_A_PLAN: usize = 8;
const STEPS_FOR_A_LENGTH: usize = 4;

/// How often a journey makes each move.
pub struct MovePlan {
    /// The two main moves come first, even if their count is 0.
    pub counts: Vec<(Vector, i64)>,
}

impl MovePlan {
    pub const MAIN_MOVES: usize = 2;

    /// The plan that the cone's table gives. It is `None` if the piece has no tables, or if the
    /// table's moves would take the rest of the offset out of its cone.
    pub fn from_the_table(
        leaper: &Leaper,
        offset: Vector,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let Some((cone, table)) = table_for(leaper, offset) else { return Ok(None) };
        Self::new(cone, offset, table.moves(cone, in_the_first_octant(offset)), meter).map(Some)
    }

    /// The length of that plan. This is quicker than to make the plan.
    #[inline]
    pub fn length_by_the_table(
        leaper: &Leaper,
        offset: Vector,
        meter: &mut Meter,
    ) -> Result<Option<i64>, Stop> {
        meter.spend(STEPS_FOR_A_LENGTH)?;
        let turned = in_the_first_octant(offset);
        let length = |(cone, table): (&Cone, &Remainders)| {
            cone.lower_bound(turned, table.loss(cone, turned))
        };
        Ok(table_for(leaper, offset).map(length))
    }

    /// The plan with these `others`, which are given as they are in the first octant.
    pub(super) fn new(
        cone: &Cone,
        offset: Vector,
        others: impl Iterator<Item = Vector>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        meter.spend(STEPS_FOR_A_PLAN)?;
        let mut plan = Self { counts: meter.collect([(cone.p, 0), (cone.q, 0)].into_iter())? };
        let mut rest = in_the_first_octant(offset);
        for step in others {
            meter.spend(1)?;
            plan.add(step, 1, meter)?;
            rest = minus(rest, step);
        }
        for (step, count) in [cone.p, cone.q].into_iter().zip(cone.counts(rest)) {
            plan.add(if count < 0 { minus((0, 0), step) } else { step }, count.abs(), meter)?;
        }
        let symmetry = Symmetry::toward(offset);
        for (step, _) in &mut plan.counts {
            *step = symmetry.apply(*step);
        }
        Ok(plan)
    }

    pub fn moves(&self) -> i64 {
        self.counts.iter().map(|&(_, count)| count).sum()
    }

    fn add(&mut self, step: Vector, count: i64, meter: &mut Meter) -> Result<(), Stop> {
        match self.counts.iter_mut().find(|(known, _)| *known == step) {
            Some((_, known_count)) => *known_count += count,
            None => meter.push(&mut self.counts, (step, count))?,
        }
        Ok(())
    }
}

/// The cone of an offset and its table, if that table has a plan for it.
#[inline]
fn table_for(leaper: &Leaper, offset: Vector) -> Option<(&Cone, &Remainders)> {
    let turned = in_the_first_octant(offset);
    let (cone, table) = leaper.cone_of(turned);
    let rest = minus(turned, table?.sum(cone, turned));
    table.filter(|_| cone.contains(rest)).map(|table| (cone, table))
}

impl Footprint for MovePlan {
    fn footprint(&self) -> usize {
        self.counts.footprint()
    }
}

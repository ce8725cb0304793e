//! The straight way: find a plan, and then walk it in one order after another.

use super::plan::MovePlan;
use super::plan_search::PlanSearch;
use super::walk::{Order, Progress, Walk};
use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::methods::journey::Journey;
use crate::engine::piece::Leaper;

/// A plan and its walks. It can be paused.
pub struct Straight<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
    journey: Journey,
    /// The states that a search for the plan may keep, until that search begins.
    states: Option<Allowance>,
    search: Option<PlanSearch<'a>>,
    plan: Option<MovePlan>,
    /// The orders that haven't been tried.
    orders: &'static [Order],
    walk: Option<Walk<'a>>,
}

impl<'a> Straight<'a> {
    /// The straight way of one journey. With no allowance of `states`, it only tries the plan of
    /// the piece's table.
    pub fn new(
        board: &'a Board,
        leaper: &'a Leaper,
        journey: Journey,
        states: Option<Allowance>,
    ) -> Self {
        let orders: &[_] = if board.is_open() || states.is_none() {
            &[Order::OthersFirst]
        } else {
            &[Order::OthersFirst, Order::CommonestFirst]
        };
        Self { board, leaper, journey, states, search: None, plan: None, orders, walk: None }
    }

    /// Goes on for about this many steps.
    pub fn run(&mut self, steps: usize, meter: &mut Meter) -> Result<Progress, Failure> {
        if self.plan.is_none() {
            self.look_for_a_plan(steps, meter)?;
        }
        let Some(plan) = &self.plan else {
            return Ok(if self.search.is_some() { Progress::Paused } else { Progress::Stuck });
        };
        loop {
            if let Some(walk) = &mut self.walk {
                match walk.run(steps, meter)? {
                    Progress::Stuck => meter.free(self.walk.take()),
                    progress => return Ok(progress),
                }
            }
            let Some(&order) = self.orders.split_off_first() else { return Ok(Progress::Stuck) };
            self.walk = Some(Walk::new(self.board, self.leaper, self.journey, plan, order, meter)?);
        }
    }

    fn look_for_a_plan(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Failure> {
        let offset = self.journey.start.offset_to(self.journey.target);
        if self.search.is_none() {
            self.plan = MovePlan::from_the_table(self.leaper, offset, meter)?;
            let states = self.states.take().filter(|_| self.plan.is_none());
            self.search = states.map(|states| PlanSearch::new(self.leaper, offset, states));
        }
        if let Some(search) = &mut self.search {
            self.plan = search.run(steps, meter)?;
        }
        if self.plan.is_some() {
            meter.free(self.search.take());
        }
        Ok(())
    }
}

impl Footprint for Straight<'_> {
    fn footprint(&self) -> usize {
        self.search.footprint() + self.plan.footprint() + self.walk.footprint()
    }
}

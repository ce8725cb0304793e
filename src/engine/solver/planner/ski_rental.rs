//! The ski-rental rule: search a source's pairs one by one, or pay for one flood that answers them all.
//!
//! The *estimate* is the steps that a flood is expected to need. A source floods once the *cost so
//! far* of its single pairs is twice the estimate, and the flood may cost as much again. A costlier
//! flood raises the estimate to its own cost, so one that is cut off with nothing found doubles it.
//! Single pairs lower the estimate by a quarter of their cost.
//!
//! Let F be the cost of the costliest whole flood. The estimate is never more than F. So a source
//! spends at most 2F and one more pair on single pairs, and then at most F on a flood. A flood that
//! is cut off costs, with the pairs before it, four times the rise of the estimate. All rises
//! together are at most F and a quarter of the cost of the single pairs. So a source costs about 5F
//! at most, in any order of the pairs.
//!
//! After one costly flood, cheap sources spend at most 4F in all before the estimate fits them again.
//!
//! A source's first flood comes sooner if the latest pairs say that it will pay. That is a guess,
//! but a wrong one costs one flood, which the bound above already allows.

use super::goals::STEPS_FOR_A_GOAL;

/// About the steps of the smallest flood that could be of any use.
const FIRST_ESTIMATE: usize = 100;
const COST_FOR_A_FALL: usize = 4;
/// About how many of the latest pairs the forecast follows.
const LATEST_PAIRS: usize = 8;
/// A goal is found and looked up, whatever the flood itself costs.
const STEPS_FOR_A_FLOODED_PAIR: usize = STEPS_FOR_A_GOAL + 1;

pub struct SkiRental {
    flood_estimate: usize,
    /// The steps of the latest pairs, of any source. Older pairs fade out of it.
    latest_pairs_cost: usize,
    /// The steps of this source's pairs, since its last flood.
    cost_so_far: usize,
    has_flooded: bool,
}

impl Default for SkiRental {
    fn default() -> Self {
        Self {
            flood_estimate: FIRST_ESTIMATE,
            latest_pairs_cost: 0,
            cost_so_far: 0,
            has_flooded: false,
        }
    }
}

impl SkiRental {
    pub fn begin_source(&mut self) {
        self.fall();
        self.has_flooded = false;
    }

    /// Whether a source that has `open_pairs` left should flood now.
    #[inline]
    pub fn is_worth_paying(&self, open_pairs: usize) -> bool {
        let estimate = self.flood_estimate + STEPS_FOR_A_FLOODED_PAIR * open_pairs;
        let is_foreseen = !self.has_flooded && self.forecast(open_pairs) >= estimate;
        is_foreseen || self.cost_so_far >= 2 * estimate
    }

    pub fn steps_for_a_flood(&self) -> usize {
        self.cost_so_far.max(2 * self.flood_estimate)
    }

    /// A flood that has paid for its `steps` so far may go on for as long again.
    pub fn steps_after_finding(&self, goals: usize, steps: usize) -> usize {
        if self.forecast(goals) >= steps { 2 * steps } else { 0 }
    }

    #[inline]
    pub fn note_a_pair(&mut self, steps: usize) {
        self.cost_so_far += steps;
        self.fade();
        self.latest_pairs_cost += steps;
    }

    pub fn begin_a_flood(&mut self) {
        self.fall();
        self.has_flooded = true;
        // The forecast fades even while floods do all the work, so that it is checked now and then.
        self.fade();
    }

    /// `steps` ends at the flood's last find, if it had any. So a goal that is far beyond all others
    /// is left to be searched alone, and doesn't raise the estimate.
    pub fn note_a_flood(&mut self, steps: usize) {
        self.flood_estimate = self.flood_estimate.max(steps);
    }

    fn fall(&mut self) {
        let fall = std::mem::take(&mut self.cost_so_far) / COST_FOR_A_FALL;
        self.flood_estimate = self.flood_estimate.saturating_sub(fall).max(FIRST_ESTIMATE);
    }

    #[inline]
    fn fade(&mut self) {
        self.latest_pairs_cost -= self.latest_pairs_cost.div_ceil(LATEST_PAIRS);
    }

    /// The steps of this many `pairs`, if they are like the latest ones.
    #[inline]
    fn forecast(&self, pairs: usize) -> usize {
        self.latest_pairs_cost.saturating_mul(pairs) / LATEST_PAIRS
    }
}

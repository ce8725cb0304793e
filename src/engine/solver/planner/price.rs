//! Rent or buy: search a source's pairs one by one, or pay for one flood that answers them all.
//!
//! The *price* is the most steps that a flood has needed so far. A source floods once its pairs have
//! cost twice the price, and the flood may cost as much again. If it is cut off and has found
//! nothing, its cost becomes the price, which so doubles.
//!
//! Let F be the cost of the dearest whole flood. The price is never more than F. So a source rents
//! for at most 2F and one more pair, and then buys for at most F. Each further flood from the same
//! source raises the price, which can only double a few times in the whole request. No order of the
//! pairs can change any of that.
//!
//! A source's first flood comes sooner if the latest pairs say that it will pay. That is a guess,
//! but a wrong one costs one flood, which the bound above already allows.

use super::findings::STEPS_FOR_A_GOAL;

/// About the steps of the smallest flood that could be of any use.
const FIRST_PRICE: usize = 100;
/// The forecast follows about so many of the latest pairs.
const LATEST_PAIRS: usize = 8;
/// A goal is found and looked up, whatever the flood itself costs.
const STEPS_FOR_A_FLOODED_PAIR: usize = STEPS_FOR_A_GOAL + 1;

pub struct Price {
    of_a_flood: usize,
    /// The steps of the latest pairs, of any source. Older pairs fade out of it.
    of_latest_pairs: usize,
    /// The steps of this source's pairs, since its last flood.
    rent: usize,
    has_flooded: bool,
}

impl Default for Price {
    fn default() -> Self {
        Self { of_a_flood: FIRST_PRICE, of_latest_pairs: 0, rent: 0, has_flooded: false }
    }
}

impl Price {
    pub fn begin_source(&mut self) {
        self.rent = 0;
        self.has_flooded = false;
    }

    /// Whether a source that has so many pairs left should flood now.
    #[inline]
    pub fn is_worth_paying(&self, open_pairs: usize) -> bool {
        let price = self.of_a_flood + STEPS_FOR_A_FLOODED_PAIR * open_pairs;
        let is_foreseen = !self.has_flooded && self.forecast(open_pairs) >= price;
        is_foreseen || self.rent >= 2 * price
    }

    pub fn steps_for_a_flood(&self) -> usize {
        self.rent.max(2 * self.of_a_flood)
    }

    /// A flood that has paid for its `steps` so far may go on for as long again.
    pub fn steps_after_finding(&self, goals: usize, steps: usize) -> usize {
        if self.forecast(goals) >= steps { 2 * steps } else { 0 }
    }

    #[inline]
    pub fn note_a_pair(&mut self, steps: usize) {
        self.rent += steps;
        self.fade();
        self.of_latest_pairs += steps;
    }

    pub fn begin_a_flood(&mut self) {
        self.rent = 0;
        self.has_flooded = true;
        // The forecast fades even while floods do all the work, so that it is checked now and then.
        self.fade();
    }

    /// `steps` ends at the flood's last find, if it had any. So a goal that is far beyond all others
    /// is left to be searched alone, and doesn't raise the price.
    pub fn note_a_flood(&mut self, steps: usize) {
        self.of_a_flood = self.of_a_flood.max(steps);
    }

    #[inline]
    fn fade(&mut self) {
        self.of_latest_pairs -= self.of_latest_pairs.div_ceil(LATEST_PAIRS);
    }

    /// The steps of so many pairs, if they are like the latest ones.
    #[inline]
    fn forecast(&self, pairs: usize) -> usize {
        self.of_latest_pairs.saturating_mul(pairs) / LATEST_PAIRS
    }
}

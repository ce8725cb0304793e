//! What the two ways of filling in a matrix have cost so far, in steps.

/// Pairs are searched one by one, or many at once by a flood.
#[derive(Default)]
pub struct Ledger {
    pub pairs_searched: usize,
    pub pair_steps: usize,
    pub pairs_flooded: usize,
    pub flood_steps: usize,
    /// How much more the last flood cost than the pairs that it settled would have.
    pub last_loss: usize,
    /// The steps of the last flood from the current source, and of the pairs searched since.
    pub flood_steps_here: usize,
    pub pair_steps_here: usize,
}

impl Ledger {
    /// What so many pairs would cost, if they were like those that have been searched.
    pub fn worth(&self, pairs: usize) -> usize {
        let mean = self.pair_steps.div_ceil(self.pairs_searched.max(1));
        mean.saturating_mul(pairs)
    }

    pub fn begin_source(&mut self) {
        self.flood_steps_here = 0;
        self.pair_steps_here = 0;
    }

    pub fn note_search(&mut self, steps: usize) {
        self.pairs_searched += 1;
        self.pair_steps += steps;
        self.pair_steps_here += steps;
    }

    pub fn note_flood(&mut self, steps: usize, pairs_settled: usize) {
        self.flood_steps += steps;
        self.last_loss = steps.saturating_sub(self.worth(pairs_settled));
        self.flood_steps_here = steps;
        self.pair_steps_here = 0;
    }
}

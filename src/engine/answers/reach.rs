//! The squares within so many moves of each start, layer by layer.

use crate::engine::allowance::Allowance;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::Meter;
use crate::engine::methods::flood::Flood;

/// Listing and sorting one square.
const STEPS_FOR_A_SQUARE: usize = 4;

/// The layers of several starts, in three flat lists. Along a strip a layer is a single square, so
/// a list for each layer would take several times the memory.
#[derive(Default)]
pub(crate) struct Reaches {
    squares: Vec<Square>,
    /// Where each layer begins in `squares`, and where the last one ends.
    layer_bounds: Vec<u32>,
    /// For each start, how many layers it and the starts before it have.
    layers_so_far: Vec<u32>,
}

impl Reaches {
    /// The layers of the `nth` start. Each is sorted, and none is empty.
    pub fn layers(&self, nth: usize) -> impl Iterator<Item = &[Square]> {
        let first = if nth == 0 { 0 } else { self.layers_so_far[nth - 1] as usize };
        let end = self.layers_so_far[nth] as usize;
        let bounds = self.layer_bounds[first..=end].windows(2);
        bounds.map(|layer| &self.squares[layer[0] as usize..layer[1] as usize])
    }

    /// Adds the layers of one start. `allowance` has the squares that may still be listed.
    pub(in crate::engine) fn add(
        &mut self,
        flood: &mut Flood,
        max_moves: u64,
        allowance: &mut Allowance,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let narrow = |count: usize| u32::try_from(count).expect("every limit fits 32 bits");
        let most_squares = self.squares.len() + allowance.remaining();
        if self.layer_bounds.is_empty() {
            meter.push(&mut self.layer_bounds, 0)?;
        }
        for moves in 0..=max_moves {
            let count = flood.layer_size();
            allowance.spend(count)?;
            meter.spend(STEPS_FOR_A_SQUARE * count)?;
            meter.make_room_within(&mut self.squares, count, most_squares)?;
            let first = self.squares.len();
            flood.list_layer(&mut self.squares);
            self.squares[first..].sort_unstable();
            meter.make_room_within(&mut self.layer_bounds, 1, most_squares + 1)?;
            self.layer_bounds.push(narrow(self.squares.len()));

            if moves == max_moves || !flood.advance(meter)? {
                break;
            }
        }
        Ok(meter.push(&mut self.layers_so_far, narrow(self.layer_bounds.len() - 1))?)
    }
}

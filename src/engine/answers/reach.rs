//! The squares within `n` moves of each start, layer by layer.

use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};

/// The steps to list and sort one square.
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

    /// Adds a layer of `count` squares, which `list` appends in any order. All layers together
    /// will have at most `most_squares`.
    pub(in crate::engine) fn add_layer(
        &mut self,
        count: usize,
        most_squares: usize,
        meter: &mut Meter,
        list: impl FnOnce(&mut Vec<Square>),
    ) -> Result<(), Stop> {
        if self.layer_bounds.is_empty() {
            meter.push(&mut self.layer_bounds, 0)?;
        }
        meter.spend(STEPS_FOR_A_SQUARE * count)?;
        meter.reserve_within(&mut self.squares, count, most_squares)?;
        let first = self.squares.len();
        list(&mut self.squares);
        self.squares[first..].sort_unstable();
        meter.reserve_within(&mut self.layer_bounds, 1, most_squares + 1)?;
        self.layer_bounds.push(narrow(self.squares.len()));
        Ok(())
    }

    /// Ends the layers of one start.
    pub(in crate::engine) fn end_a_start(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.push(&mut self.layers_so_far, narrow(self.layer_bounds.len() - 1))
    }
}

fn narrow(count: usize) -> u32 {
    u32::try_from(count).expect("every limit fits 32 bits")
}

//! The squares within so many moves of one, layer by layer.

use crate::engine::board::Board;
use crate::engine::board::geometry::Square;
use crate::engine::error::{ErrorKind, Unfinished};
use crate::engine::methods::wave::flood::Flood;
use crate::engine::solver::Solver;

/// What a layer takes in the lists that hold it, in squares.
const LAYER_OVERHEAD: usize = 6;

impl Solver<'_> {
    /// Each layer is sorted, and none is empty. The limit on a map's squares bounds all reaches
    /// together, and with that their work.
    pub fn reach(
        &mut self,
        board: &Board,
        start: Square,
        max_moves: u64,
    ) -> Result<Vec<Vec<Square>>, ErrorKind> {
        let (mut layers, mut room) = (Vec::new(), self.listed_squares_left);
        let held = self.meter.held();
        let outcome = self.with_tiles(board, Some(&board.occupied), usize::MAX, |tiles, meter| {
            let mut flood = Flood::new(tiles, start, meter)?;
            loop {
                let count = flood.layer().map(|(_, bits)| bits.count_ones() as usize).sum();
                room = room.checked_sub(count).ok_or(Unfinished::OverAllowance)?;
                meter.reserve::<Square>(count + LAYER_OVERHEAD)?;
                let mut layer = Vec::with_capacity(count);
                layer.extend(flood.layer().flat_map(|(pos, bits)| pos.squares(bits)));
                layers.push(layer);
                if flood.depth() == max_moves || !flood.advance(meter)? {
                    return Ok(());
                }
            }
        });
        outcome.map_err(|why| why.or(ErrorKind::MapTooLarge(self.limits.map_squares)))?;
        let listed = std::mem::replace(&mut self.listed_squares_left, room) - room;
        self.meter.release_to(held);
        self.meter.reserve::<Square>(listed + LAYER_OVERHEAD * layers.len())?;
        for layer in &mut layers {
            self.meter.poll()?;
            layer.sort_unstable();
        }
        Ok(layers)
    }
}

//! One bit of each square's depth, which is enough to trace a path.
//!
//! Every move changes colour, so a square's neighbours are exactly one move nearer or further. The
//! bit worth 2 in their depth tells which.

use super::frontier::Frontier;
use super::loaded::LoadedTiles;
use crate::engine::answers::path::Path;
use crate::engine::board::tile::Bits;
use crate::engine::geometry::{KNIGHT_MOVES, Square};
use crate::engine::meter::{Footprint, Meter, Stop};
use crate::engine::methods::journey::Side;

/// Following a path back looks at up to eight squares for each move.
const STEPS_FOR_A_MOVE: usize = 8;

/// For each loaded tile, the squares whose depth has the bit worth 2.
#[derive(Default)]
pub struct DepthBits(Vec<Bits>);

impl DepthBits {
    /// Notes the squares of a frontier's layer.
    pub fn add_layer(
        &mut self,
        frontier: &Frontier,
        tiles: &LoadedTiles,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self(bits) = self;
        let ids = tiles.len() + 1;
        meter.make_room(bits, ids - bits.len())?;
        bits.resize(ids, 0);
        if has_the_bit(frontier.depth) {
            for &(id, squares) in &frontier.layer {
                bits[id as usize] |= squares;
            }
        }
        Ok(())
    }

    /// A path of `moves` from `start` to the `source` of one side's frontier. Every layer before
    /// that of `start` must have been noted.
    pub fn path(
        &self,
        tiles: &LoadedTiles,
        (side, source): (Side, Square),
        start: Square,
        moves: i64,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        let is_at = |square, depth| {
            if depth == 0 {
                return square == source;
            }
            let Some((id, bit)) = tiles.find_reached(square, side) else { return false };
            (self.0[id as usize] & bit != 0) == has_the_bit(depth)
        };
        Path::descend(start, moves, &KNIGHT_MOVES, STEPS_FOR_A_MOVE, meter, is_at)
    }
}

fn has_the_bit(depth: i64) -> bool {
    depth & 2 != 0
}

impl Footprint for DepthBits {
    fn footprint(&self) -> usize {
        self.0.footprint()
    }
}

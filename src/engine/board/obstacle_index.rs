//! Finds a board's obstacles near a line: by a look at every tile, or through a k-d tree.

use std::ops::ControlFlow;

use super::Board;
use super::band::Band;
use super::bits::Bits;
use super::kd_tree::KdTree;
use super::tile::TilePos;
use crate::engine::meter::{Meter, Stop};

const TILES_SCANNED_IN_A_STEP: usize = 2;
/// A tree saves only some searches, so their steps count for it divided by this.
const SEARCH_STEPS_DIVISOR: usize = 8;

/// A board, with what the journeys of one request have learned about it.
pub struct ObstacleIndex<'a> {
    pub board: &'a Board,
    tree: Option<KdTree>,
    /// The steps so far that a k-d tree would have saved.
    avoidable_steps: usize,
    /// The steps of the latest look in the tree that went along its whole band.
    latest_whole_look: usize,
}

impl<'a> ObstacleIndex<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, tree: None, avoidable_steps: 0, latest_whole_look: 0 }
    }

    /// About the steps of one call of `for_each_tile_in`.
    pub fn estimated_steps(&self) -> usize {
        match &self.tree {
            Some(tree) => tree.looking_steps(),
            None => self.board.obstacles.tiles_in_use().div_ceil(TILES_SCANNED_IN_A_STEP),
        }
    }

    /// The same for a call that doesn't break. Where the obstacles crowd along the journeys, a tree
    /// saves little, and the latest look shows that.
    pub fn estimated_steps_of_a_whole_look(&self) -> usize {
        self.estimated_steps().max(self.latest_whole_look)
    }

    /// Calls `visit` with each tile that has obstacles and meets the band, until it breaks. The
    /// tiles come in no fixed order.
    #[inline]
    pub fn for_each_tile_in(
        &mut self,
        band: &Band,
        meter: &mut Meter,
        mut visit: impl FnMut(TilePos, Bits, &mut Meter) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let obstacles = &self.board.obstacles;
        if let Some(tree) = &self.tree {
            let mut flow = ControlFlow::Continue(());
            let mut visits = 0;
            let steps = tree.for_each_in(band, &mut |pos| {
                visits += 1;
                flow = visit(pos, obstacles.in_tile(pos), meter);
                flow
            });
            meter.spend(steps + visits)?;
            if flow.is_continue() {
                self.latest_whole_look = steps + visits;
            }
            return Ok(flow);
        }
        meter.spend(self.estimated_steps())?;
        self.avoidable_steps += self.estimated_steps();
        let is_near = |(pos, _): &(TilePos, _)| band.meets(pos.rectangle());
        Ok(obstacles.tiles().filter(is_near).try_for_each(|(pos, bits)| visit(pos, bits, meter)))
    }

    /// Notes the steps of a search that a quick look might have saved.
    pub fn note_a_search(&mut self, steps: usize) {
        self.avoidable_steps += steps / SEARCH_STEPS_DIVISOR;
    }

    /// Whether doing without a k-d tree has by now cost as much as building one.
    #[inline]
    pub fn should_build_tree(&self) -> bool {
        /// A scan of so few tiles is as quick as any tree.
        const FEW_TILES: usize = 16;
        let tiles = self.board.obstacles.tiles_in_use();
        self.tree.is_none()
            && tiles > FEW_TILES
            && self.avoidable_steps >= KdTree::building_steps(tiles)
    }

    /// Builds the tree. The count of avoidable steps starts again, so that a failure isn't repeated at once.
    pub fn build_tree(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.avoidable_steps = 0;
        self.tree = Some(meter.scope(|meter| KdTree::new(&self.board.obstacles, meter))?);
        Ok(())
    }
}

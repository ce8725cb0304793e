//! The distance from each of some squares to each of some others.

use hashbrown::HashMap;

use crate::engine::board::Board;
use crate::engine::board::geometry::Square;
use crate::engine::board::tile::Bits;
use crate::engine::board::tile_map::{Numbering, TileMap};
use crate::engine::error::{ErrorKind, Unfinished};
use crate::engine::methods::wave::flood::Flood;
use crate::engine::solver::Solver;

/// With fewer squares to find, a search for each is faster than a flood.
const FEWEST_ENDS: usize = 8;
/// Where floods can't all cover the board, each may load this many tiles for each square to find.
const TILES_PER_END: usize = 256;

/// The squares of the longer list, which each flood looks for.
struct Ends {
    squares: TileMap<Bits>,
    count: usize,
    allowance: usize,
}

impl Solver<'_> {
    /// Row after row, with a row for each start. A journey is as long backwards as forwards, so
    /// floods set out from the shorter list. What they don't settle is searched pair by pair.
    pub fn matrix(
        &mut self,
        board: &Board,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Option<u64>>, ErrorKind> {
        let is_forwards = starts.len() <= targets.len();
        let (sources, others) = if is_forwards { (starts, targets) } else { (targets, starts) };
        self.meter.reserve::<Option<u64>>(starts.len() * targets.len())?;
        let mut distances = vec![None; starts.len() * targets.len()];
        let floods_pay = !board.is_open() && others.len() >= FEWEST_ENDS;
        let ends = floods_pay.then(|| self.ends(board, sources.len(), others)).transpose()?;
        let mut found = HashMap::with_capacity(ends.as_ref().map_or(0, |ends| ends.count));
        let held = self.meter.held();
        for (nth, &source) in sources.iter().enumerate() {
            let is_settled = match &ends {
                Some(ends) => self.flood_to(ends, board, source, &mut found)?,
                None => false,
            };
            for (other_nth, &other) in others.iter().enumerate() {
                self.meter.release_to(held);
                self.meter.poll()?;
                let (row, col) = if is_forwards { (nth, other_nth) } else { (other_nth, nth) };
                let (start, target) = (starts[row], targets[col]);
                distances[row * targets.len() + col] = match found.get(&other) {
                    Some(&moves) => Some(moves).filter(|_| moves == 0 || board.can_land_on(target)),
                    None if is_settled => None,
                    None => self.distance(board, start, target)?,
                };
            }
        }
        Ok(distances)
    }

    fn ends(&mut self, board: &Board, floods: usize, list: &[Square]) -> Result<Ends, ErrorKind> {
        let mut squares = TileMap::new(board.extent);
        for &square in list {
            squares.insert(square, &mut self.meter)?;
        }
        let count = squares.squares().count();
        // A hash table with room for that many has up to three times as many places.
        self.meter.reserve::<(Square, u64)>(3 * count)?;
        let whole_boards = Numbering::new(board.extent).count.saturating_mul(floods);
        let allowance =
            if whole_boards <= self.tiles_left { usize::MAX } else { count * TILES_PER_END };
        Ok(Ends { squares, count, allowance })
    }

    /// Notes the distance of each end that it finds, and returns whether the rest are unreachable.
    fn flood_to(
        &mut self,
        ends: &Ends,
        board: &Board,
        source: Square,
        found: &mut HashMap<Square, u64>,
    ) -> Result<bool, ErrorKind> {
        found.clear();
        found.extend(ends.squares.contains(source).then_some((source, 0)));
        let allowance = self.one_wave(board).0.min(ends.allowance);
        let outcome = self.with_tiles(board, Some(&ends.squares), allowance, |tiles, meter| {
            let mut flood = Flood::new(tiles, source, meter)?;
            while found.len() < ends.count && flood.advance(meter)? {
                found.extend(flood.ends().map(|end| (end, flood.depth())));
            }
            Ok(())
        });
        match outcome {
            Err(Unfinished::Stopped(stop)) => Err(stop.into()),
            outcome => Ok(outcome.is_ok()),
        }
    }
}

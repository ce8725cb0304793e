//! The questions that one flood answers: a map and a reach.

use super::Solver;
use crate::engine::allowance::Allowance;
use crate::engine::answers::map::DistanceMap;
use crate::engine::answers::reach::Reaches;
use crate::engine::board::Board;
use crate::engine::board::region::Region;
use crate::engine::board::tile::{Bits, TilePos};
use crate::engine::board::tile_map::TileMap;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::limits::Limits;
use crate::engine::meter::Meter;
use crate::engine::methods::bit_bfs::flood::KnightFlood;
use crate::engine::methods::bit_bfs::loaded::LoadedTiles;
use crate::engine::methods::flood::Flood;
use crate::engine::methods::leaper::blocks::{Blocks, Room, WIDE_BLOCKS};
use crate::engine::methods::leaper::flood::LeaperFlood;
use crate::engine::piece::Piece;

impl Solver<'_> {
    /// The distance from the nearest of the `starts` to every square.
    pub fn map(&mut self, board: &Board, starts: &[Square]) -> Result<DistanceMap, Failure> {
        let cols = DistanceMap::admit(board.extent, self.limits.map_squares)?;
        let mut sources = TileMap::new(board.extent);
        for &start in starts {
            self.meter.spend(1)?;
            sources.insert(start, &mut self.meter)?;
        }
        let map = self.flood_the_board(board, sources.iter(), |flood, meter| {
            let area = board.extent.area();
            // Filling in a square takes about a step.
            meter.foresee(area)?;
            let mut map = DistanceMap { cols, entries: meter.vec(0, area)?, layers: 0 };
            loop {
                map.layers += 1;
                flood.fill_layer(&mut map.entries, cols, map.layers, meter)?;
                if !flood.advance(meter)? {
                    return Ok(map);
                }
            }
        });
        self.meter.free(sources);
        map
    }

    /// The squares within `max_moves` of each start.
    pub fn reach(
        &mut self,
        board: &Board,
        starts: &[Square],
        max_moves: u64,
    ) -> Result<Reaches, Failure> {
        let limit = self.limits.map_squares;
        let mut squares = Allowance::new(limit, Failure::MapTooLarge(limit));
        let mut reaches = Reaches::default();
        for &start in starts {
            self.flood_the_board(board, [TilePos::of(start)], |flood, meter| {
                for moves in 0..=max_moves {
                    let count = flood.layer_size();
                    squares.spend(count)?;
                    reaches.add_layer(count, limit, meter, |list| flood.list_layer(list))?;
                    if moves == max_moves || !flood.advance(meter)? {
                        break;
                    }
                }
                Ok(reaches.end_a_start(meter)?)
            })?;
        }
        Ok(reaches)
    }

    /// Runs `work` on a flood that may go anywhere. The limit on the answer's squares bounds it.
    fn flood_the_board<T>(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (region, goals) = (Region::whole(board.extent), Some(&board.occupied));
        self.flood(board, region, sources, goals, Allowance::unlimited(), work)
    }

    /// Runs `work` on a flood, and frees that afterwards. The `region` and the `tiles` that it may load
    /// are for the knight.
    pub(super) fn flood<T>(
        &mut self,
        board: &Board,
        region: Region,
        sources: impl IntoIterator<Item = (TilePos, Bits)>,
        goals: Option<&TileMap<Bits>>,
        tiles: Allowance,
        work: impl FnOnce(&mut Flood, &mut Meter) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let meter = &mut self.meter;
        let mut flood = if let Piece::Leaper(leaper) = &board.piece {
            // A map that is admitted must be searched whole.
            let Limits { search_squares, map_squares, .. } = self.limits;
            let room = Room::on(board, search_squares.max(map_squares), search_squares);
            let blocks = Blocks::new(board, leaper, WIDE_BLOCKS, room).with_goals(goals);
            Flood::Leaper(LeaperFlood::new(blocks))
        } else {
            let tiles = LoadedTiles::new(board, region, goals, &mut self.scratch, tiles, meter)?;
            Flood::Knight(KnightFlood::new(tiles))
        };
        let outcome = flood.start(sources, meter).and_then(|()| work(&mut flood, meter));
        meter.free(flood);
        outcome
    }
}

//! A bidirectional BFS: a frontier from each end of a journey.
//!
//! Obstacles only lengthen a journey, and usually not by much. So the first attempt looks only
//! where a path little longer than the lower bound could run, and each next one allows a longer detour.

use fearless_simd::{Level, Simd, dispatch};

use super::depths::Depths;
use super::frontier::{Bound, Frontier};
use super::tiles::{SpareTiles, Tiles};
use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::board::region::Region;
use crate::engine::board::tile::{Place, STRIDE, Tiling};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::{Footprint, Meter};
use crate::engine::search::journey::{End, Journey, Verdict};
use crate::engine::search::method::{Method, Turn, Workspace};

const LEAST_DETOUR: i64 = 2;
/// Each attempt allows this many times the extra moves of the one before it.
const DETOUR_GROWTH: i64 = 4;
/// A bound that allows a detour of more than a quarter of the journey saves too little to keep.
const LONGEST_DETOUR_DIVISOR: i64 = 4;
/// A frontier may be ahead of the other by this many times the other's work.
const LEAD_FACTOR: usize = 4;
/// A frontier's longest lead, in tiles. Near the limits, the two then still share them evenly.
const LONGEST_LEAD: usize = 4096;

/// A search that can be paused after any layer.
pub struct BidirectionalBfs<'a> {
    tiles: Tiles<'a>,
    journey: Journey,
    /// The extra moves that the current attempt allows. It is `None` before the first attempt.
    detour: Option<i64>,
    /// The longest path that the current attempt is sure to find, if it has a bound.
    longest_path: Option<i64>,
    /// The frontier of each [`End`].
    frontiers: [Frontier; 2],
    /// The depths from the target. They are only noted if the journey asks for a path.
    depths: Depths,
    /// The steps that it may still take.
    steps: Allowance,
}

impl<'a> BidirectionalBfs<'a> {
    /// The ends must differ, and the target must be a square that can be landed on. `limit` is that
    /// on a search's squares.
    #[inline]
    pub fn new(board: &'a Board, region: Region, journey: Journey, limit: usize) -> Self {
        let is_searched_whole = region.area <= limit;
        Self {
            tiles: Tiles::new(board, region, Allowance::of_tiles(region.area, limit)),
            journey,
            detour: None,
            longest_path: None,
            frontiers: [End::Start, End::Target].map(Frontier::new),
            depths: Depths::new(journey.target),
            steps: if is_searched_whole {
                Allowance::unlimited()
            } else {
                Allowance::of_steps(limit)
            },
        }
    }

    /// After a search that has listed a path: whether a square is `moves` from the target. It must be
    /// a neighbour of a square that is a move further out, on a shortest path.
    #[inline]
    pub fn is_at(&self, square: Square, moves: i64) -> bool {
        self.depths.is_at(&self.tiles, square, moves)
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        steps: usize,
        meter: &mut Meter,
    ) -> Result<Turn, Failure> {
        let pause_at = meter.steps().saturating_add(steps);
        let mut needs_an_attempt = self.detour.is_none();
        let mut distance = None;
        loop {
            if needs_an_attempt {
                self.begin_attempt(simd, meter)?;
            }
            // Once the distance is known, the target's frontier goes on to the start.
            let end = match distance {
                None if meter.steps() >= pause_at => return Ok(Turn::Paused),
                None => self.next_end(),
                Some(distance) if self.frontiers[End::Target as usize].depth < distance => {
                    End::Target
                }
                Some(distance) => {
                    let path =
                        self.depths.path(&self.tiles, self.journey.start, distance, meter)?;
                    return Ok(Turn::Answered(Verdict::Listed(path)));
                }
            };
            let frontier = &mut self.frontiers[end as usize];
            if end == End::Target && self.journey.list_up_to.is_some() {
                self.depths.add_layer(frontier, meter)?;
            }
            frontier.advance(simd, &mut self.tiles, meter)?;
            if distance.is_some() {
                continue;
            }

            needs_an_attempt = false;
            match self.finding(end) {
                Finding::Nothing => {}
                Finding::BoundTooLow => needs_an_attempt = true,
                Finding::Enclosed => {
                    return Ok(Turn::Answered(Verdict::Enclosed(self.journey.square_of(end))));
                }
                Finding::Distance(moves) if self.journey.lists(moves) => {
                    // The rest of every shortest path is among the squares that the start has reached.
                    self.tiles.confine(End::Target, meter)?;
                    distance = Some(moves);
                }
                Finding::Distance(moves) => return Ok(Turn::Answered(Verdict::Moves(moves))),
            }
        }
    }

    /// What the latest layer of one end shows.
    #[inline(always)]
    fn finding(&self, end: End) -> Finding {
        let frontier = &self.frontiers[end as usize];
        let depths = self.frontiers[0].depth + self.frontiers[1].depth;
        let longest = self.longest_path.unwrap_or(i64::MAX);
        if frontier.had_met || frontier.has_met {
            let moves = depths - i64::from(frontier.had_met);
            // A path just past the bound is shortest too, but others like it may have been cut off.
            let is_complete = moves <= longest || !self.journey.lists(moves);
            return if is_complete { Finding::Distance(moves) } else { Finding::BoundTooLow };
        }
        if frontier.layer.ids().is_empty() {
            return if frontier.was_confined { Finding::BoundTooLow } else { Finding::Enclosed };
        }
        // Frontiers in different tilings only meet when one of them is copied, a layer later.
        let ruled_out = depths - i64::from(!self.tiles.moves.is_bipartite());
        if ruled_out >= longest { Finding::BoundTooLow } else { Finding::Nothing }
    }

    /// The smaller layer is the cheaper way to gain a move. But neither frontier may get far ahead in
    /// work, so an end that is walled in is found out in time that follows the size of its component.
    #[inline(always)]
    fn next_end(&self) -> End {
        let [from_start, from_target] = &self.frontiers;
        let lead = from_start.work.abs_diff(from_target.work);
        let lesser_work = from_start.work.min(from_target.work);
        let is_starts_turn = if lead > LONGEST_LEAD.min(LEAD_FACTOR * lesser_work) {
            from_start.work < from_target.work
        } else {
            from_start.layer.ids().len() <= from_target.layer.ids().len()
        };
        if is_starts_turn { End::Start } else { End::Target }
    }

    #[inline(always)]
    fn begin_attempt<S: Simd>(&mut self, simd: S, meter: &mut Meter) -> Result<(), Failure> {
        if self.detour.is_some() {
            self.tiles.forget_frontiers(meter)?;
            self.depths.clear();
        }
        // A bound drops whole tiles, so a detour of half a tile is almost free.
        let first_detour = (STRIDE / self.tiles.moves.longest_leap).max(LEAST_DETOUR);
        let detour = self.detour.map_or(first_detour, |last| DETOUR_GROWTH * last);
        let at_least = self.journey.at_least;
        self.detour = Some(detour);
        // If a detour can cross the board, each further attempt would search the same squares again.
        let across_the_board = self.tiles.board.extent.width() / self.tiles.moves.longest_leap;
        let longest_detour = across_the_board.min(at_least / LONGEST_DETOUR_DIVISOR);
        self.longest_path = (detour <= longest_detour).then_some(at_least + detour);
        for end in [End::Start, End::Target] {
            let (source, goal) = (self.journey.square_of(end), self.journey.square_of(end.other()));
            let bound = self.longest_path.map(|length| Bound { goal, length });
            self.frontiers[end as usize].start(simd, &mut self.tiles, &[source], bound, meter)?;
            if !self.tiles.board.is_free(source) {
                self.let_the_other_end_land_on(end, meter)?;
            }
        }
        Ok(())
    }

    /// Makes an end that is an obstacle count as free. Then it doesn't matter which end moves first.
    fn let_the_other_end_land_on(&mut self, end: End, meter: &mut Meter) -> Result<(), Failure> {
        for tiling in [Tiling::Even, Tiling::Odd] {
            let place = Place::of(self.journey.square_of(end), tiling);
            let id = self.tiles.load(place.pos, meter)?;
            place.add_to(&mut self.tiles[id].unseen[end.other() as usize]);
        }
        Ok(())
    }
}

enum Finding {
    Nothing,
    BoundTooLow,
    Enclosed,
    Distance(i64),
}

impl Method for BidirectionalBfs<'_> {
    fn run(&mut self, steps: usize, work: &mut Workspace) -> Result<Turn, Failure> {
        let meter = &mut *work.meter;
        if self.detour.is_none() {
            self.tiles.begin(work.spare_tiles, meter)?;
        }
        let before = meter.steps();
        let steps = steps.min(self.steps.remaining().saturating_add(1));
        let turn = dispatch!(Level::new(), simd => self.search(simd, steps, meter))?;
        if matches!(turn, Turn::Paused) {
            self.steps.spend(meter.steps() - before)?;
        }
        Ok(turn)
    }

    fn recycle(&mut self, spare_tiles: &mut SpareTiles) {
        self.tiles.recycle(spare_tiles);
    }
}

impl Footprint for BidirectionalBfs<'_> {
    fn footprint(&self) -> usize {
        let frontiers: usize = self.frontiers.iter().map(Frontier::footprint).sum();
        self.tiles.footprint() + frontiers + self.depths.footprint()
    }
}

//! How wide the corridor is, and where its windows are, for one width of heeded obstacles.

use super::segment::Segment;
use super::window::{Corridor, Span};
use crate::engine::geometry::{Extent, Square};
use crate::engine::knight::open::STRAY;
use crate::engine::meter::{Footprint, Meter, Stop};

/// How far a straight path's offset may differ from its ends': it strays in rows and in columns,
/// and the line's row is rounded.
const DRIFT: i64 = 2 * STRAY + 1;
/// The free rows beside the obstacles. A path that would leave them lands in the middle 3, and a
/// straight path from there stays within them.
const SHOULDER: i64 = DRIFT + 3 + DRIFT;
/// A straight path from either of a window's outer two columns can't stray onto its obstacles.
const MARGIN: i64 = STRAY + 2;
/// Before the first window and after the last, a path may need this much more to turn in.
const TURNING_ROOM: i64 = 2 * STRAY;
/// Windows that are fewer columns apart are joined, since a single move could connect them.
const SHORTEST_GAP: i64 = 3;

pub struct WindowPlan {
    pub corridor: Corridor,
    /// Every obstacle that a path within the corridor could meet.
    pub real: ObstacleSet,
    /// Only the obstacles within the width, unless those are the same.
    pub heeded: Option<ObstacleSet>,
}

/// Obstacles on the turned board, and the windows around them.
pub struct ObstacleSet {
    /// The obstacles, sorted by column.
    obstacles: Vec<Square>,
    pub spans: Vec<Span>,
}

impl WindowPlan {
    /// `obstacles` includes all whose offset is at most `furthest_offset(width)`.
    pub fn new(
        line: Segment,
        width: i64,
        obstacles: impl Iterator<Item = Square>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut near = Vec::new();
        let mut widest_heeded = 0;
        for square in obstacles.map(|square| line.turn(square)) {
            let offset = line.offset(square);
            let is_an_end = square == line.start || square == line.target;
            if is_an_end || offset > Self::furthest_offset(width) {
                continue;
            }
            meter.push(&mut near, square)?;
            if offset <= width {
                widest_heeded = widest_heeded.max(offset);
            }
        }
        let radius = widest_heeded + SHOULDER;
        let corridor = Corridor { line, radius };
        near.retain(|&at| line.offset(at) <= radius + DRIFT && line.past_ends(at) <= radius);
        near.sort_unstable_by_key(|square| square.col());

        let is_heeded = |square: &Square| line.offset(*square) <= width;
        let mut heeded = None;
        if !near.iter().all(is_heeded) {
            let obstacles = meter.collect(near.iter().copied().filter(is_heeded))?;
            heeded = Some(ObstacleSet::new(&corridor, obstacles, meter)?);
        }
        let real = ObstacleSet::new(&corridor, near, meter)?;
        Ok(Self { corridor, real, heeded })
    }

    /// The largest offset of an obstacle that plays a part at this width.
    pub fn furthest_offset(width: i64) -> i64 {
        width + SHOULDER + DRIFT
    }

    /// The squares that its sweeps look at.
    pub fn slots(&self) -> usize {
        let spans =
            self.heeded.iter().chain([&self.real]).flat_map(|obstacle_set| &obstacle_set.spans);
        spans.map(|&span| self.corridor.slots(span)).fold(0, usize::saturating_add)
    }

    /// The squares of the windows at the two ends, which every plan has.
    pub fn least_slots(line: Segment) -> usize {
        let narrowest = Corridor { line, radius: SHOULDER };
        2 * narrowest.slots(Span { first: -MARGIN - TURNING_ROOM, last: MARGIN })
    }
}

impl ObstacleSet {
    fn new(corridor: &Corridor, obstacles: Vec<Square>, meter: &mut Meter) -> Result<Self, Stop> {
        let Corridor { line, radius } = *corridor;
        let (target, start) = (line.target.col(), line.start.col());
        let mut cols = meter.with_capacity(obstacles.len() + 2)?;
        cols.extend(obstacles.iter().map(|square| square.col()));
        for end in [target, start] {
            cols.insert(cols.partition_point(|&col| col < end), end);
        }

        let (mut leftmost, mut rightmost) = (target - radius, start + radius);
        if let Extent::Finite { cols, .. } = line.extent {
            leftmost = leftmost.max(0);
            rightmost = rightmost.min(cols - 1);
        }
        let share_a_window = |left: &i64, right: &i64| right - left < 2 * MARGIN + SHORTEST_GAP;
        let margin = |is_outer| if is_outer { MARGIN + TURNING_ROOM } else { MARGIN };
        let mut spans = Vec::new();
        for group in cols.chunk_by(share_a_window) {
            let (left, right) = (group[0], group[group.len() - 1]);
            // Windows beyond those of the ends are of no use to a shortest path.
            if right >= target && left <= start {
                let first = (left - margin(left <= target)).max(leftmost);
                let last = (right + margin(right >= start)).min(rightmost);
                meter.push(&mut spans, Span { first, last })?;
            }
        }
        meter.free(cols);
        Ok(Self { obstacles, spans })
    }

    pub fn obstacles_in(&self, span: Span) -> &[Square] {
        let first = self.obstacles.partition_point(|square| square.col() < span.first);
        let end = self.obstacles.partition_point(|square| square.col() <= span.last);
        &self.obstacles[first..end]
    }
}

impl Footprint for WindowPlan {
    fn footprint(&self) -> usize {
        self.real.footprint() + self.heeded.footprint()
    }
}

impl Footprint for ObstacleSet {
    fn footprint(&self) -> usize {
        self.obstacles.footprint() + self.spans.footprint()
    }
}

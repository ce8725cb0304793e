//! The methods of every piece other than the knight, and which methods it runs.
//!
//! | Method | It is quickest |
//! |---|---|
//! | The [`straight`] way: a [`plan`] that counts the moves, and a [`walk`] that orders them | With no obstacle in the way |
//! | A [`depth_first`] search, toward a [`perimeter`] around the target | Among scattered obstacles |
//! | The BFS | In mazes, and with long leaps |

mod depth_first;
mod perimeter;
mod plan;
mod plan_search;
mod straight;
mod walk;

use crate::engine::allowance::Allowance;
use crate::engine::board::Board;
use crate::engine::board::band::Band;
use crate::engine::board::region::Region;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::Stop;
use crate::engine::piece::{Leaper, Pieces, Prepared};
use crate::engine::search::bfs::BidirectionalBfs;
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::line_of_sight;
use crate::engine::search::method::Workspace;
use crate::engine::search::portfolio::{self, Entry, Share};
use depth_first::DepthFirstSearch;
use plan::MovePlan;
use straight::Straight;

/// By the Steinitz lemma, the moves of any path have an order that keeps within this many leaps of
/// the line between its ends.
const BAND_IN_LEAPS: i64 = 2;
/// Longer leaps make a search so costly that a look along the line always pays.
const LONGEST_SHORT_LEAP: i64 = 16;
/// On a crowded board, a directed search leads for this many steps for each move of the journey.
const LEAD_FOR_A_MOVE: usize = 4;

/// One journey, with all that its methods need to know.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
    journey: Journey,
    /// The band that holds a shortest path, if no obstacle and no edge is in it.
    clear_band: Option<Band>,
    /// The limit on a search's squares.
    limit: usize,
}

/// Answers a journey. The ends must differ, and the target must be a square that can be landed on.
pub fn find(
    prepared: &Prepared,
    ends @ [start, target]: [Square; 2],
    list_up_to: Option<i64>,
    pieces: &mut Pieces,
    work: &mut Workspace,
) -> Result<Verdict, Failure> {
    let offset = start.offset_to(target);
    work.meter.spend(1)?;
    if !prepared.without_tables.moves.can_span(offset) {
        return Ok(Verdict::NoPath);
    }
    // When the piece's tables become due, the journey begins again with their sharper bound.
    loop {
        let (leaper, most_steps) = pieces.best_form(prepared, work.meter)?;
        let before = work.meter.steps();
        let journey = Journey::new(ends, leaper.lower_bound(offset), list_up_to);
        let task = Task::new(leaper, journey, work)?;
        if task.clear_band.is_some()
            && journey.list_up_to.is_none()
            && let Some(distance) = MovePlan::length_by_the_table(leaper, offset, work.meter)?
        {
            return Ok(Verdict::Moves(distance));
        }
        let verdict = portfolio::solve(|| task.methods(), most_steps, work)?;
        if !leaper.has_tables() {
            prepared.note_a_search(work.meter.steps() - before);
        }
        if let Some(verdict) = verdict {
            return Ok(verdict);
        }
    }
}

impl<'a> Task<'a> {
    /// Looks along the line of a journey, if that is worth its cost.
    #[inline]
    pub fn new<'b: 'a>(
        leaper: &'a Leaper,
        journey: Journey,
        work: &mut Workspace<'_, 'b, '_>,
    ) -> Result<Self, Stop> {
        let Journey { start, target, list_up_to, .. } = journey;
        let (board, leap) = (work.obstacles.board, leaper.moves.longest_leap);
        // Each first move of a path begins a journey of its own, one leap further out.
        let leaps = BAND_IN_LEAPS + i64::from(list_up_to.is_some());
        let band = Band::new(start, target, leaps * leap);
        let steps = if leap > LONGEST_SHORT_LEAP { usize::MAX } else { journey.least_steps() };
        let is_clear = band.is_within(board.extent)
            && line_of_sight::is_clear(work.obstacles, &band, [start, target], steps, work.meter)?;
        Ok(Self { board, leaper, journey, clear_band: is_clear.then_some(band), limit: work.limit })
    }

    /// The steps that a method other than the BFS may take. On a board within the limit, the BFS is
    /// sure to answer. But it may have to wait for their memory, so they must give up soon.
    fn allowance(&self) -> Allowance {
        if self.board.extent.area() <= self.limit {
            Allowance::new(self.limit, Failure::SearchTooLarge(self.limit))
        } else {
            Allowance::of_steps(self.limit)
        }
    }

    /// The methods of a leaper's portfolio.
    pub fn methods(self) -> [Entry<'a>; 3] {
        let Self { board, leaper, journey, clear_band, limit } = self;
        let mut region = Region::whole(board.extent);
        region.band = clear_band;
        let bfs = BidirectionalBfs::new(board, region, journey, limit);

        let is_within_reach = DepthFirstSearch::can_reach(journey, limit);
        let mut lead = journey.least_steps().saturating_mul(LEAD_FOR_A_MOVE);
        if !board.is_crowded() {
            lead = lead.max(journey.steps_of_an_open_bfs(board.extent));
        }
        // Without tables, the lower bound is too weak to guide a search.
        let can_be_guided = leaper.has_tables() && is_within_reach;
        let depth_first_share = if can_be_guided { Share::TrailAfter(lead) } else { Share::None };
        // A walk never turns back, so it seldom gets through a crowd.
        let can_go_straight = !(can_be_guided && board.is_crowded());
        let straight_share = if can_go_straight { Share::LevelAfter(lead) } else { Share::None };
        // Far beyond its reach, a BFS can only find that an end is enclosed. A clear band has no walls.
        let bfs_can_help = journey.least_steps() <= limit || clear_band.is_none();
        let bfs_share = if bfs_can_help { Share::LEVEL } else { Share::None };
        [
            Entry {
                name: "straight",
                method: Box::new(Straight::new(self)),
                share: straight_share,
            },
            Entry {
                name: "depth first",
                method: Box::new(DepthFirstSearch::new(self)),
                share: depth_first_share,
            },
            Entry { name: "bfs", method: Box::new(bfs), share: bfs_share },
        ]
    }
}

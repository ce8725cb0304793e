//! The knight's own methods, and which methods it runs.
//!
//! | Method | It is quickest |
//! |---|---|
//! | A formula for an [`open`] board, or for a [`strip`] | With no obstacle in the way |
//! | The [`dash`] | Among scattered obstacles |
//! | The [`corridor`] | Far, past a few obstacles |
//! | The BFS | In mazes |

pub mod corridor;
pub mod dash;
pub mod open;
mod strip;

use crate::engine::allowance::Allowance;
use crate::engine::answers::path::Path;
use crate::engine::board::band::Band;
use crate::engine::board::region::Region;
use crate::engine::board::{Board, chessboard};
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::piece::Moves;
use crate::engine::search::bfs::BidirectionalBfs;
use crate::engine::search::journey::{Journey, Verdict};
use crate::engine::search::line_of_sight;
use crate::engine::search::method::Workspace;
use crate::engine::search::portfolio::{self, Entry, Share};
use corridor::CorridorSearch;
use dash::Dash;

/// The longest dash that takes no turns. It is over before the others could be set up.
const SHORT_DASH: i64 = 256;

/// Tries the methods that need no search, and then the others. The target must be the start, or a
/// square that can be landed on.
#[inline]
pub fn find(
    [start, target]: [Square; 2],
    list_up_to: Option<i64>,
    work: &mut Workspace,
) -> Result<Verdict, Failure> {
    let board = work.obstacles.board;
    let extent = board.extent;
    work.meter.spend(open::steps(extent))?;
    if let Some(chessboard) = board.chessboard
        && list_up_to.is_none()
        && !board.is_open()
    {
        work.meter.spend(chessboard::STEPS)?;
        return Ok(chessboard.distance(start, target).map_or(Verdict::NoPath, Verdict::Moves));
    }

    let Some(at_least) = open::distance(extent, start, target) else { return Ok(Verdict::NoPath) };
    let journey = Journey::new([start, target], at_least, list_up_to);
    let can_be_obstructed = at_least > 1 && !board.is_open();
    if can_be_obstructed {
        return search(journey, work);
    }
    Ok(journey.verdict(at_least, || {
        let is_at = |square, moves| open::is_at(extent, square, moves, target);
        let steps = open::steps_for_a_move(extent);
        Path::descend([start, target], at_least, Moves::of_the_knight(), steps, work.meter, is_at)
    })?)
}

fn search(journey: Journey, work: &mut Workspace) -> Result<Verdict, Failure> {
    let (board, limit) = (work.obstacles.board, work.limit);
    let is_short = journey.at_least <= SHORT_DASH;
    if journey.list_up_to.is_none() {
        let (ends, steps) = ([journey.start, journey.target], journey.least_steps());
        let band = Band::new(journey.start, journey.target, open::STRAY);
        if line_of_sight::is_clear(work.obstacles, &band, ends, steps, work.meter)? {
            return Ok(Verdict::Moves(journey.at_least));
        }
        if is_short
            && let Some(moves) =
                Dash::new(journey, Allowance::of_steps(limit)).finish(board, work.meter)?
        {
            return Ok(Verdict::Moves(moves));
        }
    }
    let verdict = portfolio::solve(|| methods(board, journey, limit), usize::MAX, work)?;
    Ok(verdict.expect("the portfolio has no limit on its steps"))
}

/// The methods of the knight's portfolio. The BFS is first, since it alone can pause at any time.
pub fn methods(board: &Board, journey: Journey, limit: usize) -> [Entry<'_>; 3] {
    let region = Region::around(board, [journey.start, journey.target]);
    let bfs = BidirectionalBfs::new(board, region, journey, limit);
    let dash = Dash::new(journey, Allowance::of_steps(limit));
    let corridor = CorridorSearch::new(board.extent, journey, Allowance::of_steps(limit));

    let dash_can_help = journey.at_least > SHORT_DASH && !dash.has_given_up();
    let dash_share = if dash_can_help { Share::LEAD } else { Share::None };
    // The corridor leads among scattered obstacles, while it has cost less than a BFS would.
    let lead = if board.is_crowded() { 0 } else { journey.steps_of_an_open_bfs(board.extent) };
    // On a narrow board it never needs to widen.
    let is_narrow = CorridorSearch::spans(board.extent);
    let corridor_share = if is_narrow { Share::LevelAfter(lead) } else { Share::TrailAfter(lead) };
    [
        Entry { name: "bfs", method: Box::new(bfs), share: Share::LEVEL },
        Entry { name: "dash", method: Box::new(dash), share: dash_share },
        Entry { name: "corridor", method: Box::new(corridor), share: corridor_share },
    ]
}

//! The methods of pieces other than the knight, each on its own.

use super::forced::Method;
use crate::engine::allowance::Allowance;
use crate::engine::meter::Meter;
use crate::engine::methods::journey::{Journey, Side, Verdict};
use crate::engine::methods::leaper::astar::AStar;
use crate::engine::methods::leaper::bidirectional::LeaperBfs;
use crate::engine::methods::leaper::blocks::{Blocks, NARROW_BLOCKS, Room, WIDE_BLOCKS};
use crate::engine::methods::leaper::bridge::Bridge;
use crate::engine::methods::leaper::plan_search::PlanSearch;
use crate::engine::methods::leaper::steinitz;
use crate::engine::methods::leaper::straight::Straight;
use crate::engine::methods::leaper::walk::{Order, Progress, Walk};
use crate::engine::piece::Leaper;
use crate::engine::{Board, Failure, Piece};

type MaybeVerdict = Result<Option<Verdict>, Failure>;

/// The bridge tries one walk in each of these turns.
const TURNS_OF_THE_BRIDGE: [usize; 5] = [1, 16, 256, 4096, 65_536];

pub const METHODS: [(&str, Method); 6] = [
    ("straight", by_the_straight_way),
    ("searched plan", by_a_searched_plan),
    ("A* from the start", |board, journey, meter| by_astar(board, journey, Side::Start, meter)),
    ("A* from the target", |board, journey, meter| by_astar(board, journey, Side::Target, meter)),
    ("bridge", by_a_bridge),
    ("leaper's bfs", |board, journey, meter| {
        LeaperBfs::new(blocks(board, journey, WIDE_BLOCKS), journey).run(usize::MAX, meter)
    }),
];

fn leaper_of(board: &Board) -> &Leaper {
    let Piece::Leaper(leaper) = &board.piece else { panic!("the knight has its own methods") };
    leaper
}

fn blocks(board: &Board, journey: Journey, side: usize) -> Blocks<'_> {
    let (leaper, room) = (leaper_of(board), Room::new(usize::MAX, usize::MAX));
    Blocks::new(board, leaper, side, room).within(steinitz::band(board, leaper, journey))
}

fn verdict_of(progress: Progress) -> Option<Verdict> {
    if let Progress::Arrived(verdict) = progress { Some(verdict) } else { None }
}

fn by_the_straight_way(board: &Board, journey: Journey, meter: &mut Meter) -> MaybeVerdict {
    let states = Some(Allowance::unlimited());
    let mut straight = Straight::new(board, leaper_of(board), journey, states);
    Ok(verdict_of(straight.run(usize::MAX, meter)?))
}

/// Searches for the plan even where the piece's table has one, and walks it.
fn by_a_searched_plan(board: &Board, journey: Journey, meter: &mut Meter) -> MaybeVerdict {
    let (leaper, offset) = (leaper_of(board), journey.start.offset_to(journey.target));
    let mut search = PlanSearch::new(leaper, offset, Allowance::unlimited());
    let plan = search.run(usize::MAX, meter)?.expect("it is never paused");
    let mut walk = Walk::new(board, leaper, journey, &plan, Order::CommonestFirst, meter)?;
    Ok(verdict_of(walk.run(usize::MAX, meter)?))
}

fn by_astar(board: &Board, journey: Journey, side: Side, meter: &mut Meter) -> MaybeVerdict {
    AStar::new(blocks(board, journey, NARROW_BLOCKS), journey).run(side, usize::MAX, meter)
}

fn by_a_bridge(board: &Board, journey: Journey, meter: &mut Meter) -> MaybeVerdict {
    let mut bridge = Bridge::new(LeaperBfs::new(blocks(board, journey, NARROW_BLOCKS), journey));
    for steps in TURNS_OF_THE_BRIDGE {
        if let Some(verdict) = bridge.run(steps, meter)? {
            return Ok(Some(verdict));
        }
    }
    Ok(None)
}

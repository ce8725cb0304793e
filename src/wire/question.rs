//! A request's body in, its answer out.

use super::layout::Layout;
use super::node::{Node, Shape};
use super::reply::{Outcome, Reply};
use super::{Problem, batch, document};
use crate::engine::{Budget, Extent};

pub(super) const JOURNEY: Shape<5> = Shape {
    fields: ["start", "target", "board", "origin", "blocked"],
    usage: concat!(
        r#"an object like {"board": 8, "start": [0, 0], "target": [2, 2]}, "#,
        r#"which may also have "origin" and "blocked""#
    ),
};
const MAP: Shape<4> = Shape {
    fields: ["start", "board", "origin", "blocked"],
    usage: concat!(
        r#"an object like {"board": 8, "start": [0, 0]}, "#,
        r#"which may also have "origin" and "blocked""#
    ),
};

#[derive(Clone, Copy)]
pub enum Question {
    Distance,
    Path,
    Map,
    Batch { max_queries: usize },
}

pub struct Answer {
    pub json: Vec<u8>,
    /// How a batch's queries ended.
    pub tally: Option<Tally>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub answered: u64,
    pub failed: u64,
}

impl Question {
    pub fn answer(self, body: &[u8], budget: &mut Budget) -> Result<Answer, Problem> {
        let request = Node::root(document::check(body)?);
        let mut reply = Reply { json: Vec::new(), budget };
        let outcome = match self {
            Self::Distance => journey(&request, false, reply.budget)?,
            Self::Path => journey(&request, true, reply.budget)?,
            Self::Map => map(&request, reply.budget)?,
            Self::Batch { max_queries } => {
                let tally = batch::answer(&request, max_queries, &mut reply)?;
                return Ok(Answer { json: reply.json, tally: Some(tally) });
            }
        };
        reply.outcome(&outcome)?;
        Ok(Answer { json: reply.json, tally: None })
    }
}

/// Answers a query that brings its own board.
pub(super) fn journey(query: &Node, path: bool, budget: &mut Budget) -> Result<Outcome, Problem> {
    let [start, target, layout @ ..] = query.fields(&JOURNEY)?;
    journey_on(&Layout::read(layout, budget)?, [start, target], path, budget)
}

pub(super) fn journey_on(
    &Layout { ref board, mut frame }: &Layout,
    [start, target]: [Node; 2],
    path: bool,
    budget: &mut Budget,
) -> Result<Outcome, Problem> {
    let (start, spelling) = frame.read(&start)?;
    let (target, _) = frame.read(&target)?;
    Ok(if path {
        Outcome::Path(board.path_within(start, target, budget)?, spelling)
    } else {
        Outcome::Distance(board.distance_within(start, target, budget)?)
    })
}

fn map(request: &Node, budget: &mut Budget) -> Result<Outcome, Problem> {
    let [start, layout @ ..] = request.fields(&MAP)?;
    let Layout { board, mut frame } = Layout::read(layout, budget)?;
    if matches!(board.extent, Extent::Infinite) {
        return Err(layout[0].expected("finite for a map, like 8"));
    }
    Ok(Outcome::Map(board.map_within(frame.read(&start)?.0, budget)?))
}

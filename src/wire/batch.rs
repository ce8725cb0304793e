//! Many queries in one request, on one budget.

use super::layout::Layout;
use super::node::{Node, Shape};
use super::question::{JOURNEY, journey, journey_on};
use super::reply::{Outcome, Reply};
use super::{Code, Problem, Tally};
use crate::engine::Budget;

const BATCH: Shape<5> = Shape {
    fields: ["queries", "paths", "board", "origin", "blocked"],
    usage: concat!(
        r#"an object like {"board": 8, "queries": [{"start": [0, 0], "target": [2, 2]}]}, "#,
        r#"which may also have "origin", "blocked" and "paths""#
    ),
};
const ENDS: Shape<5> =
    Shape { usage: r#"an object like {"start": [0, 0], "target": [2, 2]}"#, ..JOURNEY };

pub(super) fn answer(
    request: &Node,
    max_queries: usize,
    reply: &mut Reply,
) -> Result<Tally, Problem> {
    let [queries, paths, layout @ ..] = request.fields(&BATCH)?;
    let paths = match paths.json {
        "true" => true,
        "false" | "null" | "" => false,
        _ => return Err(paths.expected("true or false")),
    };
    let listed = list(&queries, max_queries, reply.budget)?;
    let shared = if layout[0].is_given() {
        Some(Layout::read(layout, reply.budget)?)
    } else {
        Layout::refuse(layout, "needs a shared board: add one, or move this into each query.")?;
        None
    };
    let mut tally = Tally::default();
    reply.text(br#"{"results":["#)?;
    for (index, json) in listed.into_iter().enumerate() {
        let query = queries.item(index, json);
        reply.budget.poll()?;
        let asked = reply.budget.scoped(|budget| ask(&query, shared.as_ref(), paths, budget));
        tally.answered += u64::from(asked.is_ok());
        tally.failed += u64::from(asked.is_err());
        let outcome = asked.or_else(|problem| fail(&query, problem))?;
        reply.text(if index == 0 { b"" } else { b"," })?;
        reply.outcome(&outcome)?;
    }
    reply.text(format!(r#"],"failed":{}}}"#, tally.failed).as_bytes())?;
    Ok(tally)
}

/// Each query's text. They are counted before any is answered.
fn list<'a>(queries: &'a Node, max: usize, budget: &mut Budget) -> Result<Vec<&'a str>, Problem> {
    let mut items = queries.items().ok_or_else(|| queries.expected("a list of queries"))?;
    let room = max.min(queries.json.len() / 2);
    budget.reserve(room * size_of::<&str>())?;
    let mut listed = Vec::with_capacity(room);
    listed.extend(items.by_ref().take(max).map(|query| query.json));
    if items.next().is_some() {
        let detail =
            format!("the batch has more than {max} queries: split it, or raise --max-batch.");
        return Err(queries.blame(Code::LimitExceeded.because(detail).with_limit("max-batch", max)));
    }
    Ok(listed)
}

fn ask(
    query: &Node,
    shared: Option<&Layout>,
    path: bool,
    budget: &mut Budget,
) -> Result<Outcome, Problem> {
    let Some(shared) = shared else { return journey(query, path, budget) };
    let [start, target, layout @ ..] = query.fields(&ENDS)?;
    Layout::refuse(layout, "can't override the shared board: give only start and target.")?;
    journey_on(shared, [start, target], path, budget)
}

/// A mistake fails its own query. A limit is shared, so it fails them all.
fn fail(query: &Node, mut problem: Problem) -> Result<Outcome, Problem> {
    if matches!(problem.code, Code::InvalidRequest | Code::OffBoard) {
        return Ok(Outcome::Failed(problem));
    }
    problem.detail = format!("at {query}, {} Or split the batch.", problem.detail);
    Err(query.blame(problem))
}

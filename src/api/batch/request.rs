//! A batch's queries, on one board or each on its own.

use crate::api::board::BoardSpec;
use crate::api::distance::{DistanceRequest, Ends, MANY_ENDS, QUERY};
use crate::api::problem::{Code, Problem};
use crate::api::request::Request;
use crate::engine::{Board, Limits, Solver};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const BATCH: Shape = Shape {
    fields: &["queries", "paths", "board", "origin", "blocked", "occupied"],
    usage: concat!(
        r#"an object like {"board": 8, "queries": [{"start": [0, 0], "target": [2, 2]}]}, "#,
        r#"which may also have "origin", "blocked", "occupied" and "paths""#
    ),
    advice: &[(["starts", "targets"], MANY_ENDS)],
};
const ENDS: Shape =
    Shape { usage: r#"an object like {"start": [0, 0], "target": [2, 2]}"#, ..QUERY };
const QUERIES: &str = "a list of queries";

/// Up to this much, the queries are looked over to see what they will cost.
const PREVIEW_BYTES: usize = 16 << 10;
const PREVIEW_QUERIES: usize = 100;
/// About what wording a query's fault takes.
const FAULT_MICROS: usize = 4;

pub struct BatchRequest {
    pub(super) shared: Option<BoardSpec>,
    pub(super) paths: bool,
    pub(super) count: usize,
    queries: Queries,
}

enum Queries {
    /// They share the board, and none has a mistake.
    Read(Vec<Ends>),
    /// Well-formed JSON. Each is read in its turn, on a worker, so only one holds a board at a time.
    Unread(String, Limits),
}

/// A query that has been read, or the mistake in it.
type Query<'a> = Result<(&'a Board, Ends), Box<Problem>>;

impl Request for BatchRequest {
    fn read(json: &Value, limits: &Limits, meter: &mut Meter) -> Result<Self, Problem> {
        let batch = Object::read(json, &BATCH)?;
        let (paths, list) = (batch.field("paths"), batch.field("queries"));
        let paths =
            paths.is_given() && paths.boolean().ok_or_else(|| paths.expected("true or false"))?;
        let shared = if batch.field("board").is_given() {
            BoardSpec::read(&batch, meter).map(Some)
        } else {
            BoardSpec::refuse(
                &batch,
                "needs a shared board: add one, or move this into each query.",
            )
            .map(|()| None)
        };
        let max = limits.batch_queries;
        let held = meter.held();
        if let Ok(Some(spec)) = &shared
            && let Some(ends) = read_all(&list, spec, max, meter)
        {
            return Ok(Self {
                shared: shared?,
                paths,
                count: ends.len(),
                queries: Queries::Read(ends),
            });
        }
        meter.release_to(held);
        let count = list.count_items(QUERIES)?;
        if count > max {
            let advice = format!("the batch has more than {max} queries: split it");
            return Err(Problem::over_limit(&advice, "max-batch", max).point_at(&list));
        }
        let shared = shared?;
        meter.reserve::<u8>(list.text().len())?;
        Ok(Self { shared, paths, count, queries: Queries::Unread(list.text().into(), *limits) })
    }

    fn micros(&self) -> usize {
        let is_long =
            matches!(&self.queries, Queries::Unread(text, _) if text.len() > PREVIEW_BYTES);
        if is_long || self.count > PREVIEW_QUERIES {
            return usize::MAX;
        }
        let (mut total, solver) = (0_usize, &mut Solver::new(Limits::DEFAULT, Meter::default()));
        let previewed = self.for_each_query(solver, |query, _| {
            total = total.saturating_add(match query {
                Ok((board, ends)) if self.paths => board.path_micros(ends.start, ends.target),
                Ok((board, _)) => board.search_micros(),
                Err(_) => FAULT_MICROS,
            });
            Ok(0)
        });
        previewed.map_or(usize::MAX, |()| total)
    }
}

/// `None` at the first mistake, or if they are too many or don't fit. The caller finds out which.
fn read_all(list: &Value, shared: &BoardSpec, max: usize, meter: &mut Meter) -> Option<Vec<Ends>> {
    let mut all = Vec::new();
    let outcome = list.for_each_item(QUERIES, |index, json| {
        if index == max {
            return Err(list.expected(QUERIES).into());
        }
        meter.make_room(&mut all, 1)?;
        read_ends(json, shared).map(|ends| all.push(ends))
    });
    outcome.ok().map(|()| all)
}

#[inline]
fn read_ends(json: &Value, shared: &BoardSpec) -> Result<Ends, Problem> {
    let query = Object::read(json, &ENDS)?;
    BoardSpec::refuse(&query, "can't override the shared board: give only start and target.")?;
    Ends::read(&query, shared.coordinates)
}

impl BatchRequest {
    /// `visit` returns how many bytes it keeps. The rest of what a query took is then free again.
    pub(super) fn for_each_query(
        &self,
        solver: &mut Solver,
        mut visit: impl FnMut(Query, &mut Solver) -> Result<usize, Problem>,
    ) -> Result<(), Problem> {
        let mut held = solver.meter.held();
        let mut visit = |query: Result<(&Board, Ends), Problem>, solver: &mut Solver| {
            let query = match query {
                Err(problem) if !matches!(problem.code, Code::InvalidRequest | Code::OffBoard) => {
                    return Err(problem);
                }
                query => query.map_err(Box::new),
            };
            held += visit(query, solver)?;
            solver.meter.release_to(held);
            Ok(solver.meter.poll()?)
        };
        let (text, limits) = match (&self.queries, &self.shared) {
            (Queries::Unread(text, limits), _) => (text, limits),
            (Queries::Read(all), shared) => {
                let board = &shared.as_ref().expect("only those on one board are read early").board;
                return all.iter().try_for_each(|&ends| visit(Ok((board, ends)), solver));
            }
        };
        Value::root("").kept_field("queries", text).for_each_item(QUERIES, |_, json| {
            match &self.shared {
                Some(shared) => {
                    visit(read_ends(json, shared).map(|ends| (&shared.board, ends)), solver)
                }
                None => match DistanceRequest::read(json, limits, &mut solver.meter) {
                    Ok(DistanceRequest { board, ends }) => visit(Ok((&board, ends)), solver),
                    Err(problem) => visit(Err(problem), solver),
                },
            }
        })
    }
}

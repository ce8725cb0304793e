//! Many queries, within one set of limits.

mod answer;
mod queries;

use super::board::{BoardSpec, query_shape};
use super::path::read_count_up_to;
use super::problem::Problem;
use super::request::{Request, Tally};
use crate::api::RequestLimits;
use crate::api::json::{Fault, Object, Shape, Value};
use crate::engine::Solver;
use crate::engine::meter::Meter;
use answer::BatchResponse;
use queries::Queries;

const BATCH: Shape = query_shape(
    &["queries", "paths", "partial", "count_up_to"],
    r#"an object like {"board": 8, "queries": [{"start": [0, 0], "target": [2, 2]}]}"#,
);

pub struct BatchRequest {
    queries: Queries,
    options: Options,
}

/// The fields of a batch that say how all its queries are answered.
#[derive(Clone, Copy)]
struct Options {
    wants_paths: bool,
    count_up_to: Option<u64>,
    /// Whether a mistake in a query fails only that query.
    is_partial: bool,
}

impl Options {
    fn read(batch: &Object) -> Result<Self, Fault> {
        let (wants_paths, count_up_to) = (batch.field("paths").flag()?, read_count_up_to(batch)?);
        if count_up_to.is_some() && !wants_paths {
            return Err(batch
                .field("count_up_to")
                .invalid(r#"counts paths, so it needs "paths": true."#));
        }
        let partial = batch.field("partial");
        Ok(Self { wants_paths, count_up_to, is_partial: !partial.is_given() || partial.flag()? })
    }
}

impl Request for BatchRequest {
    const PATH: &str = "/v1/knight/batch";
    const SHAPE: &Shape = &BATCH;

    type Response = BatchResponse;

    fn read(json: &Value, limits: &RequestLimits, meter: &mut Meter) -> Result<Self, Problem> {
        let batch = Object::read(json, &BATCH)?;
        let options = Options::read(&batch)?;

        let list = batch.field("queries");
        let limit = limits.batch_queries;
        let queries = match read_shared_board(&batch, meter) {
            Ok(Some(shared)) => {
                Queries::read_shared(&list, shared, limit, options.is_partial, meter)?
            }
            Ok(None) => Queries::keep_own(&list, limit, meter)?,
            Err(problem) => {
                // A fault of the list as a whole is named before one of the board.
                queries::count(&list, limit)?;
                return Err(problem);
            }
        };
        Ok(Self { queries, options })
    }

    fn answer(self, solver: &mut Solver) -> Result<BatchResponse, Problem> {
        answer::all(self.queries, self.options, solver)
    }

    fn tally(response: &BatchResponse) -> Option<Tally> {
        Some(response.tally())
    }
}

fn read_shared_board<'a>(
    batch: &Object<'a>,
    meter: &mut Meter,
) -> Result<Option<BoardSpec<'a>>, Problem> {
    if batch.field("board").is_given() {
        return BoardSpec::read(batch, meter).map(Some);
    }
    BoardSpec::refuse(batch, "needs a shared board: add one, or move this into each query.")?;
    Ok(None)
}

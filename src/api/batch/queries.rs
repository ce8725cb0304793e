//! A batch's queries, on one board or each on its own.

use crate::api::board::{BOARD_FIELDS, BoardSpec, QUERY_ADVICE};
use crate::api::distance::{END_FIELDS, Ends};
use crate::api::json::{BYTES_IN_A_STEP, Object, Shape, Value};
use crate::api::limits::{Limit, flag};
use crate::api::problem::Problem;
use crate::api::squares::SquareReader;
use crate::engine::Board;
use crate::engine::meter::Meter;

pub(super) const QUERIES: &str = "a list of queries";
/// The shape of a query on a shared board. It knows the fields of a board, so that it can say why
/// they don't belong here.
const ENDS: Shape = Shape::new(END_FIELDS, r#"an object like {"start": [0, 0], "target": [2, 2]}"#)
    .and(BOARD_FIELDS)
    .with_advice(QUERY_ADVICE);
/// Putting a mistake into words.
const STEPS_FOR_A_MISTAKE: usize = 400;

/// What is wrong with one query. It fails that query alone.
pub(super) type Mistake = Box<Problem>;

pub(super) enum Queries {
    Shared {
        board: Box<Board>,
        ends: Vec<Result<Ends, Mistake>>,
    },
    /// Queries with their own boards, still as text. Each is read in its turn, on a worker, so that
    /// only one holds a board at a time.
    Own {
        text: String,
        count: usize,
    },
}

impl Queries {
    pub fn read_shared(
        list: &Value,
        shared: BoardSpec,
        limit: usize,
        is_partial: bool,
        meter: &mut Meter,
    ) -> Result<Self, Problem> {
        let BoardSpec { board, mut squares } = shared;
        let coordinates = squares.coordinates;
        let mut ends = Vec::new();
        let mut is_counted = false;
        list.for_each_item(QUERIES, |index, json| {
            if index == limit {
                return Err(too_many(list, limit));
            }
            // Whether squares go by name is decided for each query anew.
            squares.coordinates = coordinates;
            let query = match read_ends(json, &mut squares, meter) {
                Ok(query) => Ok(query),
                Err(problem) => {
                    // Mistakes are costly, so a list that is too long is refused before more of them.
                    if !is_counted {
                        count(list, limit)?;
                        is_counted = true;
                    }
                    json.skip();
                    Err(keep_mistake(problem, is_partial, meter)?)
                }
            };
            meter.spend(json.text().len() / BYTES_IN_A_STEP)?;
            Ok(meter.push(&mut ends, query)?)
        })?;
        Ok(Self::Shared { board: meter.boxed(board)?, ends })
    }

    pub fn keep_own(list: &Value, limit: usize, meter: &mut Meter) -> Result<Self, Problem> {
        let count = count(list, limit)?;
        Ok(Self::Own { text: meter.copy_of(list.text())?, count })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Shared { ends, .. } => ends.len(),
            Self::Own { count, .. } => *count,
        }
    }
}

/// Counts the queries, and refuses too many.
pub(super) fn count(list: &Value, limit: usize) -> Result<usize, Problem> {
    let count = list.count_items(QUERIES)?;
    if count > limit {
        return Err(too_many(list, limit));
    }
    Ok(count)
}

/// Keeps a query's mistake for its result, if the batch may have partial results. Any other
/// problem, such as a limit, fails the whole batch.
pub(super) fn keep_mistake(
    problem: Problem,
    is_partial: bool,
    meter: &mut Meter,
) -> Result<Mistake, Problem> {
    if !(is_partial && problem.is_mistake()) {
        return Err(problem);
    }
    meter.spend(STEPS_FOR_A_MISTAKE)?;
    Ok(meter.adopt(Box::new(problem))?)
}

#[inline]
fn read_ends(json: &Value, squares: &mut SquareReader, meter: &mut Meter) -> Result<Ends, Problem> {
    let query = Object::read(json, &ENDS)?;
    BoardSpec::refuse(&query, "can't override the shared board: give only start and target.")?;
    Ends::read(&query, squares, meter)
}

fn too_many(list: &Value, limit: usize) -> Problem {
    let advice = format!("the batch has more than {limit} queries: split it");
    Problem::over_limit(&advice, Limit::new(flag::BATCH, limit)).point_at(list)
}

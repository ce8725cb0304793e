//! Finds the squares of a grid that have a mark, for `{"mark": "K"}`.
//!
//! The grid is read again for each mark that a request names. So one that names none pays nothing.

use super::legend::{BLOCKED, Legend, Meaning};
use super::mark::{MARK, Mark};
use super::reader::Reader;
use super::source::Source;
use crate::api::problem::Problem;
use crate::engine::Square;
use crate::json::Value;
use crate::meter::{Meter, Stop};

const MOST_MARKS: usize = 32;
const SQUARES_IN_A_RUN: usize = u64::BITS as usize;

/// The marks of one grid that have been looked for.
pub struct Marks<'a> {
    /// The grid and its legend, as JSON. Both have been read once, and accepted.
    grid: &'a str,
    legend: &'a str,
    rows_to_skip: usize,
    /// The legend with every mark made free. It is read when the first mark is named.
    all_free: Option<Box<Legend>>,
    found: Vec<Marked>,
}

/// The squares that have one mark.
pub struct Marked {
    /// It tells this mark from the others of its grid.
    pub bit: u32,
    pub count: usize,
    spelling: String,
    /// The first square of each run of a row that has any, and a bit for each square of the run.
    runs: Vec<(Square, u64)>,
}

impl<'a> Marks<'a> {
    pub fn new(grid: &'a str, legend: &'a str, rows_to_skip: usize) -> Self {
        Self { grid, legend, rows_to_skip, all_free: None, found: Vec::new() }
    }

    pub fn find(&mut self, named: &Value, meter: &mut Meter) -> Result<&Marked, Problem> {
        let place = Mark::read(named, |mark| self.place_of(mark, named, meter));
        Ok(&self.found[place.ok_or_else(|| named.expected(MARK))??])
    }

    fn place_of(&mut self, mark: Mark, named: &Value, meter: &mut Meter) -> Result<usize, Problem> {
        let spelling = mark.spelling();
        if let Some(place) = self.found.iter().position(|marked| marked.spelling == spelling) {
            return Ok(place);
        }
        let legend = match &mut self.all_free {
            Some(legend) => legend,
            None => self
                .all_free
                .insert(Box::new(Legend::read(&Value::root(self.legend), meter)?.all_free())),
        };
        if !legend.lists_mark(mark) {
            return Err(named.expected("a mark that the grid's legend lists").into());
        }
        if self.found.len() == MOST_MARKS {
            let complaint =
                format!("is one mark too many: a request may name {MOST_MARKS} different ones.");
            return Err(named.invalid(complaint).into());
        }

        let spelling = meter.copy_of(&spelling)?;
        let mut marked =
            Marked { bit: 1 << self.found.len(), count: 0, spelling, runs: Vec::new() };
        legend.with_only_blocked(mark, |legend| {
            Source::with(&Value::root(self.grid), legend, meter, |source, meter| {
                let mut rows = 0..;
                Reader::new(source, self.rows_to_skip).read(usize::MAX, meter, |meanings, meter| {
                    marked.add_row(rows.next().expect("the range has no end"), meanings, meter)
                })
            })
        })?;
        meter.push(&mut self.found, marked)?;
        Ok(self.found.len() - 1)
    }
}

impl Marked {
    /// Top row first, then leftmost.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.runs.iter().flat_map(|&(first, mut bits)| {
            std::iter::from_fn(move || {
                let offset = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(Square::new(first.row(), first.col() + i64::from(offset)))
            })
        })
    }

    pub fn for_each(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(Square, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.squares().try_for_each(|square| {
            meter.spend(1)?;
            visit(square, meter)
        })
    }

    fn add_row(&mut self, row: i64, meanings: &[Meaning], meter: &mut Meter) -> Result<(), Stop> {
        let runs = meanings.chunks(SQUARES_IN_A_RUN).zip((0..).step_by(SQUARES_IN_A_RUN));
        for (run, col) in runs.filter(|(run, _)| run.contains(&BLOCKED)) {
            let bits = run
                .iter()
                .rev()
                .fold(0, |bits, &meaning| bits << 1 | u64::from(meaning == BLOCKED));
            self.count += bits.count_ones() as usize;
            meter.push(&mut self.runs, (Square::new(row, col), bits))?;
        }
        Ok(())
    }
}

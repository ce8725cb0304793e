//! Finds the squares of a grid that have a mark, for `{"mark": "K"}`.
//!
//! The grid is read again for each mark that a request names. So one that names none pays nothing.

use super::legend::{BLOCKED, Legend, Meaning, is_a_square};
use super::lines::Lines;
use super::mark::{MARK, Mark};
use super::rows::Reading;
use crate::api::json::Value;
use crate::api::problem::Problem;
use crate::engine::Square;
use crate::engine::meter::{Footprint, Meter, Stop};

const MOST_MARKS: usize = 32;
const SQUARES_IN_A_RUN: usize = u64::BITS as usize;

/// The marks of one grid that have been looked for.
pub struct Marks<'a> {
    /// The grid and its legend, as JSON. Both have been read once, and accepted.
    grid: &'a str,
    legend: &'a str,
    reading: Reading,
    /// The legend again. It is kept, since each query of a batch may name a mark that isn't listed.
    listed: Option<Box<Legend>>,
    found: Vec<Marked>,
}

/// The squares that have one mark.
pub struct Marked {
    /// A bit that tells this mark from the others of its grid.
    pub bit: u32,
    pub count: usize,
    /// Whether the legend lists it as blocked.
    pub is_blocked: bool,
    spelling: String,
    /// The first square of each run of a row that has any, and a bit for each square of the run.
    runs: Vec<(Square, u64)>,
}

impl<'a> Marks<'a> {
    pub fn new(grid: &'a str, legend: &'a str, reading: Reading) -> Self {
        Self { grid, legend, reading, listed: None, found: Vec::new() }
    }

    pub fn find(&mut self, named: &Value, meter: &mut Meter) -> Result<&Marked, Problem> {
        let index = Mark::read(named, meter, |mark, meter| self.index_of(mark, named, meter))?;
        Ok(&self.found[index.ok_or_else(|| named.expected(MARK))??])
    }

    fn index_of(&mut self, mark: Mark, named: &Value, meter: &mut Meter) -> Result<usize, Problem> {
        let spelling = mark.spelling();
        if let Some(index) = self.found.iter().position(|marked| marked.spelling == spelling) {
            return Ok(index);
        }
        let legend = match &mut self.listed {
            Some(legend) => legend,
            None => self.listed.insert(Box::new(Legend::read(&Value::root(self.legend), meter)?)),
        };
        let meaning = legend.meaning(mark);
        if !is_a_square(meaning) {
            return Err(named.expected("a mark that the grid's legend lists").into());
        }
        if self.found.len() == MOST_MARKS {
            let complaint =
                format!("is one mark too many: a request may name {MOST_MARKS} different ones.");
            return Err(named.invalid(complaint).into());
        }
        let marked = meter.scope(|meter| self.look_for(mark, meaning == BLOCKED, meter))?;
        meter.push(&mut self.found, marked)?;
        Ok(self.found.len() - 1)
    }

    fn look_for(&self, mark: Mark, is_blocked: bool, meter: &mut Meter) -> Result<Marked, Problem> {
        let spelling = meter.copy_of(&mark.spelling())?;
        let bit = 1 << self.found.len();
        let mut marked = Marked { bit, count: 0, is_blocked, spelling, runs: Vec::new() };
        let mut legend = Legend::read(&Value::root(self.legend), meter)?;
        legend.block_only(mark, meter)?;
        let mut rows = 0..;
        Lines::with(&Value::root(self.grid), &legend, meter, |lines, meter| {
            self.reading.read(lines, meter, |meanings, meter| {
                marked.add_row(rows.next().expect("the range has no end"), meanings, meter)
            })
        })?;
        Ok(marked)
    }
}

impl Footprint for Marked {
    fn footprint(&self) -> usize {
        self.spelling.footprint() + self.runs.footprint()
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

//! A board drawn square by square: a list of rows, or one string with a line a row.

use std::fmt::Display;

use super::legend::{BLOCKED, LINE_END, Legend, MARK, Mark, Meaning};
use super::problem::Problem;
use crate::engine::{Board, GridBuilder};
use crate::json::{Fault, Value, excerpt};
use crate::meter::Meter;

const GRID: &str = r#"a list of rows, like ["..#", "..."], or one string with a line a row"#;
const ROW: &str = "a string with a character a square, or a list with a mark a square";

pub(super) fn read(grid: &Value, legend: &Value, meter: &mut Meter) -> Result<Board, Problem> {
    let legend = Legend::read(legend, meter)?;
    let mut rows = Rows { legend, row: Vec::new(), builder: None, empty: None };
    if grid.is_string() {
        let read_lines = |text: &str, meter: &mut Meter| {
            text.split('\n').zip(1_usize..).try_for_each(|(line, number)| {
                let blame: Blame =
                    &|complaint| grid.invalid(format_args!("line {number} {complaint}"));
                rows.add_text(line, blame, meter)
            })
        };
        grid.with_string(meter, read_lines)?.ok_or_else(|| grid.expected(GRID))??;
    } else {
        grid.for_each_item(GRID, |_, row| {
            let blame: Blame = &|complaint| row.invalid(complaint);
            match row.with_string(meter, |text, meter| rows.add_text(text, blame, meter))? {
                Some(outcome) => outcome,
                None => rows.add_list(row, meter),
            }
        })?;
    }
    let no_rows = || rows.empty.unwrap_or_else(|| grid.expected(GRID));
    Ok(rows.builder.ok_or_else(no_rows)?.finish())
}

/// Makes the fault of a row from a complaint about it.
type Blame<'a> = &'a dyn Fn(&dyn Display) -> Fault;

struct Rows {
    legend: Legend,
    /// The one being read.
    row: Vec<Meaning>,
    builder: Option<GridBuilder>,
    /// The fault of an empty row, if it turns out to stand between others.
    empty: Option<Fault>,
}

impl Rows {
    fn add_text(&mut self, text: &str, blame: Blame, meter: &mut Meter) -> Result<(), Problem> {
        meter.make_room(&mut self.row, text.len())?;
        self.legend.translate(text, &mut self.row);
        self.end_row(blame, meter, |index| {
            let mark = String::from_iter(text.chars().nth(index));
            format!("\"{}\" as character {}", excerpt(&mark), index + 1)
        })
    }

    fn add_list(&mut self, row: &Value, meter: &mut Meter) -> Result<(), Problem> {
        row.for_each_item(ROW, |index, item| {
            let mark = Mark::read(item).ok_or_else(|| {
                let (found, nth) = (item.excerpt(), index + 1);
                row.invalid(format!("has {found} as mark {nth}, but a mark is {MARK}."))
            })?;
            meter.make_room(&mut self.row, 1)?;
            self.row.push(self.legend.meaning(mark));
            Ok::<_, Problem>(())
        })?;
        self.end_row(&|complaint| row.invalid(complaint), meter, |index| {
            format!("{} as mark {}", row.excerpt_of_item(index), index + 1)
        })
    }

    /// `describe` names the mark at an index, and its place.
    fn end_row(
        &mut self,
        blame: Blame,
        meter: &mut Meter,
        describe: impl Fn(usize) -> String,
    ) -> Result<(), Problem> {
        while self.row.pop_if(|&mut meaning| meaning == LINE_END).is_some() {}
        if self.row.is_empty() {
            self.empty.get_or_insert_with(|| blame(&format_args!("is empty, but must be {ROW}.")));
            return Ok(());
        }
        if let (Some(fault), Some(_)) = (self.empty.take(), &self.builder) {
            return Err(fault.into());
        }
        if self.row.iter().fold(0, |all, meaning| all | meaning) > BLOCKED {
            let found =
                describe(self.row.iter().take_while(|&&meaning| meaning <= BLOCKED).count());
            return Err(blame(&format_args!(
                "has {found}, which is neither free nor blocked. Beside grid, put each mark in \
                 one list of \"legend\": {{\"free\": [], \"blocked\": []}}."
            ))
            .into());
        }
        let builder = match &mut self.builder {
            Some(builder) => builder,
            None => self.builder.insert(GridBuilder::new(self.row.len(), meter)?),
        };
        let (length, width) = (self.row.len(), builder.width());
        if length != width {
            let complaint = format!(
                "has {length} squares, but the first row has {width}: make all rows equally long."
            );
            return Err(blame(&complaint).into());
        }
        builder.push_row(&self.row, meter)?;
        self.row.clear();
        Ok(())
    }
}

//! Reads the rows of a grid into a board.

use super::advice::{self, SPACE_AS_A_SQUARE, Unknown};
use super::legend::{BLANK, FREE, LINE_END, Legend, Meaning, is_a_square};
use super::mark::{MARK, Mark};
use super::separator::Separator;
use super::source::{GRID, Row, Source};
use crate::api::problem::Problem;
use crate::engine::{Board, GridBuilder};
use crate::json::{Fault, Value, excerpt};
use crate::meter::Meter;

const ROW: &str = "a string of marks, or a list of marks";

pub struct Reader<'a> {
    /// How many rows have been accepted.
    pub rows: usize,
    legend: &'a Legend,
    separator: Option<Separator>,
    /// The row that is being read.
    meanings: Vec<Meaning>,
    builder: Option<GridBuilder>,
    /// The fault of an empty row, if it turns out to stand between others.
    empty_row: Option<Fault>,
    /// Whether spaces were dropped that their author may have meant as squares.
    has_dropped_spaces: bool,
    has_a_free_square: bool,
}

impl<'a> Reader<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self {
            rows: 0,
            legend,
            separator: None,
            meanings: Vec::new(),
            builder: None,
            empty_row: None,
            has_dropped_spaces: false,
            has_a_free_square: false,
        }
    }

    pub fn read(
        &mut self,
        source: &Source,
        rows_to_skip: usize,
        meter: &mut Meter,
    ) -> Result<Board, Problem> {
        source.for_each_row(meter, |row, meter| {
            if row.index < rows_to_skip {
                return Ok(());
            }
            self.meanings.clear();
            match row.text {
                Some(text) => self.translate_text(text, meter)?,
                None => self.translate_list(row.value, meter)?,
            }
            self.add_row(row, meter)
        })?;
        let Some(builder) = self.builder.take() else {
            return Err(self.empty_row.take().unwrap_or_else(|| source.grid.expected(GRID)).into());
        };
        let has_ignored_spaces =
            self.has_dropped_spaces || self.separator == Some(Separator::Spaces);
        if has_ignored_spaces && !self.has_a_free_square {
            let complaint =
                format!("has no free square once its spaces are dropped. {SPACE_AS_A_SQUARE}");
            return Err(source.grid.invalid(complaint).into());
        }
        Ok(builder.finish())
    }

    fn translate_text(&mut self, text: &str, meter: &mut Meter) -> Result<(), Problem> {
        self.separator = self.separator.or_else(|| Separator::of_first_row(text, self.legend));
        let Some(separator) = self.separator else { return Ok(()) };
        meter.make_room(&mut self.meanings, text.len() + 1)?;
        separator.translate(text, self.legend, &mut self.meanings);
        if separator == Separator::Spaces && !self.has_dropped_spaces {
            self.has_dropped_spaces = text.contains("  ");
        }
        Ok(())
    }

    fn translate_list(&mut self, list: &Value, meter: &mut Meter) -> Result<(), Problem> {
        list.for_each_item(ROW, |index, item| {
            let Some(meaning) = Mark::read(item, |mark| self.legend.meaning_in_cell(mark)) else {
                let (found, nth) = (item.excerpt(), index + 1);
                let complaint = format!("has {found} as mark {nth}, but a mark is {MARK}.");
                return Err(list.invalid(complaint).into());
            };
            Ok(meter.push(&mut self.meanings, meaning)?)
        })
    }

    fn add_row(&mut self, row: &Row, meter: &mut Meter) -> Result<(), Problem> {
        let mut ends_in_space = false;
        while let Some(last) = self.meanings.pop_if(|&mut last| matches!(last, LINE_END | BLANK)) {
            ends_in_space |= last == BLANK;
        }
        if self.meanings.is_empty() {
            let fault = || row.invalid(format_args!("is empty, but must be {ROW}."));
            self.empty_row.get_or_insert_with(fault);
            return Ok(());
        }
        self.has_dropped_spaces |= ends_in_space;
        if let Some(fault) = self.empty_row.take().filter(|_| self.rows > 0) {
            return Err(fault.into());
        }
        // One pass with no early exit is done in vectors.
        if !is_a_square(self.meanings.iter().fold(FREE, |all, meaning| all | meaning)) {
            return Err(self.unknown_mark(row).into());
        }
        self.has_a_free_square = self.has_a_free_square || self.meanings.contains(&FREE);

        let builder = match &mut self.builder {
            Some(builder) => builder,
            None => self.builder.insert(GridBuilder::new(self.meanings.len(), meter)?),
        };
        let (length, width) = (self.meanings.len(), builder.width());
        if length != width {
            let advice = advice::on_lengths(self.has_dropped_spaces);
            let complaint =
                format!("has {length} squares, but the first row has {width}. {advice}");
            return Err(row.invalid(complaint).into());
        }
        builder.push_row(&self.meanings, meter)?;
        self.rows += 1;
        Ok(())
    }

    #[cold]
    fn unknown_mark(&self, row: &Row) -> Fault {
        let index = self.meanings.iter().take_while(|&&meaning| is_a_square(meaning)).count();
        let separator = row.text.and(self.separator);
        let (text, found) = if let Some((line, separator)) = row.text.zip(separator) {
            let text = separator.mark_at(line, self.legend, index);
            let found = format!("\"{}\"", excerpt(&text));
            (text, found)
        } else {
            let found = row.value.excerpt_of_item(index);
            (found.trim_matches('"').to_owned(), found)
        };
        let unit = if separator == Some(Separator::Nothing) { "character" } else { "mark" };
        let unknown = Unknown {
            text: &text,
            index,
            row: &self.meanings,
            is_in_first_row: self.rows == 0,
            separator,
            legend: self.legend,
        };
        let (nth, advice) = (index + 1, unknown.advice());
        row.invalid(format_args!(
            "has {found} as {unit} {nth}, which is neither free nor blocked. {advice}"
        ))
    }
}

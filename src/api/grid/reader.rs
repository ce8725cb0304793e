//! Reads the rows of a grid, and hands on what each of their marks means.

use super::Size;
use super::advice::{self, Faulty};
use super::doubt::Signs;
use super::legend::{BLANK, FREE, LINE_END, Meaning, is_a_square};
use super::mark::{MARK, Mark};
use super::quoted::Quotes;
use super::separator::{Separator, is_only_separators};
use super::source::{ENOUGH, GO_ON, GRID, Row, Source};
use crate::api::problem::Problem;
use crate::json::Value;
use crate::meter::{Meter, Stop};

pub const ROW: &str = "a string of marks, or a list of marks";

pub struct Reader<'a> {
    /// The rows that have been accepted.
    pub size: Size,
    pub signs: Signs,
    source: &'a Source<'a>,
    rows_to_skip: usize,
    separator: Option<Separator>,
    quotes: Quotes,
    /// The row that is being read.
    meanings: Vec<Meaning>,
    /// The index of an empty row, which is a fault if it turns out to stand between others.
    empty_row: Option<usize>,
    /// Whether spaces were dropped that their author may have meant as squares.
    has_dropped_spaces: bool,
    has_a_free_square: bool,
    /// Whether a fault is looked into. That can take a look at every row.
    gives_advice: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, rows_to_skip: usize) -> Self {
        Self {
            size: Size { rows: 0, cols: 0 },
            signs: Signs::new(source.legend),
            source,
            rows_to_skip,
            separator: None,
            quotes: Quotes::default(),
            meanings: Vec::new(),
            empty_row: None,
            has_dropped_spaces: false,
            has_a_free_square: false,
            gives_advice: true,
        }
    }

    /// Reads and checks the whole grid.
    pub fn read_all(
        &mut self,
        meter: &mut Meter,
        take_row: impl FnMut(&[Meaning], &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Problem> {
        self.read(usize::MAX, meter, take_row)?;
        self.check_the_whole()
    }

    /// Only checks the first few rows.
    pub fn peek(&mut self, rows: usize, meter: &mut Meter) -> Result<(), Problem> {
        self.gives_advice = false;
        self.read(rows, meter, |_, _| Ok(()))?;
        if self.size.rows < rows { self.check_the_whole() } else { Ok(()) }
    }

    pub fn read(
        &mut self,
        most_rows: usize,
        meter: &mut Meter,
        mut take_row: impl FnMut(&[Meaning], &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Problem> {
        self.source.for_each_row(self.rows_to_skip, meter, |row, meter| {
            self.meanings.clear();
            match row.text {
                Some(text) => self.translate_text(text, meter)?,
                None => self.translate_list(row.value, meter)?,
            }
            self.drop_padding();
            if self.meanings.is_empty() {
                self.empty_row.get_or_insert(row.index);
                return GO_ON;
            }
            self.check_row(row, meter)?;
            self.signs.note(row, self.size.rows, self.separator);
            self.size = Size { rows: self.size.rows + 1, cols: self.meanings.len() };
            take_row(&self.meanings, meter)?;
            if self.size.rows == most_rows { ENOUGH } else { GO_ON }
        })
    }

    fn translate_text(&mut self, text: &str, meter: &mut Meter) -> Result<(), Stop> {
        let legend = self.source.legend;
        self.separator = self.separator.or_else(|| Separator::of_first_row(text, legend));
        let Some(separator) = self.separator else { return Ok(()) };
        // In a grid with another separator, these characters are more likely to be unknown marks.
        let has_its_separator = |byte: u8| text.as_bytes().contains(&byte);
        if is_only_separators(text, legend)
            && matches!(separator, Separator::Each(byte) if has_its_separator(byte))
        {
            return Ok(());
        }
        meter.make_room(&mut self.meanings, text.len() + 1)?;
        if Quotes::are_in(text, separator, legend) {
            return self.quotes.translate(text, separator, legend, &mut self.meanings, meter);
        }
        separator.translate(text, legend, &mut self.meanings);
        if separator == Separator::Spaces && !self.has_dropped_spaces {
            self.has_dropped_spaces = text.contains("  ");
        }
        Ok(())
    }

    fn translate_list(&mut self, list: &Value, meter: &mut Meter) -> Result<(), Problem> {
        let legend = self.source.legend;
        list.for_each_item(ROW, |index, item| {
            let Some(meaning) = Mark::read(item, |mark| legend.meaning_in_cell(mark)) else {
                let (found, nth) = (item.excerpt(), index + 1);
                let complaint = format!("has {found} as mark {nth}, but a mark is {MARK}.");
                return Err(list.invalid(complaint).into());
            };
            meter.spend(1)?;
            Ok(meter.push(&mut self.meanings, meaning)?)
        })
    }

    fn drop_padding(&mut self) {
        let mut ends_in_space = false;
        while let Some(last) = self.meanings.pop_if(|&mut last| matches!(last, LINE_END | BLANK)) {
            ends_in_space |= last == BLANK;
        }
        self.has_dropped_spaces |= ends_in_space && !self.meanings.is_empty();
    }

    fn check_row(&mut self, row: &Row, meter: &mut Meter) -> Result<(), Problem> {
        let is_first = self.size.rows == 0;
        if let Some(index) = self.empty_row.take().filter(|_| !is_first) {
            return Err(self.source.invalid_at(index, advice::EMPTY_ROW).into());
        }
        // One pass with no early exit is done in vectors.
        let is_all_known =
            is_a_square(self.meanings.iter().fold(FREE, |all, meaning| all | meaning));
        if is_all_known && (is_first || self.meanings.len() == self.size.cols) {
            self.has_a_free_square = self.has_a_free_square || self.meanings.contains(&FREE);
            return Ok(());
        }
        if !self.gives_advice {
            return Err(row.invalid("is no row.").into());
        }
        let faulty = Faulty {
            source: self.source,
            row,
            meanings: &self.meanings,
            separator: row.text.and(self.separator),
            above: self.size,
            rows_to_skip: self.rows_to_skip,
            has_dropped_spaces: self.has_dropped_spaces,
        };
        Err(row.invalid(faulty.complaint(meter)?).into())
    }

    fn check_the_whole(&self) -> Result<(), Problem> {
        let grid = self.source.grid;
        if self.size.rows == 0 {
            let empty_row =
                |index| self.source.invalid_at(index, format_args!("is empty, but must be {ROW}."));
            return Err(self.empty_row.map_or_else(|| grid.expected(GRID), empty_row).into());
        }
        let has_ignored_spaces =
            self.has_dropped_spaces || self.separator == Some(Separator::Spaces);
        if has_ignored_spaces && !self.has_a_free_square {
            let cure = advice::SPACE_AS_A_SQUARE;
            return Err(grid
                .invalid(format_args!("has no free square once its spaces are dropped. {cure}"))
                .into());
        }
        Ok(())
    }
}

//! The ways to split a line into marks.

use super::legend::{BLANK, EMPTY, LINE_END, Legend, Meaning, Spellings};
use super::lines::Line;
use super::mark::{MARK, Mark};
use super::quoted::{QUOTE, Quotes};
use crate::api::json::Value;
use crate::api::problem::Problem;
use crate::engine::meter::{Meter, Stop};

pub const ROW: &str = "a string of marks, or a list of marks";
/// The one cell of a line that can't be split in the chosen way. No legend can list it.
const NO_MARK: &[u8] = b"\n";
/// A message shortens a mark further, so more would never be shown.
const LONGEST_QUOTED_MARK: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Characters,
    /// As in a CSV file. Several spaces count as one, unless the legend lists the empty mark.
    At(u8),
    /// The marks are spaced, and a space is a mark too. `first` is the index of the first mark.
    EverySecond {
        first: usize,
    },
}

impl Split {
    /// A file of one column has no separator, and a line has no line end inside it.
    pub const WHOLE_LINE: Self = Self::At(b'\n');

    /// What stands between the marks.
    pub fn separator(self) -> Option<char> {
        match self {
            Self::Characters | Self::WHOLE_LINE => None,
            Self::At(separator) => Some(separator.into()),
            Self::EverySecond { .. } => Some(' '),
        }
    }

    /// Whether a spreadsheet may have saved the text.
    pub fn is_a_sheet(self) -> bool {
        matches!(self, Self::At(b',' | b';' | b'\t'))
    }

    /// The first cell of a separated line, which may be the number of its row.
    pub fn first_cell(self, text: &str) -> &str {
        let cells = text.trim_start_matches(' ');
        let first = cells.split(|character| Some(character) == self.separator()).next();
        first.unwrap_or_default().trim_matches([' ', QUOTE])
    }
}

/// Splits many lines in one way.
pub struct Splitter<'a> {
    pub cutter: Cutter<'a>,
    spellings: Spellings,
    meanings: Vec<Meaning>,
}

impl<'a> Splitter<'a> {
    pub fn new(split: Split, legend: &'a Legend) -> Self {
        let cutter = Cutter { split, legend, quotes: Quotes::default() };
        Self { cutter, spellings: Spellings::default(), meanings: Vec::new() }
    }

    /// What each mark of a line means, after its indent. An empty line has no marks.
    pub fn meanings(
        &mut self,
        line: &Line,
        indent: usize,
        meter: &mut Meter,
    ) -> Result<&[Meaning], Problem> {
        self.meanings.clear();
        match line.text {
            Some(text) => self.translate_text(&text[indent..], meter)?,
            None => self.translate_list(line.value, meter)?,
        }
        while self.meanings.pop_if(|&mut last| last == BLANK).is_some() {}
        Ok(&self.meanings)
    }

    /// For a message.
    pub fn beginning_of_cell(
        &mut self,
        text: &str,
        index: usize,
        meter: &mut Meter,
    ) -> Result<String, Stop> {
        let (mut mark, mut indices) = (String::new(), 0..);
        self.cutter.for_each_cell(text, meter, |cell, _| {
            if indices.next() == Some(index) {
                let cell = if cell == NO_MARK { text } else { Mark::text_of(cell) };
                let bare = if cell.len() > 1 { cell.trim_ascii() } else { cell };
                mark = bare.chars().take(LONGEST_QUOTED_MARK).collect();
            }
            Ok(())
        })?;
        Ok(mark)
    }

    fn translate_text(&mut self, text: &str, meter: &mut Meter) -> Result<(), Stop> {
        let Self { cutter, spellings, meanings } = self;
        let legend = cutter.legend;
        meter.reserve(meanings, text.len() + 1)?;
        if cutter.split == Split::Characters {
            legend.translate(text, meanings);
            return Ok(());
        }
        if let Split::At(separator) = cutter.split
            && legend.translate_short_cells(text, separator, meanings)
        {
            return Ok(());
        }
        meanings.clear();
        cutter.for_each_cell(text, meter, |cell, _| {
            meanings.push(spellings.meaning(cell, legend));
            Ok(())
        })?;
        // A spreadsheet writes an empty row as `,,,`, and some programs end each row with a comma.
        if meanings.iter().all(|&meaning| meaning == EMPTY) {
            meanings.clear();
        }
        meanings.pop_if(|&mut last| last == EMPTY);
        Ok(())
    }

    fn translate_list(&mut self, list: &Value, meter: &mut Meter) -> Result<(), Problem> {
        let legend = self.cutter.legend;
        list.for_each_item(ROW, |index, item| {
            let meaning = Mark::read(item, meter, |mark, _| legend.meaning_in_list(mark))?;
            let Some(meaning) = meaning else {
                let (found, nth) = (item.excerpt(), index + 1);
                let complaint = format!("has {found} in column {nth}, but a mark is {MARK}.");
                return Err(list.invalid(complaint).into());
            };
            meter.spend(1)?;
            Ok::<_, Problem>(meter.push(&mut self.meanings, meaning)?)
        })?;
        // A line that was made into a list of its characters still has its end.
        while self.meanings.pop_if(|&mut last| last == LINE_END).is_some() {}
        Ok(())
    }
}

pub struct Cutter<'a> {
    pub split: Split,
    pub legend: &'a Legend,
    quotes: Quotes,
}

impl Cutter<'_> {
    /// The cells are bytes, since cutting a string costs as much as reading a short mark.
    #[inline]
    pub fn for_each_cell(
        &mut self,
        text: &str,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u8], &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut characters = text.split_inclusive(|_| true).map(str::as_bytes);
        let separator = match self.split {
            Split::At(separator) => separator,
            Split::Characters => return characters.try_for_each(|cell| visit(cell, meter)),
            Split::EverySecond { first } => {
                if characters.clone().skip(1 - first).step_by(2).any(|between| between != b" ") {
                    return visit(NO_MARK, meter);
                }
                return characters.skip(first).step_by(2).try_for_each(|cell| visit(cell, meter));
            }
        };
        let legend = self.legend;
        let each_space_separates = separator == b' ' && legend.lists_the_empty_mark();
        let skips_spaces = !legend.lists(' ') && !each_space_separates;
        let text = if skips_spaces { text.trim_matches(' ') } else { text };
        if text.is_empty() {
            return Ok(());
        }
        // A tab is only padding where something else separates the marks.
        if text.len() > 1 && !text.as_bytes().contains(&separator) && text.contains('\t') {
            return visit(NO_MARK, meter);
        }
        if !legend.lists(QUOTE) && Quotes::are_in(text) {
            return self.quotes.for_each_cell(text, separator, skips_spaces, meter, visit);
        }
        let joins_separators = separator == b' ' && skips_spaces;
        let cells = text.as_bytes().split(|&byte| byte == separator);
        cells
            .filter(|cell| !(cell.is_empty() && joins_separators))
            .try_for_each(|cell| visit(cell, meter))
    }
}

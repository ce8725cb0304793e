//! What stands between the marks of a row of text. The first row decides it for all of them.

use super::legend::{FILLING, Legend, Meaning};
use super::mark::Mark;
use super::quoted::QUOTE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// Each character is a mark.
    Nothing,
    /// A comma, a semicolon or a tab. Two in a row have an empty mark between them.
    Each(u8),
    /// Any number of spaces.
    Spaces,
}

impl Separator {
    /// A file of one column has no separator, and a line has no line end inside it.
    const ONE_CELL: Self = Self::Each(b'\n');

    /// `None` if the row is blank, and so says nothing. What the legend lists is never a separator.
    pub fn of_first_row(text: &str, legend: &Legend) -> Option<Self> {
        let inside = text.trim_matches(|character| legend.is_blank(character));
        // Where marks may be empty, a tab at the edge of the row is between two of them.
        let tab_range = if legend.lists_the_empty_mark() { text } else { inside };
        let has_quotes = text.contains(QUOTE) && !legend.uses(QUOTE);
        let has = |range: &str, separator| {
            let mut outside_quotes = range.split(QUOTE).step_by(2);
            let is_there = if has_quotes {
                outside_quotes.any(|part| part.contains(separator))
            } else {
                range.contains(separator)
            };
            is_there && !legend.lists(separator)
        };
        if has(inside, ',') {
            Some(Self::Each(b','))
        } else if has(inside, ';') {
            Some(Self::Each(b';'))
        } else if has(tab_range, '\t') {
            Some(Self::Each(b'\t'))
        } else if has(inside, ' ') {
            Some(Self::Spaces)
        } else if has_quotes && inside.starts_with(QUOTE) {
            Some(Self::ONE_CELL)
        } else {
            (!inside.is_empty()).then_some(Self::Nothing)
        }
    }

    /// Appends the meaning of each mark. That is one for each byte at most, and one more.
    pub fn translate(self, text: &str, legend: &Legend, meanings: &mut Vec<Meaning>) {
        if self == Self::Nothing {
            return legend.translate(text, meanings);
        }
        let mut spellings = Spellings::default();
        for cell in self.cells(text, legend) {
            meanings.push(match *cell {
                [byte] => legend.meaning_in_cell(Mark::Character(byte.into())),
                _ => spellings.meaning(cell, legend),
            });
        }
    }

    /// The text of the cell at an index, for a message.
    pub fn cell_at<'t>(self, text: &'t str, legend: &Legend, index: usize) -> &'t str {
        as_text(self.cells(text, legend).nth(index).unwrap_or_default())
    }

    pub fn byte(self) -> u8 {
        if let Self::Each(separator) = self { separator } else { b' ' }
    }

    /// A row without the space at its end, and without one last separator.
    pub fn without_padding<'t>(self, text: &'t str, legend: &Legend) -> &'t str {
        let text = self.without_trailing_space(text, legend);
        let separator = char::from(self.byte());
        if self.keeps_last_cell(legend) {
            text
        } else {
            text.strip_suffix(separator).unwrap_or(text)
        }
    }

    fn without_trailing_space<'t>(self, text: &'t str, legend: &Legend) -> &'t str {
        let kept = self.keeps_last_cell(legend).then(|| char::from(self.byte()));
        text.trim_end_matches(|character| legend.is_blank(character) && Some(character) != kept)
    }

    fn keeps_last_cell(self, legend: &Legend) -> bool {
        self != Self::Spaces && legend.lists_the_empty_mark()
    }

    /// They are bytes, since cutting a string costs as much as reading a short mark.
    fn cells<'t>(self, text: &'t str, legend: &Legend) -> impl Iterator<Item = &'t [u8]> {
        let is_blank_row = self.without_trailing_space(text, legend).is_empty();
        let skips_empty_cells = self == Self::Spaces || is_blank_row;
        let separator = self.byte();
        let cells =
            self.without_padding(text, legend).as_bytes().split(move |&byte| byte == separator);
        cells.filter(move |cell| !(cell.is_empty() && skips_empty_cells))
    }
}

/// Whether a row is a spreadsheet's empty one, like `,,,`.
pub fn is_only_separators(text: &str, legend: &Legend) -> bool {
    let is_filling = |character| FILLING.contains(&character) && !legend.lists(character);
    text.chars().all(is_filling) && text.contains([',', ';']) && !legend.has_a_word_of_filling
}

const REMEMBERED_SPELLINGS: usize = 4;

/// A row spells the same few marks again and again, and a spelling like `1.0e+00` is slow to read.
#[derive(Default)]
struct Spellings<'t> {
    known: [Option<(&'t [u8], Meaning)>; REMEMBERED_SPELLINGS],
    read: usize,
}

impl<'t> Spellings<'t> {
    #[inline]
    fn meaning(&mut self, cell: &'t [u8], legend: &Legend) -> Meaning {
        if let Some(&(_, meaning)) = self.known.iter().flatten().find(|(known, _)| *known == cell) {
            return meaning;
        }
        let meaning = legend.meaning_in_cell(Mark::of_text(as_text(cell)));
        self.known[self.read % REMEMBERED_SPELLINGS] = Some((cell, meaning));
        self.read += 1;
        meaning
    }
}

fn as_text(cell: &[u8]) -> &str {
    str::from_utf8(cell).expect("text that is cut at ASCII characters stays text")
}

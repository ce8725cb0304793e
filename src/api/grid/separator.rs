//! What stands between the marks of a row of text. The first row decides it for all of them.

use super::legend::{Legend, Meaning};
use super::mark::Mark;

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
    /// `None` if the row is blank, and so says nothing. What the legend lists is never a separator.
    pub fn of_first_row(text: &str, legend: &Legend) -> Option<Self> {
        let inside = text.trim_matches(|character| legend.is_blank(character));
        // Where marks may be empty, a tab at the edge of the row is between two of them.
        let tab_range = if legend.lists_the_empty_mark() { text } else { inside };
        let has = |range: &str, separator| range.contains(separator) && !legend.lists(separator);
        if has(inside, ',') {
            Some(Self::Each(b','))
        } else if has(inside, ';') {
            Some(Self::Each(b';'))
        } else if has(tab_range, '\t') {
            Some(Self::Each(b'\t'))
        } else if has(inside, ' ') {
            Some(Self::Spaces)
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

    /// The text of the mark at an index, for a message.
    pub fn mark_at(self, text: &str, legend: &Legend, index: usize) -> String {
        if self == Self::Nothing {
            return text.chars().nth(index).into_iter().collect();
        }
        let cell = self.cells(text, legend).nth(index).unwrap_or_default();
        as_text(cell).trim_ascii().chars().take(LONGEST_QUOTED_MARK).collect()
    }

    /// They are bytes, since cutting a string costs as much as reading a short mark.
    fn cells<'t>(self, text: &'t str, legend: &Legend) -> impl Iterator<Item = &'t [u8]> {
        let separator = if let Self::Each(separator) = self { separator } else { b' ' };
        let keeps_last_cell = self != Self::Spaces && legend.lists_the_empty_mark();
        let is_padding = |character| {
            legend.is_blank(character) && !(keeps_last_cell && character == char::from(separator))
        };
        let mut text = text.trim_end_matches(is_padding);
        let is_blank_row = text.is_empty();
        if !keeps_last_cell {
            text = text.strip_suffix(char::from(separator)).unwrap_or(text);
        }
        let skips_empty_cells = self == Self::Spaces || is_blank_row;
        let cells = text.as_bytes().split(move |&byte| byte == separator);
        cells.filter(move |cell| !(cell.is_empty() && skips_empty_cells))
    }
}

/// A message shortens a mark further, so more would never be shown.
const LONGEST_QUOTED_MARK: usize = 100;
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

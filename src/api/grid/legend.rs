//! What the marks of a grid stand for. Nothing is guessed: sources disagree on whether 1 is a wall.

use hashbrown::HashMap;

use super::mark::{MARK, Mark};
use crate::api::json::{Object, Shape, Value};
use crate::api::problem::Problem;
use crate::engine::meter::{Meter, Stop};

const LEGEND: Shape =
    Shape::new(&["free", "blocked"], r#"an object like {"free": [0], "blocked": [1]}"#);
const MARKS: &str = r#"a list of marks, like [0] or [".", "K"]"#;
const STEPS_FOR_A_MARK: usize = 3;
const REMEMBERED_SPELLINGS: usize = 8;
const LONGEST_REMEMBERED_SPELLING: usize = 32;

/// What a mark stands for, in a byte so that a whole row is handled in vectors.
pub type Meaning = u8;

pub const FREE: Meaning = 0;
pub const BLOCKED: Meaning = 1;
pub const LINE_END: Meaning = 2;
/// A space or a tab that the legend doesn't list.
pub const BLANK: Meaning = 3;
/// The empty mark, if the legend doesn't list it.
pub const EMPTY: Meaning = 4;
const UNKNOWN: Meaning = 5;

pub fn is_a_square(meaning: Meaning) -> bool {
    meaning <= BLOCKED
}

/// One pass with no early exit is done in vectors.
pub fn are_all_squares(meanings: &[Meaning]) -> bool {
    is_a_square(meanings.iter().fold(FREE, |all, meaning| all | meaning))
}

pub struct Legend {
    /// The meaning of each one-byte mark. It has room for any byte, so that a look-up needs no
    /// check.
    ascii: [Meaning; 256],
    /// Numbers, and characters past ASCII.
    others: HashMap<Mark<'static>, Meaning>,
    words: HashMap<String, Meaning>,
    empty: Meaning,
}

impl Legend {
    pub fn read(value: &Value, meter: &mut Meter) -> Result<Self, Problem> {
        let mut legend = Self {
            ascii: [UNKNOWN; _],
            others: HashMap::new(),
            words: HashMap::new(),
            empty: EMPTY,
        };
        for (byte, meaning) in [(b'\r', LINE_END), (b'\n', LINE_END), (b' ', BLANK), (b'\t', BLANK)]
        {
            legend.ascii[usize::from(byte)] = meaning;
        }
        if !value.is_given() {
            legend.define(Mark::Character('.'), FREE, meter)?;
            legend.define(Mark::Character('#'), BLOCKED, meter)?;
            return Ok(legend);
        }
        let lists = Object::read(value, &LEGEND)?;
        for (name, meaning) in [("free", FREE), ("blocked", BLOCKED)] {
            lists.field(name).for_each_item(MARKS, |_, item| legend.add(item, meaning, meter))?;
        }
        Ok(legend)
    }

    #[inline]
    pub fn meaning(&self, mark: Mark) -> Meaning {
        let known = match mark {
            Mark::Character(ascii @ ..'\u{80}') => return self.ascii[ascii as usize],
            Mark::Character(character) => self.others.get(&Mark::Character(character)),
            Mark::Number(number) => self.others.get(&Mark::Number(number)),
            Mark::EMPTY => return self.empty,
            Mark::Word(word) => self.words.get(word),
        };
        known.copied().unwrap_or(UNKNOWN)
    }

    /// The meaning of a mark in separated text. In a cell of its own, a blank is the empty mark.
    #[inline]
    fn meaning_in_cell(&self, mark: Mark) -> Meaning {
        match self.meaning(mark) {
            BLANK => self.empty,
            meaning => meaning,
        }
    }

    /// A list may be a line's characters, so a blank that can't be the empty mark stays padding.
    #[inline]
    pub fn meaning_in_list(&self, mark: Mark) -> Meaning {
        if self.lists_the_empty_mark() { self.meaning_in_cell(mark) } else { self.meaning(mark) }
    }

    pub fn lists(&self, character: char) -> bool {
        self.lists_mark(Mark::Character(character))
    }

    pub fn lists_mark(&self, mark: Mark) -> bool {
        is_a_square(self.meaning(mark))
    }

    pub fn lists_the_empty_mark(&self) -> bool {
        is_a_square(self.empty)
    }

    /// Makes one listed mark blocked, and all others free.
    pub fn block_only(&mut self, mark: Mark, meter: &mut Meter) -> Result<(), Stop> {
        let tables = self.others.values_mut().chain(self.words.values_mut());
        let meanings = self.ascii.iter_mut().chain(tables).chain([&mut self.empty]);
        meanings.filter(|meaning| **meaning == BLOCKED).for_each(|meaning| *meaning = FREE);
        self.define(mark, BLOCKED, meter)
    }

    /// Appends the meaning of each character.
    pub fn translate(&self, text: &str, meanings: &mut Vec<Meaning>) {
        if text.is_ascii() {
            meanings.extend(text.bytes().map(|byte| self.ascii[usize::from(byte)]));
        } else {
            meanings.extend(text.chars().map(|character| self.meaning(Mark::Character(character))));
        }
    }

    /// The same for a row like `0,1,0`, as most large files have. Returns whether the row is one.
    pub fn translate_short_cells(
        &self,
        text: &str,
        separator: u8,
        meanings: &mut Vec<Meaning>,
    ) -> bool {
        let (cells, &[last]) = text.as_bytes().as_chunks() else { return false };
        let is_separated = cells.iter().all(|&[_, between]| between == separator);
        if !is_separated || self.lists(separator.into()) {
            return false;
        }
        let marks = cells.iter().map(|&[mark, _]| mark).chain([last]);
        meanings.extend(marks.map(|mark| self.ascii[usize::from(mark)]));
        are_all_squares(meanings)
    }

    fn add(&mut self, item: &Value, meaning: Meaning, meter: &mut Meter) -> Result<(), Problem> {
        let no_mark = || item.expected(format_args!("{MARK}, and no line end")).into();
        let add_mark = |mark: Mark, meter: &mut Meter| match self.meaning(mark) {
            LINE_END => Err(no_mark()),
            known if is_a_square(known) && known != meaning => {
                let found = item.excerpt();
                let complaint =
                    format!("is {found}, which the legend also calls free: keep it in one list.");
                Err(item.invalid(complaint).into())
            }
            _ => Ok(self.define(mark, meaning, meter)?),
        };
        Mark::read(item, meter, add_mark)?.unwrap_or_else(|| Err(no_mark()))
    }

    fn define(&mut self, mark: Mark, meaning: Meaning, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(STEPS_FOR_A_MARK)?;
        let other = match mark {
            Mark::Character(ascii @ ..'\u{80}') => {
                self.ascii[ascii as usize] = meaning;
                return Ok(());
            }
            Mark::EMPTY => {
                self.empty = meaning;
                // A tab may now end an empty cell, so it is no longer padding.
                if !self.lists('\t') {
                    self.ascii[usize::from(b'\t')] = UNKNOWN;
                }
                return Ok(());
            }
            Mark::Word(word) => {
                meter.reserve_in_table(&mut self.words, 1)?;
                self.words.insert(meter.copy_of(word)?, meaning);
                return Ok(());
            }
            Mark::Character(character) => Mark::Character(character),
            Mark::Number(number) => Mark::Number(number),
        };
        meter.reserve_in_table(&mut self.others, 1)?;
        self.others.insert(other, meaning);
        Ok(())
    }
}

/// A file spells the same few marks again and again, and a spelling like `1.0e+00` is slow to read.
#[derive(Default)]
pub struct Spellings(Vec<(Box<[u8]>, Meaning)>);

impl Spellings {
    #[inline]
    pub fn meaning(&mut self, cell: &[u8], legend: &Legend) -> Meaning {
        if let [byte] = *cell {
            return legend.meaning_in_cell(Mark::Character(byte.into()));
        }
        if let Some(&(_, meaning)) = self.0.iter().find(|(known, _)| **known == *cell) {
            return meaning;
        }
        let meaning = legend.meaning_in_cell(Mark::of_cell(cell));
        let has_room = self.0.len() < REMEMBERED_SPELLINGS;
        if has_room && is_a_square(meaning) && cell.len() <= LONGEST_REMEMBERED_SPELLING {
            self.0.push((cell.into(), meaning));
        }
        meaning
    }
}

//! What the marks of a grid stand for. Nothing is guessed: sources disagree on whether 1 is a wall.

use hashbrown::HashMap;

use super::mark::{MARK, Mark};
use crate::api::problem::Problem;
use crate::json::{Object, Shape, Value};
use crate::meter::{Meter, Stop};

const LEGEND: Shape =
    Shape::new(&["free", "blocked"], r#"an object like {"free": [0], "blocked": [1]}"#);
const MARKS: &str = r#"a list of marks, like [0] or [".", "K"]"#;

/// What a mark stands for, in a byte so that a whole row is handled in vectors.
pub type Meaning = u8;

pub const FREE: Meaning = 0;
pub const BLOCKED: Meaning = 1;
pub const LINE_END: Meaning = 2;
/// A space or a tab that the legend doesn't list.
pub const BLANK: Meaning = 3;
const UNKNOWN: Meaning = 4;

pub fn is_a_square(meaning: Meaning) -> bool {
    meaning <= BLOCKED
}

pub struct Legend {
    /// It has room for any byte, so that a look-up needs no check.
    ascii: [Meaning; 256],
    /// Numbers, and characters past ASCII.
    others: HashMap<Mark<'static>, Meaning>,
    words: HashMap<String, Meaning>,
}

impl Legend {
    pub fn read(value: &Value, meter: &mut Meter) -> Result<Self, Problem> {
        let mut legend =
            Self { ascii: [UNKNOWN; _], others: HashMap::new(), words: HashMap::new() };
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
            Mark::Word(word) => self.words.get(word),
        };
        known.copied().unwrap_or(UNKNOWN)
    }

    /// The meaning of a mark that stands in a cell of its own, where a blank is an empty cell.
    #[inline]
    pub fn meaning_in_cell(&self, mark: Mark) -> Meaning {
        match self.meaning(mark) {
            BLANK if self.lists_the_empty_mark() => self.meaning(Mark::EMPTY),
            meaning => meaning,
        }
    }

    pub fn lists(&self, character: char) -> bool {
        is_a_square(self.meaning(Mark::Character(character)))
    }

    pub fn lists_the_empty_mark(&self) -> bool {
        is_a_square(self.meaning(Mark::EMPTY))
    }

    pub fn is_blank(&self, character: char) -> bool {
        self.meaning(Mark::Character(character)) == BLANK
    }

    /// Whether it lists a mark that can't be written as one character.
    pub fn has_long_marks(&self) -> bool {
        !self.words.is_empty() || self.others.keys().any(|mark| matches!(mark, Mark::Number(_)))
    }

    /// Appends the meaning of each character.
    pub fn translate(&self, text: &str, meanings: &mut Vec<Meaning>) {
        if text.is_ascii() {
            meanings.extend(text.bytes().map(|byte| self.ascii[usize::from(byte)]));
        } else {
            meanings.extend(text.chars().map(|character| self.meaning(Mark::Character(character))));
        }
    }

    fn add(&mut self, item: &Value, meaning: Meaning, meter: &mut Meter) -> Result<(), Problem> {
        let no_mark = || item.expected(format_args!("{MARK}, and no line end")).into();
        let add_mark = |mark: Mark| match self.meaning(mark) {
            LINE_END => Err(no_mark()),
            known if is_a_square(known) && known != meaning => {
                let found = item.excerpt();
                let complaint =
                    format!("is {found}, which the legend also calls free: keep it in one list.");
                Err(item.invalid(complaint).into())
            }
            _ => Ok(self.define(mark, meaning, meter)?),
        };
        Mark::read(item, add_mark).unwrap_or_else(|| Err(no_mark()))
    }

    fn define(&mut self, mark: Mark, meaning: Meaning, meter: &mut Meter) -> Result<(), Stop> {
        let other = match mark {
            Mark::Character(ascii @ ..'\u{80}') => {
                self.ascii[ascii as usize] = meaning;
                return Ok(());
            }
            Mark::Word(word) => {
                meter.make_room_in_table(&mut self.words, 1)?;
                self.words.insert(meter.copy_of(word)?, meaning);
                return Ok(());
            }
            Mark::Character(character) => Mark::Character(character),
            Mark::Number(number) => Mark::Number(number),
        };
        meter.make_room_in_table(&mut self.others, 1)?;
        self.others.insert(other, meaning);
        Ok(())
    }
}

//! What the marks of a grid stand for. Nothing is guessed: sources disagree on whether 1 is a wall.

use hashbrown::HashMap;

use super::mark::{MARK, Mark};
use crate::api::problem::Problem;
use crate::json::{Object, Shape, Value};
use crate::meter::{Meter, Stop};

const LEGEND: Shape =
    Shape::new(&["free", "blocked"], r#"an object like {"free": [0], "blocked": [1]}"#);
const MARKS: &str = r#"a list of marks, like [0] or [".", "K"]"#;
const STEPS_FOR_A_MARK: usize = 3;
/// What a spreadsheet writes in a row that has no values.
pub const FILLING: [char; 5] = [',', ';', '"', ' ', '\t'];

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
    /// The characters of its words and of its numbers.
    in_long_marks: HashMap<char, ()>,
    /// Whether a row of nothing but `FILLING` could have a word in it, such as the empty one.
    pub has_a_word_of_filling: bool,
}

impl Legend {
    pub fn read(value: &Value, meter: &mut Meter) -> Result<Self, Problem> {
        let mut legend = Self {
            ascii: [UNKNOWN; _],
            others: HashMap::new(),
            words: HashMap::new(),
            in_long_marks: HashMap::new(),
            has_a_word_of_filling: false,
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
        self.lists_mark(Mark::Character(character))
    }

    pub fn lists_mark(&self, mark: Mark) -> bool {
        is_a_square(self.meaning(mark))
    }

    pub fn lists_the_empty_mark(&self) -> bool {
        self.lists_mark(Mark::EMPTY)
    }

    pub fn is_blank(&self, character: char) -> bool {
        self.meaning(Mark::Character(character)) == BLANK
    }

    pub fn lists_a_digit(&self) -> bool {
        ('0'..='9').any(|digit| self.lists(digit))
    }

    /// Whether a character is a mark, or a part of a longer one.
    pub fn uses(&self, character: char) -> bool {
        self.lists(character) || self.in_long_marks.contains_key(&character)
    }

    pub fn all_free(mut self) -> Self {
        let meanings =
            self.ascii.iter_mut().chain(self.others.values_mut()).chain(self.words.values_mut());
        meanings.filter(|meaning| **meaning == BLOCKED).for_each(|meaning| *meaning = FREE);
        self
    }

    /// Runs `read` while a listed mark that is free is blocked instead.
    pub fn with_only_blocked<T>(&mut self, mark: Mark, read: impl FnOnce(&Self) -> T) -> T {
        *self.listed(mark) = BLOCKED;
        let outcome = read(self);
        *self.listed(mark) = FREE;
        outcome
    }

    fn listed(&mut self, mark: Mark) -> &mut Meaning {
        let meaning = match mark {
            Mark::Character(ascii @ ..'\u{80}') => Some(&mut self.ascii[ascii as usize]),
            Mark::Character(character) => self.others.get_mut(&Mark::Character(character)),
            Mark::Number(number) => self.others.get_mut(&Mark::Number(number)),
            Mark::Word(word) => self.words.get_mut(word),
        };
        meaning.expect("the mark is listed")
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
        meter.spend(STEPS_FOR_A_MARK)?;
        if !matches!(mark, Mark::Character(_)) {
            for character in mark.spelling().chars() {
                meter.spend(1)?;
                meter.make_room_in_table(&mut self.in_long_marks, 1)?;
                self.in_long_marks.insert(character, ());
            }
        }
        let other = match mark {
            Mark::Character(ascii @ ..'\u{80}') => {
                self.ascii[ascii as usize] = meaning;
                return Ok(());
            }
            Mark::Word(word) => {
                self.has_a_word_of_filling |= word.trim_matches(FILLING).is_empty();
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

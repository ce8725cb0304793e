//! What the marks of a grid stand for. Nothing is guessed: sources disagree on whether 1 is a wall.

use hashbrown::HashMap;

use super::problem::Problem;
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const LEGEND: Shape =
    Shape::new(&["free", "blocked"], r#"an object like {"free": [0], "blocked": [1]}"#);
pub(super) const MARK: &str = "one character, a whole number or a boolean";
const MARKS: &str = r#"a list of marks, like [0] or [".", "K"]"#;

/// What a mark stands for, in a byte so that a whole row is handled in vectors.
pub(super) type Meaning = u8;

const FREE: Meaning = 0;
pub(super) const BLOCKED: Meaning = 1;
pub(super) const LINE_END: Meaning = 2;
const UNKNOWN: Meaning = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// Digits and booleans too, so that `1`, `"1"` and `true` are one mark.
    Character(char),
    Number(i64),
}

impl Mark {
    #[inline]
    pub fn read(value: &Value) -> Option<Self> {
        if let Some(number) = value.integer().or_else(|| value.boolean().map(i64::from)) {
            let digit = u32::try_from(number).ok().and_then(|digit| char::from_digit(digit, 10));
            return Some(digit.map_or(Self::Number(number), Self::Character));
        }
        value.short_string()?.parse().ok().map(Self::Character)
    }
}

pub(super) struct Legend {
    ascii: [Meaning; 256],
    others: HashMap<Mark, Meaning>,
}

impl Legend {
    pub fn read(value: &Value, meter: &mut Meter) -> Result<Self, Problem> {
        let mut legend = Self { ascii: [UNKNOWN; 256], others: HashMap::new() };
        legend.define(Mark::Character('\r'), LINE_END);
        legend.define(Mark::Character('\n'), LINE_END);
        if !value.is_given() {
            legend.define(Mark::Character('.'), FREE);
            legend.define(Mark::Character('#'), BLOCKED);
            return Ok(legend);
        }
        let lists = Object::read(value, &LEGEND)?;
        for (name, meaning) in [("free", FREE), ("blocked", BLOCKED)] {
            lists.field(name).for_each_item(MARKS, |_, item| {
                let mark = Mark::read(item).filter(|&mark| legend.meaning(mark) != LINE_END);
                let mark =
                    mark.ok_or_else(|| item.expected(format_args!("{MARK}, and no line end")))?;
                match legend.meaning(mark) {
                    UNKNOWN => meter.make_room_in_table(&mut legend.others, 1)?,
                    known if known == meaning => {}
                    _ => {
                        return Err(Problem::from(item.invalid(format_args!(
                            "is {}, which the legend also calls free: keep it in one list.",
                            item.excerpt()
                        ))));
                    }
                }
                legend.define(mark, meaning);
                Ok(())
            })?;
        }
        Ok(legend)
    }

    fn define(&mut self, mark: Mark, meaning: Meaning) {
        match mark {
            Mark::Character(character @ ..'\u{80}') => self.ascii[character as usize] = meaning,
            _ => drop(self.others.insert(mark, meaning)),
        }
    }

    #[inline]
    pub fn meaning(&self, mark: Mark) -> Meaning {
        match mark {
            Mark::Character(character @ ..'\u{80}') => self.ascii[character as usize],
            _ => self.others.get(&mark).copied().unwrap_or(UNKNOWN),
        }
    }

    /// Appends the meaning of each character.
    pub fn translate(&self, text: &str, meanings: &mut Vec<Meaning>) {
        if text.is_ascii() {
            meanings.extend(text.bytes().map(|byte| self.ascii[usize::from(byte)]));
        } else {
            meanings.extend(text.chars().map(|character| self.meaning(Mark::Character(character))));
        }
    }
}

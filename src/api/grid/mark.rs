//! What is written for one square. Each mark has one form, however it was spelled.

use std::borrow::Cow;

use crate::api::json::Value;
use crate::engine::meter::{Meter, Stop};

pub const BYTE_ORDER_MARK: char = '\u{feff}';
pub const MARK: &str = "a string, a whole number or a boolean";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark<'a> {
    /// Digits and booleans too, so that `1`, `"1"` and `true` are one mark.
    Character(char),
    Number(i64),
    /// Any other text, or none.
    Word(&'a str),
}

impl<'a> Mark<'a> {
    pub const EMPTY: Self = Self::Word("");

    /// Hands the mark that a JSON value stands for to `with`. `None` if it stands for none.
    #[inline]
    pub fn read<T>(
        value: &Value,
        meter: &mut Meter,
        with: impl FnOnce(Mark, &mut Meter) -> T,
    ) -> Result<Option<T>, Stop> {
        match value.integer().or_else(|| value.boolean().map(i64::from)) {
            Some(number) => Ok(Some(with(Self::of_number(number), meter))),
            None => value.with_string(meter, |text, meter| with(Mark::of_text(text), meter)),
        }
    }

    pub fn of_cell(cell: &'a [u8]) -> Self {
        Self::of_text(Self::text_of(cell))
    }

    pub fn text_of(cell: &[u8]) -> &str {
        str::from_utf8(cell).expect("text that is cut at ASCII characters stays text")
    }

    /// A single character is always itself, even a space. Around anything longer, space is dropped.
    pub fn of_text(text: &'a str) -> Self {
        if let Ok(character) = text.parse() {
            return Self::Character(character);
        }
        if text == "\r\n" {
            return Self::Character('\n');
        }
        let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_ascii();
        match (text.parse(), spelled_number(text)) {
            (Ok(character), _) => Self::Character(character),
            (_, Some(number)) => Self::of_number(number),
            _ => Self::Word(text),
        }
    }

    /// The mark's one spelling. Two marks are the same exactly if their spellings are.
    pub fn spelling(self) -> Cow<'a, str> {
        match self {
            Self::Character(character) => character.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Word(word) => word.into(),
        }
    }

    #[inline]
    fn of_number(number: i64) -> Self {
        let digit = u32::try_from(number).ok().and_then(|digit| char::from_digit(digit, 10));
        digit.map_or(Self::Number(number), Self::Character)
    }
}

fn spelled_number(text: &str) -> Option<i64> {
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        return Some(text.eq_ignore_ascii_case("true").into());
    }
    // numpy prints a whole float as `1.`, and printf can put a plus in front.
    let has_a_bare_point = text.strip_suffix('.').is_some_and(|whole| whole.parse::<i64>().is_ok());
    let text = if has_a_bare_point { text.trim_end_matches('.') } else { text };
    let text = text.strip_prefix('+').filter(|rest| !rest.starts_with('-')).unwrap_or(text);
    let value = Value::root(text);
    value.integer().filter(|_| value.text() == text)
}

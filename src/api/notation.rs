//! The ways to write a square.

use serde::{Serialize, Serializer};

use crate::api::json::{Fault, Object, Shape, Value};
use crate::engine::{MAX_SIDE, Square};

const SQUARE: Shape = Shape::new(
    &["row", "col", "mark"],
    r#"a square: {"row": 7, "col": 2}, [7, 2], a name like "c1", or on a grid {"mark": "K"}"#,
)
.with_advice(&[(&["x", "y"], "On a screen, y is the row and x is the column.")]);

/// What stands where a square may.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Written(Written),
    ByMark,
}

/// A square as a request writes it. It hasn't been checked against a board yet.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Written {
    Pair(i64, i64),
    Object { row: i64, col: i64 },
    Name(ChessName),
}

impl Written {
    /// The square that a value writes as `[row, col]`, if it does.
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn pair(value: &Value) -> Option<Self> {
        let (row, col) = value.pair()?;
        (row.abs().max(col.abs()) <= MAX_SIDE).then_some(Self::Pair(row, col))
    }
}

impl Named {
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn read(value: &Value) -> Result<Self, Fault> {
        match Written::pair(value) {
            Some(pair) => Ok(Self::Written(pair)),
            None if value.is_list() => Err(Self::fault_in_pair(value)),
            None => Self::read_name_or_object(value),
        }
    }

    /// The row and the column, if it is written as numbers.
    pub fn numbers(self) -> Option<(i64, i64)> {
        match self {
            Self::Written(Written::Pair(row, col) | Written::Object { row, col }) => {
                Some((row, col))
            }
            Self::Written(Written::Name(_)) | Self::ByMark => None,
        }
    }

    fn read_name_or_object(value: &Value) -> Result<Self, Fault> {
        if let Some(text) = value.short_string() {
            let name = ChessName::parse(&text).ok_or_else(|| value.expected(&SQUARE))?;
            return Ok(Self::Written(Written::Name(name)));
        }
        let fields = Object::read(value, &SQUARE)?;
        let (row, col) = (fields.field("row"), fields.field("col"));
        if !fields.field("mark").is_given() {
            let (row, col) = (integer(&row, -MAX_SIDE)?, integer(&col, -MAX_SIDE)?);
            return Ok(Self::Written(Written::Object { row, col }));
        }
        match [row, col].into_iter().find(Value::is_given) {
            Some(number) => Err(number.invalid("can't stand beside mark: remove one.")),
            None => Ok(Self::ByMark),
        }
    }

    /// The fault of a list that isn't a pair. If both the length and an item are wrong, the fault
    /// names the length.
    #[cold]
    fn fault_in_pair(value: &Value) -> Fault {
        const PAIR: &str = "two numbers: [row, col]";
        let items = value.for_each_item(PAIR, |_, item| integer(item, -MAX_SIDE).map(drop));
        match (value.count_items(PAIR), items) {
            (Ok(2), Err(fault)) => fault,
            _ => value.expected(PAIR),
        }
    }
}

/// The mark of a square that is [`Named::ByMark`].
pub(super) fn mark_of<'a>(square: &'a Value<'a>) -> Result<Value<'a>, Fault> {
    let fields = Object::read(square, &SQUARE)?;
    Ok(fields.field("mark"))
}

impl std::fmt::Display for Written {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

/// A whole number from `least` to 10^15.
#[inline]
pub(super) fn integer(value: &Value, least: i64) -> Result<i64, Fault> {
    value.integer().filter(|number| (least..=MAX_SIDE).contains(number)).ok_or_else(|| {
        let least = if least == -MAX_SIDE { "-10^15".into() } else { least.to_string() };
        value.expected(format_args!("a whole number from {least} to 10^15"))
    })
}

/// A square's name on a chess diagram, like `c1`.
#[derive(Clone, Copy)]
pub(super) struct ChessName {
    pub col: i64,
    /// Counted from 1, at the bottom.
    pub rank: i64,
}

impl ChessName {
    pub fn parse(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [letter, b'1'..=b'9', ..] | [letter, b'0'] if letter.is_ascii_alphabetic() => {
                let col = (letter.to_ascii_lowercase() - b'a').into();
                Some(Self { col, rank: name[1..].parse().ok()? })
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for ChessName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let col = u8::try_from(self.col).expect("a named square is within 26 columns");
        write!(f, "{}{}", char::from(b'a' + col), self.rank)
    }
}

impl Serialize for ChessName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a square was written, so that an answer can write others alike.
#[derive(Clone, Copy)]
pub enum Notation {
    Pair { origin: i64 },
    Object { origin: i64 },
    Name { rows: i64 },
}

impl Notation {
    /// The bytes that a square takes as JSON.
    #[inline]
    pub(super) fn length(self, square: Square) -> usize {
        let digits = |number: i64| {
            let sign = usize::from(number < 0);
            sign + 1 + number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
        };
        match self.write(square) {
            Written::Pair(row, col) => "[,]".len() + digits(row) + digits(col),
            Written::Object { row, col } => r#"{"row":,"col":}"#.len() + digits(row) + digits(col),
            Written::Name(name) => r#""a""#.len() + digits(name.rank),
        }
    }

    fn write(self, square: Square) -> Written {
        let (row, col) = (square.row(), square.col());
        match self {
            Self::Pair { origin } => Written::Pair(row + origin, col + origin),
            Self::Object { origin } => Written::Object { row: row + origin, col: col + origin },
            Self::Name { rows } => Written::Name(ChessName { col, rank: rows - row }),
        }
    }
}

/// A list of squares, as an answer writes it.
pub(super) struct Squares<L>(pub L, pub Notation);

impl<L: AsRef<[Square]>> Serialize for Squares<L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(squares, notation) = self;
        serializer.collect_seq(squares.as_ref().iter().map(|&square| notation.write(square)))
    }
}

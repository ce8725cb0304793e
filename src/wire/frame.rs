//! How a request refers to squares: by numbers from an origin, or by chess names.

use std::fmt::Display;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::node::{Node, Shape};
use super::{Code, Problem};
use crate::engine::{Extent, MAX_SIDE, Square};

const SQUARE: Shape<2> = Shape {
    fields: ["row", "col"],
    usage: r#"a square: {"row": 7, "col": 2}, [7, 2] or a name like "c1""#,
};
const FILES: &str = "abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy)]
pub(super) struct Frame {
    extent: Extent,
    origin: i64,
    /// Whether squares go by name. The first one read decides.
    uses_names: Option<bool>,
}

/// How a square was written, so that an answer can write others alike.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Object { origin: i64 },
    Pair { origin: i64 },
    Name { rows: i64 },
}

impl Frame {
    pub fn new(extent: Extent, origin: i64) -> Self {
        let origin = if matches!(extent, Extent::Infinite) { 0 } else { origin };
        Self { extent, origin, uses_names: None }
    }

    pub fn read(&mut self, node: &Node) -> Result<(Square, Spelling), Problem> {
        let origin = self.origin;
        let ([row, col], spelling) = if let Some(name) = node.string() {
            return self.read_name(node, &name);
        } else if let Some(mut items) = node.items() {
            let (Some(row), Some(col), None) = (items.next(), items.next(), items.next()) else {
                return Err(node.expected("two numbers: [row, col]"));
            };
            ([row, col], Spelling::Pair { origin })
        } else {
            (node.fields(&SQUARE)?, Spelling::Object { origin })
        };
        let (row, col) = (row.whole(-MAX_SIDE)?, col.whole(-MAX_SIDE)?);
        self.refuse_mixing(node, false)?;
        let square = self.locate(node, row, col, r#""origin":"#);
        Ok((square.map_err(|problem| node.blame(problem))?, spelling))
    }

    /// The square with these numbers. `option` is how the caller would choose the other origin.
    pub fn locate(
        &self,
        subject: impl Display,
        row: i64,
        col: i64,
        option: &str,
    ) -> Result<Square, Problem> {
        let from = |origin| Square::new(row.saturating_sub(origin), col.saturating_sub(origin));
        let (first, other) = (self.origin, 1 - self.origin);
        match self.extent {
            Extent::Finite { rows, cols } if !self.extent.contains(from(first)) => {
                let row_fits = (0..rows).contains(&from(first).row());
                let (axis, at, count) =
                    if row_fits { ("col", col, cols) } else { ("row", row, rows) };
                let last = first + count - 1;
                let hint = if self.extent.contains(from(other)) {
                    format!(" If you count from {other}, use {option} {other}.")
                } else {
                    String::new()
                };
                let range = format!("{axis}s run from {first} to {last}.");
                let detail = format!("{subject} {axis} {at} is off the board: {range}{hint}");
                Err(Code::OffBoard.because(detail))
            }
            _ => Ok(from(first)),
        }
    }

    fn read_name(&mut self, node: &Node, name: &str) -> Result<(Square, Spelling), Problem> {
        let (col, rank) = split_name(name).ok_or_else(|| node.expected(SQUARE.usage))?;
        let Extent::Finite { rows, cols: cols @ ..=26 } = self.extent else {
            return Err(node.invalid(
                "is a name, but names need a finite board of at most 26 columns: use [row, col].",
            ));
        };
        self.refuse_mixing(node, true)?;
        let square = Square::new(rows - rank, col);
        if !self.extent.contains(square) {
            let last = file(cols - 1);
            let detail =
                format!("{node} {name} is off the board: names run from a1 to {last}{rows}.");
            return Err(node.blame(Code::OffBoard.because(detail)));
        }
        Ok((square, Spelling::Name { rows }))
    }

    fn refuse_mixing(&mut self, node: &Node, is_name: bool) -> Result<(), Problem> {
        if *self.uses_names.get_or_insert(is_name) == is_name {
            return Ok(());
        }
        Err(node.invalid(
            "mixes names with numbered squares, and people disagree on which corner is first: \
             write every square of a query the same way.",
        ))
    }
}

/// A name's column and rank.
fn split_name(name: &str) -> Option<(i64, i64)> {
    match name.as_bytes() {
        [letter, b'1'..=b'9', ..] | [letter, b'0'] if letter.is_ascii_alphabetic() => {
            Some(((letter.to_ascii_lowercase() - b'a').into(), name[1..].parse().ok()?))
        }
        _ => None,
    }
}

fn file(col: i64) -> &'static str {
    let col = usize::try_from(col).expect("the column is on the board");
    &FILES[col..=col]
}

/// A square as an answer writes it.
pub(super) struct Spelled(pub Square, pub Spelling);

impl Serialize for Spelled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (row, col) = (self.0.row(), self.0.col());
        match self.1 {
            Spelling::Pair { origin } => [row + origin, col + origin].serialize(serializer),
            Spelling::Name { rows } => {
                serializer.collect_str(&format_args!("{}{}", file(col), rows - row))
            }
            Spelling::Object { origin } => {
                let mut map = serializer.serialize_map(Some(2))?;
                map.serialize_entry("row", &(row + origin))?;
                map.serialize_entry("col", &(col + origin))?;
                map.end()
            }
        }
    }
}

//! The fields that describe a board, made into a checked one.

use super::coordinates::Coordinates;
use super::grid;
use super::notation::integer;
use super::problem::Problem;
use crate::engine::{Board, Extent};
use crate::json::{Object, Shape, Value};
use crate::meter::Meter;

const BOARD: Shape = Shape {
    fields: &["rows", "cols", "grid"],
    usage: r#"a side like 8, {"rows": 8, "cols": 5}, {"grid": ["..#", "..."]} or "infinite""#,
};
const SQUARES: &str = "a list of squares, like [[1, 2], [2, 1]]";

/// A board, and how its request refers to squares.
pub(super) struct BoardSpec {
    pub board: Board,
    pub coordinates: Coordinates,
}

impl BoardSpec {
    pub fn read(query: &Object, meter: &mut Meter) -> Result<Self, Problem> {
        let mut board = read_board(&query.field("board"), meter)?;
        let mut coordinates = Coordinates::new(board.extent, read_origin(&query.field("origin"))?);
        let blocked = query.field("blocked");
        if blocked.is_given() {
            blocked.for_each_item(SQUARES, |_, square| {
                Ok::<_, Problem>(board.add_blocked(coordinates.read(square)?.0, meter)?)
            })?;
        }
        Ok(Self { board, coordinates })
    }

    /// Refuses these fields where they would override others, or apply to nothing.
    #[inline]
    pub fn refuse(query: &Object, complaint: &str) -> Result<(), Problem> {
        for name in ["board", "origin", "blocked"] {
            let field = query.field(name);
            let is_harmless = || name == "blocked" && matches!(field.count_items(SQUARES), Ok(0));
            if field.is_given() && !is_harmless() {
                return Err(field.invalid(complaint).into());
            }
        }
        Ok(())
    }
}

fn read_origin(value: &Value) -> Result<i64, Problem> {
    match value.integer() {
        Some(origin @ (0 | 1)) => Ok(origin),
        _ if value.is_given() => Err(value.expected("0 or 1").into()),
        _ => Ok(0),
    }
}

fn read_board(value: &Value, meter: &mut Meter) -> Result<Board, Problem> {
    if value.is_number() {
        let side = integer(value, 1)?;
        return Ok(Board::open(Extent::Finite { rows: side, cols: side }));
    }
    if value.string().is_some_and(|text| text == "infinite") {
        return Ok(Board::infinite());
    }
    let fields = Object::read(value, &BOARD)?;
    let (rows, cols, grid) = (fields.field("rows"), fields.field("cols"), fields.field("grid"));
    if !grid.is_given() {
        let (rows, cols) = (integer(&rows, 1)?, integer(&cols, 1)?);
        return Ok(Board::open(Extent::Finite { rows, cols }));
    }
    match [rows, cols].into_iter().find(Value::is_given) {
        Some(side) => Err(side.invalid("can't stand beside grid: remove one.").into()),
        None => grid::read(&grid, meter),
    }
}

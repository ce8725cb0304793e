//! The fields that describe a board, made into a checked one.

use super::coordinates::{Coordinates, Labels, SQUARES};
use super::grid::{self, Marks};
use super::leaps;
use super::notation::integer;
use super::problem::Problem;
use super::squares::SquareReader;
use crate::api::json::{Advice, Object, Shape, Value};
use crate::engine::meter::Meter;
use crate::engine::{Board, Extent};

/// Every query may have these fields. A new one is listed here, and read in `BoardSpec::read`.
pub(super) const BOARD_FIELDS: &[&str] = &["board", "origin", "blocked", "occupied", "leaps"];

pub(super) const QUERY_ADVICE: &[Advice] = &[
    (&["starts", "targets"], "For lists of starts and targets, use /v1/knight/matrix."),
    (&["count_up_to"], "It belongs in /v1/knight/path, or beside \"paths\": true in a batch."),
    (&["piece", "moves"], "For another piece, give its leaps, like \"leaps\": [[1, 3]]."),
    (&["rows", "cols", "grid", "legend", "infinite"], "It goes inside \"board\"."),
];

pub(super) const BOARD: Shape = Shape::new(
    &["rows", "cols", "grid", "legend", "infinite"],
    r#"a side like 8, {"rows": 8, "cols": 5}, {"grid": ["..#", "..."]} or "infinite""#,
)
.with_advice(&[
    (&["width", "height"], "The height is the number of rows, and the width that of columns."),
    (&["x", "y"], "On a screen, y counts the rows and x the columns."),
]);
const INSTEAD_OF_A_LIST: &str = concat!(
    r#"like {"rows": 8, "cols": 5}, which says which number counts rows, "#,
    r#"or {"grid": ["..#", "..."]}"#
);

/// The shape of a query that has a board, and these fields of its own.
pub(super) const fn query_shape(own_fields: &[&'static str], usage: &'static str) -> Shape {
    Shape::new(own_fields, usage).and(BOARD_FIELDS).with_advice(QUERY_ADVICE).listing_other_fields()
}

/// A board, and how its request refers to squares.
pub(super) struct BoardSpec<'a> {
    pub board: Board,
    pub squares: SquareReader<'a>,
}

impl<'a> BoardSpec<'a> {
    pub fn read(query: &Object<'a>, meter: &mut Meter) -> Result<Self, Problem> {
        let drawn = read_board(&query.field("board"), meter)?;
        let Self { mut board, mut squares } =
            drawn.counted_from(read_origin(&query.field("origin"))?);
        if query.field("blocked").is_given() {
            squares
                .set(query, "blocked", meter, |square, meter| board.add_blocked(square, meter))?;
        }
        if query.field("occupied").is_given() {
            squares
                .set(query, "occupied", meter, |square, meter| board.add_occupied(square, meter))?;
        }
        if query.field("leaps").is_given() {
            leaps::read(&query.field("leaps"), &mut board, meter)?;
        }
        Ok(Self { board, squares })
    }

    /// Refuses a board's fields where they would override others, or apply to nothing.
    #[inline]
    pub fn refuse(query: &Object, complaint: &str) -> Result<(), Problem> {
        for (name, field) in query.fields_among(BOARD_FIELDS) {
            let is_list_of_squares = matches!(name, "blocked" | "occupied");
            let is_unset = !field.is_given() || is_list_of_squares && is_empty_list(&field);
            if !is_unset {
                return Err(field.invalid(complaint).into());
            }
        }
        Ok(())
    }
}

/// Whether a value is `[]`. Generated clients send a list that wasn't set as an empty one.
pub(super) fn is_empty_list(value: &Value) -> bool {
    matches!(value.count_items(SQUARES), Ok(0))
}

fn read_origin(value: &Value) -> Result<Option<i64>, Problem> {
    match value.integer() {
        Some(origin @ (0 | 1)) => Ok(Some(origin)),
        _ if value.is_given() => Err(value.expected("0 or 1").into()),
        _ => Ok(None),
    }
}

/// What the field `board` says. Only a grid has marks.
pub(super) struct Drawn<'a> {
    board: Board,
    marks: Option<Marks<'a>>,
    labels: Labels,
}

impl<'a> Drawn<'a> {
    /// A board with no obstacles.
    pub fn open(extent: Extent) -> Self {
        Self { board: Board::open(extent), marks: None, labels: Labels::default() }
    }

    /// The board, with a reader for squares that count from this origin.
    pub fn counted_from(self, origin: Option<i64>) -> BoardSpec<'a> {
        let Self { board, marks, labels } = self;
        let coordinates = Coordinates::new(board.extent, origin, labels);
        BoardSpec { board, squares: SquareReader { coordinates, marks } }
    }
}

pub(super) fn read_board<'a>(value: &Value<'a>, meter: &mut Meter) -> Result<Drawn<'a>, Problem> {
    let open = |extent| Ok(Drawn::open(extent));
    if value.is_number() {
        let side = integer(value, 1)?;
        return open(Extent::Finite { rows: side, cols: side });
    }
    if value.short_string().is_some_and(|text| text.eq_ignore_ascii_case("infinite")) {
        return open(Extent::Infinite);
    }
    if value.is_list() {
        return Err(value.expected(INSTEAD_OF_A_LIST).into());
    }
    let fields = Object::read(value, &BOARD)?;
    let (rows, cols, grid) = (fields.field("rows"), fields.field("cols"), fields.field("grid"));
    let legend = fields.field("legend");
    if fields.field("infinite").flag()? {
        if let Some(other) =
            [&rows, &cols, &grid, &legend].into_iter().find(|field| field.is_given())
        {
            return Err(other
                .invalid("can't stand beside \"infinite\": true. Remove one of them.")
                .into());
        }
        return open(Extent::Infinite);
    }
    if !grid.is_given() {
        if legend.is_given() {
            return Err(legend.invalid("needs a grid beside it.").into());
        }
        return open(Extent::Finite { rows: integer(&rows, 1)?, cols: integer(&cols, 1)? });
    }

    let read = grid::read(&fields, meter)?;
    let marks = Marks::new(value.text_of(&grid), value.text_of(&legend), read.reading);
    Ok(Drawn { labels: read.labels, board: read.board, marks: Some(marks) })
}

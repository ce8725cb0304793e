//! The fields `board`, `origin` and `blocked`, made into a checked board.

use super::frame::Frame;
use super::node::{Node, Shape};
use super::problem::excerpt;
use super::{Problem, number};
use crate::engine::{Board, Budget, Extent};

const BOARD: Shape<3> = Shape {
    fields: ["rows", "cols", "grid"],
    usage: r#"a side like 8, {"rows": 8, "cols": 5}, {"grid": ["..#", "..."]} or "infinite""#,
};
const GRID: &str = r#"a list of rows, like ["..#", "..."]"#;
const GRID_ROW: &str = "a string with \".\" for each free square and \"#\" for each blocked one";

pub(super) struct Layout {
    pub board: Board,
    pub frame: Frame,
}

impl Layout {
    pub fn read([board, origin, blocked]: [Node; 3], budget: &mut Budget) -> Result<Self, Problem> {
        let mut board = read_board(&board, budget)?;
        let mut frame = Frame::new(board.extent, read_origin(&origin)?);
        if blocked.is_given() {
            let usage = "a list of squares, like [[1, 2], [2, 1]]";
            for square in blocked.items().ok_or_else(|| blocked.expected(usage))? {
                board.block_within(frame.read(&square)?.0, budget)?;
            }
        }
        Ok(Self { board, frame })
    }

    /// Refuses these fields where they would override others, or apply to nothing.
    pub fn refuse([board, origin, blocked]: [Node; 3], complaint: &str) -> Result<(), Problem> {
        let is_empty = blocked.items().is_some_and(|mut squares| squares.next().is_none());
        let fields = [Some(board), Some(origin), (!is_empty).then_some(blocked)];
        let given = fields.into_iter().flatten().find(Node::is_given);
        given.map_or(Ok(()), |field| Err(field.invalid(complaint)))
    }
}

fn read_origin(node: &Node) -> Result<i64, Problem> {
    match number::whole(node.json) {
        Some(origin @ (0 | 1)) => Ok(origin),
        _ if node.is_given() => Err(node.expected("0 or 1")),
        _ => Ok(0),
    }
}

fn read_board(node: &Node, budget: &mut Budget) -> Result<Board, Problem> {
    let [rows, cols] = match node.json.as_bytes() {
        [b'-' | b'0'..=b'9', ..] => [node.whole(1)?; 2],
        _ if node.string().is_some_and(|text| text == "infinite") => return Ok(Board::infinite()),
        _ => match node.fields(&BOARD)? {
            [rows, cols, grid] if !grid.is_given() => [rows.whole(1)?, cols.whole(1)?],
            [rows, cols, grid] => match [rows, cols].into_iter().find(Node::is_given) {
                Some(side) => return Err(side.invalid("can't stand beside grid: remove one.")),
                None => return read_grid(&grid, budget),
            },
        },
    };
    Ok(Board::open(Extent::Finite { rows, cols }))
}

fn read_grid(grid: &Node, budget: &mut Budget) -> Result<Board, Problem> {
    let rows = || grid.items().into_iter().flatten();
    let first = rows().next().ok_or_else(|| grid.expected(GRID))?;
    let width = first.string().map_or(0, |marks| marks.len());
    let side = |length| i64::try_from(length).expect("a body is far shorter than the longest side");
    let mut board = Board::open(Extent::Finite { rows: side(rows().count()), cols: side(width) });
    for (row, index) in rows().zip(0..) {
        let marks = row.string().filter(|marks| !marks.is_empty());
        let marks = marks.ok_or_else(|| row.expected(GRID_ROW))?;
        // Counting has no branches, so on a random grid it is many times as fast as searching.
        if marks.bytes().filter(|mark| matches!(mark, b'.' | b'#')).count() != marks.len() {
            let rest = marks.trim_start_matches(['.', '#']);
            let found = excerpt(&rest.chars().take(1).collect::<String>());
            let position = marks.len() - rest.len() + 1;
            return Err(row.invalid(format!(
                "has \"{found}\" as character {position}, but must be {GRID_ROW}."
            )));
        }
        if marks.len() != width {
            return Err(row.invalid(format!(
                "has {} squares, but the first row has {width}: make all rows equally long.",
                marks.len()
            )));
        }
        board.block_row(index, marks.as_bytes(), b'#', budget)?;
    }
    Ok(board)
}

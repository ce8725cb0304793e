//! A query as a line of text: `8 | 0 0 | 2 2`.

use super::document;
use super::frame::Frame;
use super::problem::excerpt;
use super::reply::or_minus_one;
use crate::engine::Board;

const USAGE: &str = "doesn't fit: write board | start | target, like 8 | 0 0 | 2 2. \
                     The board is one side, or rows and columns; each is a whole number to 10^15.";

/// The distance that a line asks for, or `None` if it is blank.
pub fn solve_line(line: &[u8], origin: i64) -> Result<Option<i64>, String> {
    let line = document::decode(line).map_err(|cause| format!("the text {cause}."))?.trim();
    if line.is_empty() {
        return Ok(None);
    }
    let parts: Vec<_> = line.split('|').map(numbers).collect::<Result<_, _>>()?;
    let parts: Vec<_> = parts.iter().map(Vec::as_slice).collect();
    let [&[rows @ cols] | &[rows, cols], &[start_row, start_col], &[target_row, target_col]] =
        parts[..]
    else {
        return Err(format!("\"{}\" {USAGE}", excerpt(line)));
    };
    let board = Board::new(rows, cols).map_err(|error| format!("{error}."))?;
    let frame = Frame::new(board.extent, origin);
    let locate = |subject, row, col| {
        frame.locate(subject, row, col, "--origin").map_err(|problem| problem.detail)
    };
    let start = locate("start", start_row, start_col)?;
    let target = locate("target", target_row, target_col)?;
    let distance = board.distance(start, target).map_err(|error| format!("{error}."))?;
    Ok(Some(or_minus_one(distance)))
}

fn numbers(part: &str) -> Result<Vec<i64>, String> {
    let number = |word: &str| word.parse().map_err(|_| format!("\"{}\" {USAGE}", excerpt(word)));
    part.split_whitespace().map(number).collect()
}

//! A query as a line of text: `8 | 0 0 | 2 2`.

use super::coordinates::Coordinates;
use super::distance::{DistanceRequest, Ends};
use super::notation::Notation;
use crate::engine::Board;
use crate::json::{self, excerpt};

const USAGE: &str = "doesn't fit: write board | start | target, like 8 | 0 0 | 2 2. \
                     The board is one side, or rows and columns; each is a whole number to 10^15.";

/// The request on a line, or `None` if it is blank.
pub fn read_line(line: &[u8], origin: i64) -> Result<Option<DistanceRequest>, String> {
    let line = json::decode(line).map_err(|_| "the text must be uncompressed UTF-8.")?.trim();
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
    let coordinates = Coordinates::new(board.extent, origin);
    let locate = |subject, row, col| {
        coordinates.locate(subject, row, col, "--origin").map_err(|problem| problem.detail)
    };
    let start = locate("start", start_row, start_col)?;
    let target = locate("target", target_row, target_col)?;
    Ok(Some(DistanceRequest {
        board,
        ends: Ends { start, target, notation: Notation::Pair { origin } },
    }))
}

fn numbers(part: &str) -> Result<Vec<i64>, String> {
    let number = |word: &str| word.parse().map_err(|_| format!("\"{}\" {USAGE}", excerpt(word)));
    part.split_whitespace().map(number).collect()
}

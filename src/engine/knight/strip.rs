//! Distances on a narrow board with nothing blocked, however long it is.
//!
//! Once the ends are far enough apart, 4 more rows take exactly 2 more moves. So whole periods are
//! cut from the middle, and what is left is searched in one `u128`. `docs/proof.md` shows why.

use crate::engine::geometry::Square;

/// On boards up to this wide the edges lengthen journeys anywhere, not just in corners.
pub const WIDEST: i64 = 4;

const PERIOD_ROWS: i64 = 4;
const PERIOD_MOVES: i64 = 2;
/// This many rows between the ends are always searched.
const SEARCHED_ROWS: i64 = 12;
/// No shortest path needs to go further than this past its ends.
const MARGIN_ROWS: i64 = 8;

pub fn distance(rows: i64, cols: i64, start: Square, target: Square) -> Option<i64> {
    if cols > rows {
        return downwards(cols, rows, start.transposed(), target.transposed());
    }
    downwards(rows, cols, start, target)
}

fn downwards(rows: i64, cols: i64, start: Square, target: Square) -> Option<i64> {
    debug_assert!(cols <= WIDEST);
    let upper = start.min(target);
    let lower = start.max(target);
    let periods = (lower.row() - upper.row() - SEARCHED_ROWS).max(0) / PERIOD_ROWS;
    let top = (upper.row() - MARGIN_ROWS).max(0);
    let bottom = (lower.row() + MARGIN_ROWS).min(rows - 1);

    let rows_cut_above_lower = top + PERIOD_ROWS * periods;
    let upper = Square::new(upper.row() - top, upper.col());
    let lower = Square::new(lower.row() - rows_cut_above_lower, lower.col());
    let moves = search(bottom - rows_cut_above_lower + 1, cols, upper, lower)?;
    Some(moves + PERIOD_MOVES * periods)
}

/// A breadth-first search with a bit for each square, row after row.
fn search(rows: i64, cols: i64, start: Square, target: Square) -> Option<i64> {
    debug_assert!(rows * cols <= u128::BITS.into());
    if cols == 1 {
        return (start == target).then_some(0);
    }
    let bit = |square: Square| 1_u128 << (square.row() * cols + square.col());
    let first_col = (0..rows).fold(0, |column, _| column << cols | 1_u128);
    let last_col = first_col << (cols - 1);
    let west = |squares: u128| (squares & !first_col) >> 1;
    let east = |squares: u128| (squares & !last_col) << 1;
    let up_or_down = |squares: u128, rows: i64| squares << (rows * cols) | squares >> (rows * cols);

    let mut unseen = u128::MAX >> (i64::from(u128::BITS) - rows * cols);
    let mut layer = bit(start);
    let mut moves = 0;
    while layer & bit(target) == 0 {
        unseen &= !layer;
        let one_across = west(layer) | east(layer);
        let two_across = west(west(layer)) | east(east(layer));
        layer = (up_or_down(one_across, 2) | up_or_down(two_across, 1)) & unseen;
        if layer == 0 {
            return None;
        }
        moves += 1;
    }
    Some(moves)
}

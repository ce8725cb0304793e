//! The 1,000 blocked squares that cost the corridor the most, as far as is known.

type Cell = (i64, i64);

/// The start, the target and the squares. `side` is a multiple of 8, and at least 10^6.
///
/// Along the top edge, shortest paths cross a column in every other row, so a fence there needs
/// the fewest squares to make the corridor wide. Two squares at each width that is tried make it
/// as wide as it can be and swept twice. Each of the rest, `apart` columns on, adds a window.
pub fn thousand(side: i64, apart: i64) -> (Cell, Cell, Vec<Cell>) {
    let fence = (0..526).map(|nth| (2 * nth, side / 2));
    let widest = (4..12).flat_map(|power| [(1 << power, 100), ((1 << power) + 1, 100)]);
    let dots = (1..).map(|nth| (1, 100 + nth * apart));
    ((0, 0), (0, side - 4), fence.chain(widest).chain(dots).take(1000).collect())
}

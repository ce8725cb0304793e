//! The 1,000 blocked squares that cost the corridor the most, as far as is known.

type Cell = (i64, i64);

/// The start, the target and the blocked squares.
pub type Course = (Cell, Cell, Vec<Cell>);

const OBSTACLES: usize = 1000;

/// `side` is a multiple of 8, and at least 10^5.
///
/// Along the top edge, shortest paths cross a column in every other row, so a fence there needs
/// few squares to make the corridor wide. Two squares at each width that is tried make it as wide
/// as it can be, and swept twice. Each of the rest is far enough from the last to add a window.
pub fn fence(side: i64) -> Course {
    let fence = (0..526).map(|nth| (2 * nth, side / 2));
    let widest = (4..12).flat_map(|power| [(1 << power, 100), ((1 << power) + 1, 100)]);
    let dots = (1..).map(|nth| (1, 100 + 13 * nth));
    ((0, 0), (0, side - 4), fence.chain(widest).chain(dots).take(OBSTACLES).collect())
}

/// For the infinite board. The journey takes `moves`, which is at least 10,000.
///
/// It runs near the knight's own slope, where a path has almost no choice of moves. So a staircase
/// pushes it aside, and each stair is also a window of its own. Two squares make the widest
/// corridor be swept twice, and the rest add windows.
pub fn staircase(moves: i64) -> Course {
    let stairs = (0..522).map(|nth| (7 + 5 * nth, 14 + 14 * nth));
    let widest = [(5708, 7322), (5716, 7336)];
    let dots = (524..).map(|nth| (7 * nth + 10, 14 * nth + 14));
    let start = (moves - 1200, 2 * moves);
    (start, (0, 0), stairs.chain(widest).chain(dots).take(OBSTACLES).collect())
}

//! A stretch of the corridor that holds obstacles or an end, searched square by square.

use std::ops::RangeInclusive;

use super::segment::Segment;
use crate::engine::geometry::{Extent, Square};
use crate::engine::meter::{Footprint, Meter, Stop};

const WALL: u32 = 0;
const UNSEEN: u32 = u32::MAX;
/// The wall between one column's squares and the next one's. It is too thick to leap.
const WALL_ROWS: i64 = 4;
/// The wall on the left and on the right of a window.
const WALL_COLS: i64 = 2;
const SLOTS_FILLED_IN_A_STEP: usize = 16;
const MOVES: usize = 8;

/// A square, and the fewest moves to it.
#[derive(Clone, Copy)]
pub struct Reached {
    pub square: Square,
    pub moves: i64,
}

/// The squares within `radius` rows of the line.
#[derive(Clone, Copy)]
pub struct Corridor {
    pub line: Segment,
    pub radius: i64,
}

/// The columns of a window.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

impl Corridor {
    pub fn rows(&self, col: i64) -> RangeInclusive<i64> {
        let middle = self.line.row_at(col);
        let (top, bottom) = (middle - self.radius, middle + self.radius);
        match self.line.extent {
            Extent::Finite { rows, .. } => top.max(0)..=bottom.min(rows - 1),
            Extent::Infinite => top..=bottom,
        }
    }

    /// The slots that a window has, walls included.
    pub fn slots(&self, span: Span) -> usize {
        // The line may fall by a row in each column, so there is a row and a column to spare.
        let cols = span.last - span.first + 1 + 2 * WALL_COLS;
        let count = (cols + 1).saturating_mul(self.stride() + 1);
        count.try_into().unwrap_or(usize::MAX)
    }

    /// The slots from a square to the one on its right.
    fn stride(&self) -> i64 {
        self.rows_of_a_narrow_board().unwrap_or(2 * self.radius + 1) + WALL_ROWS
    }

    /// The row at which a column's slots begin, which may be off the board.
    fn top(&self, col: i64) -> i64 {
        match self.rows_of_a_narrow_board() {
            Some(_) => 0,
            None => self.line.row_at(col) - self.radius,
        }
    }

    /// The board's rows, if they are fewer than the corridor's.
    fn rows_of_a_narrow_board(&self) -> Option<i64> {
        match self.line.extent {
            Extent::Finite { rows, .. } if rows <= 2 * self.radius => Some(rows),
            _ => None,
        }
    }
}

pub struct Window {
    pub span: Span,
    /// The square of the first slot.
    corner: Square,
    stride: i64,
    /// Column after column. A square that has been reached has its distance, less `base`.
    slots: Vec<u32>,
    base: i64,
}

/// The layers of a search, as indices in `slots`. One window leaves their memory to the next.
#[derive(Default)]
pub struct Layers {
    current: Vec<usize>,
    next: Vec<usize>,
}

impl Window {
    pub fn new(
        corridor: &Corridor,
        span: Span,
        obstacles: &[Square],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let corner = Square::new(corridor.top(span.first) - WALL_ROWS, span.first - WALL_COLS);
        let slots = meter.vec(WALL, corridor.slots(span))?;
        meter.spend(slots.len() / SLOTS_FILLED_IN_A_STEP + obstacles.len())?;
        let mut window = Self { span, corner, stride: corridor.stride(), slots, base: 0 };
        for col in span.first..=span.last {
            meter.spend(1)?;
            let rows = corridor.rows(col);
            if !rows.is_empty() {
                let top = window.index(Square::new(*rows.start(), col));
                let bottom = window.index(Square::new(*rows.end(), col));
                window.slots[top..=bottom].fill(UNSEEN);
            }
        }
        for &square in obstacles {
            if corridor.rows(square.col()).contains(&square.row()) {
                let index = window.index(square);
                window.slots[index] = WALL;
            }
        }
        Ok(window)
    }

    /// A breadth-first search, which each seed joins when the search reaches the seed's distance.
    pub fn search(
        &mut self,
        seeds: &mut Vec<Reached>,
        layers: &mut Layers,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The nearest seed is last, so that it can be popped.
        seeds.sort_unstable_by_key(|seed| -seed.moves);
        self.base = seeds.last().map_or(0, |nearest| nearest.moves - 1);
        let stride = usize::try_from(self.stride).expect("the window is in memory");
        let leaps = [stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1];

        let Layers { current, next } = layers;
        let mut depth = 0;
        while !(current.is_empty() && seeds.is_empty()) {
            meter.spend(1 + current.len())?;
            depth += 1;
            let moves = self.base + i64::from(depth);
            while let Some(seed) = seeds.pop_if(|seed| seed.moves == moves) {
                let index = self.index(seed.square);
                meter.reserve(next, 1)?;
                visit(&mut self.slots, index, depth, next);
            }
            meter.reserve(next, MOVES * current.len())?;
            let slots = &mut self.slots[..];
            for here in current.drain(..) {
                for leap in leaps {
                    visit(slots, here - leap, depth, next);
                    visit(slots, here + leap, depth, next);
                }
            }
            std::mem::swap(current, next);
        }
        Ok(())
    }

    /// The distance of a square that is in the window, or a move from one that is.
    #[inline]
    pub fn distance(&self, square: Square) -> Option<i64> {
        match self.slots[self.index(square)] {
            WALL | UNSEEN => None,
            depth => Some(self.base + i64::from(depth)),
        }
    }

    /// The last two columns. No move skips both, so every path onward leaves from one of them.
    pub fn exit_cols(&self) -> [i64; 2] {
        [self.span.last - 1, self.span.last]
    }

    /// The squares of a column that have been reached, top first.
    pub fn reached_in(&self, corridor: &Corridor, col: i64) -> impl Iterator<Item = Reached> {
        corridor.rows(col).filter_map(move |row| {
            let square = Square::new(row, col);
            Some(Reached { square, moves: self.distance(square)? })
        })
    }

    #[inline]
    fn index(&self, square: Square) -> usize {
        let down = square.row() - self.corner.row();
        let right = square.col() - self.corner.col();
        usize::try_from(right * self.stride + down).expect("the square is in the window")
    }
}

#[inline]
fn visit(slots: &mut [u32], index: usize, depth: u32, layer: &mut Vec<usize>) {
    if slots[index] == UNSEEN {
        slots[index] = depth;
        layer.push(index);
    }
}

impl Footprint for Window {
    fn footprint(&self) -> usize {
        self.slots.footprint()
    }
}

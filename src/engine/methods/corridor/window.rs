//! A stretch of the corridor that holds obstacles or an end, searched square by square.

use std::ops::RangeInclusive;

use super::gap::Reached;
use super::line::Line;
use crate::engine::board::geometry::{Extent, Square};
use crate::meter::{Meter, Stop};

const WALL: u32 = 0;
const UNSEEN: u32 = u32::MAX;
/// Wall between one column's squares and the next one's, too thick to leap.
const PADDING: i64 = 4;

/// The squares within `reach` rows of the line.
#[derive(Clone, Copy)]
pub struct Corridor<'a> {
    pub line: &'a Line,
    pub reach: i64,
}

impl Corridor<'_> {
    pub fn column(self, col: i64) -> impl Iterator<Item = Square> {
        self.rows(col).map(move |row| Square::new(row, col))
    }

    fn rows(self, col: i64) -> RangeInclusive<i64> {
        let middle = self.line.row_at(col);
        let (top, bottom) = (middle - self.reach, middle + self.reach);
        match self.line.extent {
            Extent::Finite { rows, .. } => top.max(0)..=bottom.min(rows - 1),
            Extent::Infinite => top..=bottom,
        }
    }

    /// The marks that a window over these columns has, with two columns of wall on each side.
    pub fn marks(self, cols: &RangeInclusive<i64>) -> usize {
        let count = (cols.end() - cols.start() + 6).saturating_mul(self.stride() + 1);
        count.try_into().unwrap_or(usize::MAX)
    }

    fn stride(self) -> i64 {
        2 * self.reach + 1 + PADDING
    }
}

pub struct Window<'a> {
    corridor: Corridor<'a>,
    pub cols: RangeInclusive<i64>,
    /// The square of the first mark.
    corner: Square,
    /// Column after column. A square that has been reached has its distance, less `base`.
    marks: Vec<u32>,
    base: i64,
}

impl<'a> Window<'a> {
    pub fn new(corridor: Corridor<'a>, cols: RangeInclusive<i64>, obstacles: &[Square]) -> Self {
        let top = corridor.line.row_at(*cols.start()) - corridor.reach;
        let corner = Square::new(top - PADDING, cols.start() - 2);
        let marks = vec![WALL; corridor.marks(&cols)];
        let mut window = Self { corridor, cols: cols.clone(), corner, marks, base: 0 };
        for col in cols {
            let rows = corridor.rows(col);
            if !rows.is_empty() {
                let [top, bottom] =
                    [rows.start(), rows.end()].map(|&row| window.index(Square::new(row, col)));
                window.marks[top..=bottom].fill(UNSEEN);
            }
        }
        for &square in obstacles.iter().filter(|at| corridor.rows(at.col()).contains(&at.row())) {
            let index = window.index(square);
            window.marks[index] = WALL;
        }
        window
    }

    /// A breadth-first search, which each seed joins when it reaches the seed's distance.
    pub fn search(&mut self, mut seeds: Vec<Reached>, meter: &mut Meter) -> Result<(), Stop> {
        seeds.sort_unstable_by_key(|&(_, moves)| -moves);
        self.base = seeds.last().map_or(0, |(_, moves)| moves - 1);
        let stride = self.index(Square::new(self.corner.row(), self.corner.col() + 1));
        let leaps = [stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1];
        let (mut front, mut next, mut mark) = (Vec::<usize>::new(), Vec::new(), 0);
        while !(front.is_empty() && seeds.is_empty()) {
            meter.poll()?;
            mark += 1;
            while let Some((seed, _)) = seeds.pop_if(|seed| seed.1 - self.base == i64::from(mark)) {
                self.visit(self.index(seed), mark, &mut next);
            }
            for here in front.drain(..) {
                for leap in leaps {
                    self.visit(here - leap, mark, &mut next);
                    self.visit(here + leap, mark, &mut next);
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, index: usize, mark: u32, layer: &mut Vec<usize>) {
        if self.marks[index] == UNSEEN {
            self.marks[index] = mark;
            layer.push(index);
        }
    }

    /// The distance of a square that is in the window, or a move from one that is.
    pub fn distance(&self, square: Square) -> Option<i64> {
        match self.marks[self.index(square)] {
            WALL | UNSEEN => None,
            mark => Some(self.base + i64::from(mark)),
        }
    }

    /// The squares of the last two columns that have been reached. No move skips both.
    pub fn exits(&self) -> [Vec<Reached>; 2] {
        [self.cols.end() - 1, *self.cols.end()].map(|col| {
            self.corridor.column(col).filter_map(|at| Some((at, self.distance(at)?))).collect()
        })
    }

    fn index(&self, square: Square) -> usize {
        let (down, right) = (square.row() - self.corner.row(), square.col() - self.corner.col());
        usize::try_from(right * self.corridor.stride() + down).expect("the square is in the window")
    }
}

//! One pass along the corridor, from the target to the start: window, gap, window.

use std::ops::RangeInclusive;

use super::gap::{self, Reached};
use super::window::{Corridor, Window};
use crate::engine::board::geometry::{Extent, Square};
use crate::engine::error::Unfinished;
use crate::engine::limits::Allowance;
use crate::engine::methods::open::{self, STRAY};
use crate::engine::questions::path::Path;
use crate::meter::{Meter, Stop};

/// A straight path from either of a window's outer two columns can't stray onto its obstacles.
const MARGIN: i64 = STRAY + 2;
/// Before the first window and after the last, a path may need this much more to turn in.
const TURNING_ROOM: i64 = 2 * STRAY;

pub struct Sweep<'a> {
    corridor: Corridor<'a>,
    /// All of them if a path is to be traced, and otherwise only the start's.
    windows: Vec<Window<'a>>,
}

impl<'a> Sweep<'a> {
    /// `obstacles` are sorted by column.
    pub fn run(
        corridor: Corridor<'a>,
        obstacles: &[Square],
        will_trace: bool,
        allowance: &mut Allowance,
        meter: &mut Meter,
    ) -> Result<Self, Unfinished> {
        let spans = spans(corridor, obstacles);
        allowance
            .spend(spans.iter().map(|cols| corridor.marks(cols)).fold(0, usize::saturating_add))?;
        // For the exits, the entries and the search's fronts.
        meter.reserve::<Reached>(2 * corridor.marks(&(0..=0)))?;
        let (mut windows, held) = (Vec::<Window>::new(), meter.held());
        for cols in spans {
            let seeds = match windows.last() {
                Some(before) => entries(corridor, before, *cols.start()),
                None => vec![(corridor.line.target, 0)],
            };
            if !will_trace {
                windows.clear();
                meter.release_to(held);
            }
            meter.reserve::<u32>(corridor.marks(&cols))?;
            let before = |col| obstacles.partition_point(|square| square.col() < col);
            let within = &obstacles[before(*cols.start())..before(cols.end() + 1)];
            let mut window = Window::new(corridor, cols, within);
            window.search(seeds, meter)?;
            windows.push(window);
        }
        Ok(Self { corridor, windows })
    }

    /// The start's distance, and the squares that are a move from it and a move nearer.
    pub fn outcome(&self) -> Option<(i64, Vec<Square>)> {
        let (start, window) = (self.corridor.line.start, self.windows.last()?);
        let moves = window.distance(start)?;
        let is_nearer = |&square: &Square| window.distance(square) == Some(moves - 1);
        Some((moves, start.knight_moves().filter(is_nearer).collect()))
    }

    /// Walks down the distances in each window, and straight across each gap.
    pub fn trace(
        mut self,
        moves: i64,
        first_moves: Vec<Square>,
        meter: &mut Meter,
    ) -> Result<Path, Stop> {
        let line = self.corridor.line;
        // The ends of the gap that is being crossed, and the distance of the further one.
        let mut crossing: Option<(Square, Reached)> = None;
        let mut path = Path::trace(line.start, moves, first_moves, meter, |here, left| {
            if crossing.is_none_or(|(_, (_, beyond))| left < beyond) {
                let window = self.windows.last()?;
                let nearer = here.knight_moves().find(|&to| window.distance(to) == Some(left));
                if nearer.is_some() {
                    return nearer;
                }
                self.windows.pop();
                let mut exits = self.windows.last()?.exits().into_iter().flatten();
                let is_best = |&(exit, beyond): &Reached| {
                    open::distance(line.extent, here, exit) == Some(left + 1 - beyond)
                };
                crossing = Some((here, exits.find(is_best)?));
            }
            let (entry, (exit, beyond)) = crossing?;
            open::straight_step(line.extent, entry, exit, here, left - beyond)
        })?;
        for square in path.squares.iter_mut().chain(&mut path.first_moves) {
            *square = line.turn_back(*square);
        }
        path.first_moves.sort_unstable();
        Ok(path)
    }
}

/// The columns of each window. Those beyond the ends' own are of no use to a shortest path.
fn spans(Corridor { line, reach }: Corridor, obstacles: &[Square]) -> Vec<RangeInclusive<i64>> {
    let (target, start) = (line.target.col(), line.start.col());
    let mut cols: Vec<_> =
        obstacles.iter().map(|square| square.col()).chain([target, start]).collect();
    cols.sort_unstable();
    let (mut least, mut most) = (target - reach, start + reach);
    if let Extent::Finite { cols, .. } = line.extent {
        (least, most) = (least.max(0), most.min(cols - 1));
    }
    let groups = cols.chunk_by(|left, right| (right - MARGIN) - (left + MARGIN) < 3);
    (groups.map(|group| (group[0], group[group.len() - 1])))
        .filter(|&(left, right)| right >= target && left <= start)
        .map(|(left, right)| {
            let margin = |is_outer| if is_outer { MARGIN + TURNING_ROOM } else { MARGIN };
            (left - margin(left <= target)).max(least)..=(right + margin(right >= start)).min(most)
        })
        .collect()
}

/// The distances in the two columns from `first` on, by way of the window `before` them.
fn entries(corridor: Corridor, before: &Window, first: i64) -> Vec<Reached> {
    let exits = before.exits();
    let carry =
        |col| gap::carry(corridor.line.extent, &exits, &corridor.column(col).collect::<Vec<_>>());
    [first, first + 1].map(carry).concat()
}

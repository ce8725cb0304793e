//! Carries distances across a stretch with no obstacles, however long.

use std::ops::RangeInclusive;

use super::window::{Corridor, Reached, Window};
use crate::engine::geometry::Square;
use crate::engine::knight::open;
use crate::engine::meter::{Meter, Stop};

const STEPS_FOR_AN_ENTRY: usize = 4;

/// The cheapest exit that is known for an entry.
#[derive(Clone, Copy)]
struct BestExit {
    exit: Reached,
    /// The distance by way of that exit, in sixths of a move.
    sixths: i64,
}

/// Lists that one gap leaves to the next, to save allocating them again.
#[derive(Default)]
pub struct Gap {
    exits: [Vec<Reached>; 2],
    /// One for each row of the column that is being entered.
    best_exits: Vec<Option<BestExit>>,
}

impl Gap {
    /// Adds to `entries` the distances in the two columns from `first_col` on, by way of the
    /// window `before` them.
    pub fn carry(
        &mut self,
        corridor: &Corridor,
        before: &Window,
        first_col: i64,
        entries: &mut Vec<Reached>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for (exits, col) in self.exits.iter_mut().zip(before.exit_cols()) {
            exits.clear();
            meter.reserve(exits, height(&corridor.rows(col)))?;
            exits.extend(before.reached_in(corridor, col));
        }
        for col in [first_col, first_col + 1] {
            meter.reserve(entries, height(&corridor.rows(col)))?;
            if open::is_strip(corridor.line.extent) {
                self.enter_strip(corridor, col, entries, meter)?;
            } else {
                self.enter(corridor, col, entries, meter)?;
            }
        }
        Ok(())
    }

    /// A strip has so few exits that each is tried for each entry.
    fn enter_strip(
        &self,
        corridor: &Corridor,
        col: i64,
        entries: &mut Vec<Reached>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let exits = || self.exits.iter().flatten();
        for row in corridor.rows(col) {
            meter.spend(exits().count() * open::steps(corridor.line.extent))?;
            let square = Square::new(row, col);
            let ways = exits().filter_map(|&exit| by_way_of(corridor, exit, square));
            entries.extend(ways.min_by_key(|entry| entry.moves));
        }
        Ok(())
    }

    fn enter(
        &mut self,
        corridor: &Corridor,
        col: i64,
        entries: &mut Vec<Reached>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let rows = corridor.rows(col);
        meter.spend(STEPS_FOR_AN_ENTRY * height(&rows))?;
        self.best_exits.clear();
        meter.reserve(&mut self.best_exits, height(&rows))?;
        self.best_exits.resize(height(&rows), None);

        let top = Square::new(*rows.start(), col);
        for exits in self.exits.iter().filter(|exits| !exits.is_empty()) {
            choose_exits(exits, top, &mut self.best_exits);
        }
        for (row, choice) in rows.zip(&self.best_exits) {
            if let Some(BestExit { exit, .. }) = *choice {
                entries.extend(by_way_of(corridor, exit, Square::new(row, col)));
            }
        }
        Ok(())
    }
}

fn height(rows: &RangeInclusive<i64>) -> usize {
    usize::try_from(rows.end() - rows.start() + 1).unwrap_or(0)
}

#[inline]
fn by_way_of(corridor: &Corridor, exit: Reached, square: Square) -> Option<Reached> {
    let across = open::distance(corridor.line.extent, exit.square, square)?;
    Some(Reached { square, moves: exit.moves + across })
}

/// Improves the choice for each entry from `top` down, with the exits of one column.
///
/// Before it is rounded, distance is convex in the rows between two squares. So the best exit
/// moves down as the entry does, and the middle entry's exit splits the exits for the others.
fn choose_exits(mut exits: &[Reached], top: Square, mut best_exits: &mut [Option<BestExit>]) {
    let cols = top.col() - exits[0].square.col();
    while !best_exits.is_empty() {
        let middle = best_exits.len() / 2;
        let row = top.row() + i64::try_from(middle).expect("the column is in memory");
        let mut best = 0;
        let mut least = i64::MAX;
        for (index, exit) in exits.iter().enumerate() {
            let rows = (exit.square.row() - row).abs();
            let sixths = open::SIXTHS * exit.moves + open::sixths_of_a_move(rows, cols);
            if sixths < least {
                best = index;
                least = sixths;
            }
        }
        if best_exits[middle].is_none_or(|known| least < known.sixths) {
            best_exits[middle] = Some(BestExit { exit: exits[best], sixths: least });
        }

        if middle + 1 < best_exits.len() {
            let below = Square::new(row + 1, top.col());
            choose_exits(&exits[best..], below, &mut best_exits[middle + 1..]);
        }
        exits = &exits[..=best];
        best_exits = &mut best_exits[..middle];
    }
}

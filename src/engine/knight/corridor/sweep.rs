//! One pass along the corridor, from the target to the start: window, gap, window.

use super::Arrival;
use super::gap::Gap;
use super::plan::ObstacleSet;
use super::window::{Corridor, Layers, Reached, Window};
use crate::engine::answers::path::Path;
use crate::engine::geometry::Square;
use crate::engine::knight::open;
use crate::engine::meter::{Meter, Stop};
use crate::engine::piece::Moves;

pub struct Sweep<'a> {
    corridor: &'a Corridor,
    /// The searched windows: all of them if a path is to be traced, and otherwise only the start's.
    windows: Vec<Window>,
    /// While a path is traced, the gap that it crossed last.
    crossing: Option<Crossing>,
}

/// A straight path from one window's first columns to the last columns of the window before it.
#[derive(Clone, Copy)]
struct Crossing {
    entry: Square,
    exit: Reached,
}

impl<'a> Sweep<'a> {
    pub fn run(
        corridor: &'a Corridor,
        obstacle_set: &ObstacleSet,
        will_trace: bool,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut windows: Vec<Window> = Vec::new();
        let mut seeds = Vec::new();
        let mut gap = Gap::default();
        let mut layers = Layers::default();
        for &span in &obstacle_set.spans {
            match windows.last() {
                Some(before) => gap.carry(corridor, before, span.first, &mut seeds, meter)?,
                None => {
                    meter.push(&mut seeds, Reached { square: corridor.line.target, moves: 0 })?;
                }
            }
            if !will_trace {
                meter.free(windows.pop());
            }
            let mut window = Window::new(corridor, span, obstacle_set.obstacles_in(span), meter)?;
            window.search(&mut seeds, &mut layers, meter)?;
            meter.push(&mut windows, window)?;
        }
        Ok(Self { corridor, windows, crossing: None })
    }

    /// `None` if the start wasn't reached.
    pub fn arrival(&self) -> Option<Arrival> {
        let start = self.corridor.line.start;
        let window = self.windows.last()?;
        let moves = window.distance(start)?;
        let mut first_moves = [None; _];
        for (first_move, square) in first_moves.iter_mut().zip(start.knight_moves()) {
            if window.distance(square) == Some(moves - 1) {
                *first_move = Some(square);
            }
        }
        Some(Arrival { moves, first_moves })
    }

    /// Walks down the distances in each window, and straight across each gap.
    pub fn trace(mut self, arrival: Arrival, meter: &mut Meter) -> Result<Path, Stop> {
        let line = self.corridor.line;
        let first_moves = meter.collect(arrival.first_moves.into_iter().flatten())?;
        let steps = open::steps_for_a_move(line.extent);
        let step = |here, moves_left| self.step(here, moves_left);
        let mut path = Path::trace(line.start, arrival.moves, first_moves, steps, meter, step)?;
        for square in path.squares.iter_mut().chain(&mut path.first_moves) {
            *square = line.turn_back(*square);
        }
        path.first_moves.sort_unstable();
        Ok(path)
    }

    /// The square after `here`, from which `moves_left` remain.
    fn step(&mut self, here: Square, moves_left: i64) -> Option<Square> {
        let is_in_a_gap = self.crossing.is_some_and(|crossing| moves_left >= crossing.exit.moves);
        if !is_in_a_gap {
            let window = self.windows.last()?;
            let is_nearer = |to| window.distance(to) == Some(moves_left);
            let nearer =
                Moves::of_the_knight().next_square(here, self.corridor.line.target, is_nearer);
            if nearer.is_some() {
                return nearer;
            }
            // No square of this window is nearer, so the path came from the window before it.
            self.windows.pop();
            let exit = self.best_exit(here, moves_left + 1)?;
            self.crossing = Some(Crossing { entry: here, exit });
        }
        let Crossing { entry, exit } = self.crossing?;
        let extent = self.corridor.line.extent;
        open::straight_step(extent, entry, exit.square, here, moves_left - exit.moves)
    }

    /// An exit of the last window by way of which `entry` is `moves` from the target.
    fn best_exit(&self, entry: Square, moves: i64) -> Option<Reached> {
        let window = self.windows.last()?;
        let cols = window.exit_cols().into_iter();
        let mut exits = cols.flat_map(|col| window.reached_in(self.corridor, col));
        let extent = self.corridor.line.extent;
        exits.find(|exit| open::distance(extent, entry, exit.square) == Some(moves - exit.moves))
    }
}

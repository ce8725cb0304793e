//! The library's way to the solver. It checks the squares, and lets the caller stop the search.

use std::fmt;

use crate::engine::answers::map::DistanceMap;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::{Error, Failure};
use crate::engine::geometry::Square;
use crate::engine::meter::{Meter, Stop};
use crate::engine::solver::Solver;
use crate::engine::solver::planner::Pair;

/// A board whose searches can be stopped. [`Board::until`] makes one.
///
/// Each method is that of [`Board`] with the same name. It can also fail with
/// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
#[derive(Clone, Copy)]
#[must_use = "it does nothing until it is asked a question"]
pub struct Stoppable<'a, F> {
    pub(super) board: &'a Board,
    pub(super) should_stop: Option<F>,
}

#[expect(clippy::missing_errors_doc, reason = "the methods of a board name them")]
impl<F: Fn() -> bool> Stoppable<'_, F> {
    /// See [`Board::distance`].
    #[inline]
    pub fn distance(&self, start: Square, target: Square) -> Result<Option<u64>, Error> {
        self.ask([start, target], |solver| solver.distance(self.board, start, target))
    }

    /// See [`Board::distances`].
    pub fn distances(&self, journeys: &[(Square, Square)]) -> Result<Vec<Option<u64>>, Error> {
        self.ask(ends_of(journeys), |solver| {
            let mut distances = solver.meter.vec(None, journeys.len())?;
            let note = &mut |index, distance| distances[index] = distance;
            let outcome = solver.batch(self.board, pairs_of(journeys), journeys.len(), note);
            outcome.map(|()| distances).map_err(|failure| failure.error)
        })
    }

    /// See [`Board::path`].
    pub fn path(&self, start: Square, target: Square) -> Result<Option<Path>, Error> {
        self.ask([start, target], |solver| solver.path(self.board, start, target))
    }

    /// See [`Board::paths`].
    pub fn paths(&self, journeys: &[(Square, Square)]) -> Result<Vec<Option<Path>>, Error> {
        self.ask(ends_of(journeys), |solver| {
            let mut paths = solver.meter.with_capacity(journeys.len())?;
            let note = &mut |_, path, meter: &mut Meter| meter.push(&mut paths, path);
            let outcome = solver.paths(self.board, pairs_of(journeys), journeys.len(), note);
            outcome.map(|()| paths).map_err(|failure| failure.error)
        })
    }

    /// See [`Board::count_paths`].
    pub fn count_paths(&self, start: Square, target: Square, up_to: u64) -> Result<u64, Error> {
        self.ask([start, target], |solver| {
            let distance = solver.distance(self.board, start, target)?;
            solver.count(self.board, [start, target], distance, up_to)
        })
    }

    /// See [`Board::map`].
    pub fn map(&self, start: Square) -> Result<DistanceMap, Error> {
        self.map_from(&[start])
    }

    /// See [`Board::map_from`].
    pub fn map_from(&self, starts: &[Square]) -> Result<DistanceMap, Error> {
        self.ask(starts.iter().copied(), |solver| solver.map(self.board, starts))
    }

    /// See [`Board::matrix`].
    pub fn matrix(
        &self,
        starts: &[Square],
        targets: &[Square],
    ) -> Result<Vec<Vec<Option<u64>>>, Error> {
        self.ask(starts.iter().chain(targets).copied(), |solver| {
            let entries = solver.matrix(self.board, starts, targets)?;
            let rows =
                (0..starts.len()).map(|row| &entries[row * targets.len()..][..targets.len()]);
            Ok(copies_of(rows, &mut solver.meter)?)
        })
    }

    /// See [`Board::reach`].
    pub fn reach(&self, start: Square, max_moves: u64) -> Result<Vec<Vec<Square>>, Error> {
        self.ask([start], |solver| {
            let reaches = solver.reach(self.board, &[start], max_moves)?;
            Ok(copies_of(reaches.layers(0), &mut solver.meter)?)
        })
    }

    /// Checks that some squares are on the board, and then asks a question about them.
    #[inline]
    fn ask<T>(
        &self,
        squares: impl IntoIterator<Item = Square>,
        question: impl FnOnce(&mut Solver) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        for square in squares {
            self.board.check(square)?;
        }
        let mut is_stopped = false;
        let mut supervisor = |_| {
            is_stopped = is_stopped || self.should_stop.as_ref().is_some_and(|stops| stops());
            if is_stopped { Err(Stop::Interrupted) } else { Ok(()) }
        };
        let meter = match self.should_stop {
            Some(_) => Meter::supervised_by(&mut supervisor),
            None => Meter::default(),
        };
        let outcome = question(&mut Solver::new(&self.board.limits, meter));
        outcome.map_err(|failure| {
            // On a 32-bit target, the meter also stops work whose steps it can no longer count.
            let is_too_long = failure.is_interruption() && !is_stopped;
            Error(if is_too_long {
                Failure::SearchTooLarge(self.board.limits.search_squares)
            } else {
                failure
            })
        })
    }
}

impl<F> fmt::Debug for Stoppable<'_, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Stoppable").field("board", self.board).finish_non_exhaustive()
    }
}

fn ends_of(journeys: &[(Square, Square)]) -> impl Iterator<Item = Square> {
    journeys.iter().flat_map(|&(start, target)| [start, target])
}

fn pairs_of(journeys: &[(Square, Square)]) -> impl Iterator<Item = Pair> + Clone {
    journeys.iter().enumerate().map(|(index, &(start, target))| Pair { start, target, index })
}

fn copies_of<'a, T: Copy + 'a>(
    lists: impl Iterator<Item = &'a [T]>,
    meter: &mut Meter,
) -> Result<Vec<Vec<T>>, Stop> {
    let mut copies = Vec::new();
    for list in lists {
        let mut copy = meter.with_capacity(list.len())?;
        copy.extend_from_slice(list);
        meter.push(&mut copies, copy)?;
    }
    Ok(copies)
}

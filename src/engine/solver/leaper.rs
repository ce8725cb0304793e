//! One journey of a piece other than the knight.

use super::Solver;
use super::leaper_portfolio::LeaperPortfolio;
use crate::engine::answers::path::Path;
use crate::engine::board::Board;
use crate::engine::error::Failure;
use crate::engine::geometry::Square;
use crate::engine::meter::Meter;
use crate::engine::methods::journey::{Journey, Verdict};
use crate::engine::piece::Leaper;

impl Solver<'_> {
    /// The target must be the start, or a square that can be landed on.
    pub(super) fn find_for_a_leaper(
        &mut self,
        board: &Board,
        leaper: &Leaper,
        (start, target): (Square, Square),
        list_up_to: Option<i64>,
    ) -> Result<Verdict, Failure> {
        let offset = start.offset_to(target);
        if !leaper.can_span(offset) {
            return Ok(Verdict::NoPath);
        }
        let journey = Journey { start, target, at_least: 0, list_up_to };
        if start == target {
            let stay = || Path::of_squares([start].into_iter(), 0, 1, &mut self.meter);
            return Ok(journey.verdict(0, stay)?);
        }
        let mut verdict = self.search_for_a_leaper(board, leaper, journey)?;
        if let Verdict::Listed(path) = &mut verdict
            && path.first_moves.is_empty()
        {
            self.add_first_moves(board, leaper, path)?;
        }
        Ok(verdict)
    }

    /// Runs the portfolio, with the lower bound of the piece that it uses.
    ///
    /// Long leaps have costly tables. By the ski-rental rule, they are built once a journey without
    /// them has cost as much. The journey then begins again, and later ones have them too.
    #[inline]
    fn search_for_a_leaper(
        &mut self,
        board: &Board,
        leaper: &Leaper,
        journey: Journey,
    ) -> Result<Verdict, Failure> {
        let (limit, offset) = (self.limits.search_squares, journey.start.offset_to(journey.target));
        let mut may_build = true;
        loop {
            let known =
                self.leaper_with_tables.as_ref().filter(|known| known.moves == leaper.moves);
            let leaper = known.unwrap_or(leaper);
            let journey = Journey { at_least: leaper.lower_bound(offset), ..journey };
            let most_steps =
                leaper.steps_for_late_tables().filter(|_| may_build).unwrap_or(usize::MAX);
            let solve = |meter: &mut Meter| {
                LeaperPortfolio::solve(board, leaper, journey, limit, most_steps, meter)
            };
            if let Some(verdict) = self.meter.scope(solve)? {
                return Ok(verdict);
            }
            // Tables that don't fit the memory are done without.
            may_build = false;
            let outcome = leaper.with_tables(&mut self.meter).map_err(Failure::from);
            let built = Failure::unless_over_a_limit(outcome)?;
            self.meter.free(std::mem::replace(&mut self.leaper_with_tables, built));
        }
    }

    /// Finds every first move of a shortest path, by a journey from each neighbour of the start.
    fn add_first_moves(
        &mut self,
        board: &Board,
        leaper: &Leaper,
        path: &mut Path,
    ) -> Result<(), Failure> {
        let moves_left = path.moves() - 1;
        let (start, known, target) = (path.squares[0], path.squares[1], path.squares[path.moves()]);
        let moves_left = i64::try_from(moves_left).expect("the path is in memory");
        for square in start.moved_by(&leaper.moves) {
            let may_be_first =
                board.is_free(square) && leaper.may_arrive(square.offset_to(target), moves_left);
            let mut is_first = square == known;
            if may_be_first && !is_first {
                let verdict = self.find_for_a_leaper(board, leaper, (square, target), None)?;
                is_first = verdict.moves() == Some(moves_left.cast_unsigned());
            }
            if is_first {
                self.meter.push(&mut path.first_moves, square)?;
            }
        }
        Ok(())
    }
}

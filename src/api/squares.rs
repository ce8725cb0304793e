//! Reads a query's squares, whether it writes them out or names them by their mark.

use super::coordinates::{Coordinates, Query, SQUARES};
use super::grid::{Marked, Marks};
use super::notation::{Named, Notation, Written, mark_of};
use super::problem::Problem;
use crate::api::json::{BYTES_IN_A_STEP, Object, Value};
use crate::engine::Square;
use crate::engine::meter::{Meter, Stop};

/// The fields whose squares a journey is meant to end on.
const LANDING_FIELDS: [&str; 3] = ["target", "targets", "occupied"];
const NO_LANDING: &str = "names a mark that the legend lists as blocked, so no move could land on \
                          it. List the mark as free.";

pub(super) struct SquareReader<'a> {
    pub coordinates: Coordinates,
    /// `None` if the board is no grid.
    pub marks: Option<Marks<'a>>,
}

/// The most squares that a list may have, and the refusal of more.
pub(super) struct ListLimit<F: Fn() -> Problem> {
    pub most: usize,
    pub refusal: F,
}

impl SquareReader<'_> {
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn one(
        &mut self,
        query: &Object,
        field: &'static str,
        meter: &mut Meter,
    ) -> Result<(Square, Notation), Problem> {
        let value = &query.field(field);
        self.locate(query, field, value, Named::read(value)?, meter)
    }

    /// Finds the one square that `value` names.
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    pub fn locate(
        &mut self,
        query: &impl Query,
        field: &'static str,
        value: &Value,
        named: Named,
        meter: &mut Meter,
    ) -> Result<(Square, Notation), Problem> {
        if let Named::Written(written) = named {
            return self.coordinates.locate(query, field, value, written);
        }
        Ok((self.only_marked(field, value, meter)?, self.coordinates.notation_of_a_mark()))
    }

    /// Visits a list's squares in order. A mark that would make it too long isn't written out.
    #[inline]
    pub fn list(
        &mut self,
        query: &Object,
        field: &'static str,
        limit: &ListLimit<impl Fn() -> Problem>,
        meter: &mut Meter,
        mut visit: impl FnMut(Square, Notation, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Problem> {
        let mut remaining = limit.most;
        let mut take_room = |count| {
            remaining = remaining.checked_sub(count).ok_or_else(&limit.refusal)?;
            Ok::<_, Problem>(())
        };
        let notation_of_a_mark = self.coordinates.notation_of_a_mark();
        query.field(field).for_each_item(SQUARES, |_, item| {
            if let Some((square, notation)) = self.written(query, field, item, meter)? {
                take_room(1)?;
                return Ok(visit(square, notation, meter)?);
            }
            let marked = self.marked(field, item, meter)?;
            take_room(marked.count)?;
            Ok(marked.for_each(meter, |square, meter| visit(square, notation_of_a_mark, meter))?)
        })
    }

    /// The same for a list in which a second mention changes nothing. So each mark is only written
    /// out once, and the list needs no limit.
    #[inline]
    pub fn set(
        &mut self,
        query: &Object,
        field: &'static str,
        meter: &mut Meter,
        mut visit: impl FnMut(Square, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Problem> {
        let mut marks_seen = 0;
        query.field(field).for_each_item(SQUARES, |_, item| {
            if let Some((square, _)) = self.written(query, field, item, meter)? {
                return Ok(visit(square, meter)?);
            }
            let marked = self.marked(field, item, meter)?;
            if marks_seen & marked.bit == 0 {
                marks_seen |= marked.bit;
                marked.for_each(meter, &mut visit)?;
            }
            Ok(())
        })
    }

    /// `None` if the item is a mark.
    #[expect(clippy::inline_always, reason = "it runs for each square of a long list")]
    #[inline(always)]
    fn written(
        &mut self,
        query: &Object,
        field: &'static str,
        item: &Value,
        meter: &mut Meter,
    ) -> Result<Option<(Square, Notation)>, Problem> {
        // On a path of its own, the usual form stays in registers.
        if let Some(pair) = Written::pair(item) {
            meter.spend(item.text().len() / BYTES_IN_A_STEP)?;
            return self.coordinates.locate(query, field, item, pair).map(Some);
        }
        let named = Named::read(item)?;
        meter.spend(item.text().len() / BYTES_IN_A_STEP)?;
        match named {
            Named::Written(written) => {
                self.coordinates.locate(query, field, item, written).map(Some)
            }
            Named::ByMark => Ok(None),
        }
    }

    #[cold]
    fn only_marked(
        &mut self,
        field: &str,
        square: &Value,
        meter: &mut Meter,
    ) -> Result<Square, Problem> {
        let marked = self.marked(field, square, meter)?;
        match (marked.count, marked.squares().next()) {
            (1, Some(only)) => Ok(only),
            (count, _) => {
                let complaint = format!("must be one square, but {count} squares have that mark.");
                Err(square.invalid(complaint).into())
            }
        }
    }

    #[cold]
    fn marked(
        &mut self,
        field: &str,
        square: &Value,
        meter: &mut Meter,
    ) -> Result<&Marked, Problem> {
        let Some(marks) = &mut self.marks else {
            return Err(square
                .invalid("names a mark, but only a grid has marks: use [row, col].")
                .into());
        };
        let marked = marks.find(&mark_of(square)?, meter)?;
        if marked.is_blocked && LANDING_FIELDS.contains(&field) {
            return Err(square.invalid(NO_LANDING).into());
        }
        Ok(marked)
    }
}

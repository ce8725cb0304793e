//! Decides whether a text has a header, before its rows are read.

use super::Size;
use super::header::{Header, Stated};
use super::reader::Reader;
use super::source::{GO_ON, Source};
use crate::api::problem::Problem;
use crate::json::Fault;
use crate::meter::Meter;

/// A header shows itself within so many rows: it is no row itself, or the next one is unlike it.
const ROWS_TO_TELL_A_HEADER: usize = 2;
/// A number that is so many times the grid's longer side was never meant as its size.
const FAR_TOO_LARGE: usize = 10;

pub struct Layout<'a> {
    source: &'a Source<'a>,
    pub top: Top,
}

pub enum Top {
    Rows,
    /// Whatever can be a row is one, even if it has the form of a header.
    RowLikeAHeader(Header),
    Header(Header),
}

impl<'a> Layout<'a> {
    pub fn of(source: &'a Source, meter: &mut Meter) -> Result<Self, Problem> {
        let top = match Header::find(source, meter)? {
            None => Top::Rows,
            Some(header) if peek(source, 0, ROWS_TO_TELL_A_HEADER, meter)?.is_some() => {
                Top::RowLikeAHeader(header)
            }
            Some(header) if is_a_faulty_row(source, &header, meter)? => Top::Rows,
            Some(header) => Top::Header(header),
        };
        Ok(Self { source, top })
    }

    pub fn rows_to_skip(&self) -> usize {
        if let Top::Header(header) = &self.top { header.rows_to_skip } else { 0 }
    }

    /// Checks the header against the `size` that was read, before the `outcome` of reading the rest.
    /// A size that differs means that a part of the file is missing, or doesn't belong to the grid.
    pub fn check(&self, outcome: Result<(), Problem>, size: Size) -> Result<(), Problem> {
        let Top::Header(Header { index, stated, .. }) = self.top else { return outcome };
        let stated_rows = stated.rows_beside(size.cols).filter(|_| size.rows > 0);
        let fault = |rest: &str| -> Fault {
            self.source.invalid_at(index, format_args!("gives the size {stated}, but {rest}"))
        };
        let more_lines = |rows| {
            fault(&format!(
                "more than {rows} lines follow it. Remove what comes after the grid, such as a \
                 query or a second grid, or correct the size."
            ))
        };
        match (outcome, stated_rows) {
            (Err(problem), Some(rows)) if problem.is_mistake() && size.rows >= rows => {
                Err(more_lines(rows).into())
            }
            (Err(problem), _) => Err(problem),
            (Ok(()), _) if stated.fits(size) => Ok(()),
            (Ok(()), Some(rows)) if size.rows > rows => Err(more_lines(rows).into()),
            (Ok(()), _) => Err(fault(&format!(
                "the rows below it have the size {size}. Correct one of them. If it is a row \
                 itself, make it like the others."
            ))
            .into()),
        }
    }
}

/// The size of the first few rows from an index on. `None` if they can't begin a grid.
fn peek(
    source: &Source,
    first: usize,
    rows: usize,
    meter: &mut Meter,
) -> Result<Option<Size>, Problem> {
    let mut reader = Reader::new(source, first);
    match meter.scope(|meter| reader.peek(rows, meter)) {
        Ok(()) => Ok(Some(reader.size)),
        Err(problem) if problem.is_mistake() => Ok(None),
        Err(problem) => Err(problem),
    }
}

/// Whether a line like `12111` is a row of digits with a fault, and not a header with a wrong size.
/// The text is refused either way, so this only decides which cause is named.
fn is_a_faulty_row(source: &Source, header: &Header, meter: &mut Meter) -> Result<bool, Problem> {
    let mut lines = 0;
    source.for_each_row(header.rows_to_skip, meter, |row, _| {
        lines += usize::from(row.text != Some(""));
        GO_ON
    })?;
    if lines == 0 {
        return Ok(true);
    }
    let Some(Size { cols, .. }) = peek(source, header.rows_to_skip, 1, meter)? else {
        return Ok(false);
    };
    let stated = header.stated;
    let could_fit = stated.fits(Size { rows: lines, cols })
        || stated.rows_beside(cols).is_some_and(|rows| rows <= lines);
    let is_like_a_row = match stated {
        Stated::OneSide(side) => {
            side.to_string().len() == cols || side > FAR_TOO_LARGE * lines.max(cols)
        }
        Stated::EitherWay(..) => cols == 2,
        Stated::Exactly(_) => false,
    };
    Ok(!could_fit && is_like_a_row && source.legend.lists_a_digit())
}

//! A board drawn square by square.

use super::problem::Problem;
use crate::engine::{Board, GridBuilder};
use crate::json::{Value, excerpt};
use crate::meter::Meter;

const GRID: &str = r#"a list of rows, like ["..#", "..."]"#;
const ROW: &str = "a string with \".\" for each free square and \"#\" for each blocked one";

pub(super) fn read(grid: &Value, meter: &mut Meter) -> Result<Board, Problem> {
    let mut built: Option<(GridBuilder, usize)> = None;
    grid.for_each_item(GRID, |_, row| {
        let marks = row.string().filter(|marks| !marks.is_empty());
        let marks = marks.ok_or_else(|| row.expected(ROW))?;
        if let Some((at, mark)) = marks.char_indices().find(|(_, mark)| !".#".contains(*mark)) {
            let (found, position) = (excerpt(&mark.to_string()), at + 1);
            let complaint = format!("has \"{found}\" as character {position}, but must be {ROW}.");
            return Err(Problem::from(row.invalid(complaint)));
        }
        let (builder, width) = match &mut built {
            Some(built) => built,
            None => built.insert((GridBuilder::new(marks.len(), meter)?, marks.len())),
        };
        if marks.len() != *width {
            return Err(row
                .invalid(format!(
                    "has {} squares, but the first row has {width}: make all rows equally long.",
                    marks.len()
                ))
                .into());
        }
        Ok(builder.push_row(marks.bytes().map(|mark| mark == b'#'), meter)?)
    })?;
    Ok(built.ok_or_else(|| grid.expected(GRID))?.0.finish())
}

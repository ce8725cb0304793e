//! The field `leaps`, which makes the piece another one than the knight.

use super::problem::Problem;
use crate::api::json::{Fault, Value};
use crate::engine::meter::Meter;
use crate::engine::{Board, Failure, LONGEST_LEAP, MOST_LEAPS, Piece};

const LEAPS: &str = "a list of leaps, like [[1, 3]]";
const STEPS_FOR_A_LEAP: usize = 5;
/// Names are not accepted, since they differ between games. A refusal shows the leaps of these.
const PIECES: [(&str, &[(i64, i64)]); 5] = [
    ("knight", &[(1, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("wazir", &[(0, 1)]),
    ("king", &[(0, 1), (1, 1)]),
];

pub(super) fn read(list: &Value, board: &mut Board, meter: &mut Meter) -> Result<(), Problem> {
    refuse_a_name(list, list)?;
    if let Some((one, other)) = list.pair() {
        let complaint =
            format!("is one leap, but must be a list of them: write [[{one}, {other}]].");
        return Err(list.invalid(complaint).into());
    }
    let mut leaps = Vec::new();
    list.for_each_item(LEAPS, |index, item| {
        if index == MOST_LEAPS {
            return Err(
                list.invalid(format_args!("has too many: a piece has at most {MOST_LEAPS} leaps."))
            );
        }
        refuse_a_name(item, list)?;
        leaps.push(read_leap(item)?);
        Ok(())
    })?;
    if leaps.is_empty() {
        return Err(list
            .invalid("is empty: give a leap, like [[1, 3]], or leave it out for a knight.")
            .into());
    }
    board.piece = Piece::new(&leaps).ok_or(Failure::BadLeaps)?;
    Ok(meter.spend(STEPS_FOR_A_LEAP * leaps.len())?)
}

fn read_leap(item: &Value) -> Result<(i64, i64), Fault> {
    let usage =
        || item.expected(format_args!("two whole numbers from 0 to {LONGEST_LEAP}, like [1, 3]"));
    check(item.pair().ok_or_else(usage)?).map_err(|complaint| item.invalid(complaint))
}

/// Returns the leap if a piece may have it. The error follows the leap's name in a message.
pub(super) fn check(leap: (i64, i64)) -> Result<(i64, i64), String> {
    match leap {
        _ if Piece::is_a_leap(leap) => Ok(leap),
        (0, 0) => Err("doesn't move, because both numbers are 0: remove it.".into()),
        (..0, _) | (_, ..0) => {
            Err("has a negative number. A leap goes in every direction, so leave the sign out."
                .into())
        }
        _ => Err(format!("is too long: each number must be from 0 to {LONGEST_LEAP}.")),
    }
}

/// The usual name and the leaps of a well-known piece.
pub(super) fn of_piece(name: &str) -> Option<(&'static str, &'static [(i64, i64)])> {
    PIECES.into_iter().find(|(piece, _)| name.trim().eq_ignore_ascii_case(piece))
}

fn refuse_a_name(value: &Value, list: &Value) -> Result<(), Fault> {
    let Some((piece, leaps)) = value.short_string().and_then(|name| of_piece(&name)) else {
        return Ok(());
    };
    let leaps: Vec<_> = leaps.iter().map(|(one, other)| format!("[{one}, {other}]")).collect();
    Err(list.invalid(format_args!("takes no names. For a {piece}, write [{}].", leaps.join(", "))))
}

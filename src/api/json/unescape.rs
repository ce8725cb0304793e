//! Undoes the escapes of a long string, such as a grid's file.
//!
//! serde needs up to three times a string's length for that. So it is given one piece at a time.

use crate::engine::meter::{Meter, Stop};

const PIECE_BYTES: usize = 16 << 10;
/// A piece is quoted in one copy. serde's buffer may take two more, and its result is the fourth.
const COPIES_OF_A_PIECE: usize = 4;
const LONGEST_ESCAPE: usize = r"\u0000".len();

/// The text of a string, from what stands between its quotes. `None` if that isn't valid.
pub(super) fn unescape(inside: &str, meter: &mut Meter) -> Result<Option<String>, Stop> {
    meter.scope(|meter| in_pieces(inside, PIECE_BYTES, meter))
}

fn in_pieces(
    mut rest: &str,
    piece_bytes: usize,
    meter: &mut Meter,
) -> Result<Option<String>, Stop> {
    // No escape is shorter than what it stands for, so the text never has to grow.
    let mut text = meter.string(rest.len())?;
    while !rest.is_empty() {
        let cut = (piece_bytes..rest.len()).find(|&at| can_cut(rest, at));
        let (piece, after) = rest.split_at(cut.unwrap_or(rest.len()));
        let parse = || serde_json::from_str::<String>(&["\"", piece, "\""].concat());
        let Ok(part) = meter.set_aside(COPIES_OF_A_PIECE * piece.len(), parse)? else {
            return Ok(None);
        };
        text.push_str(&part);
        rest = after;
    }
    Ok(Some(text))
}

/// Whether a cut before `at` is sure to split neither a character nor an escape.
fn can_cut(inside: &str, at: usize) -> bool {
    let Some((before, after)) = inside.split_at_checked(at) else { return false };
    if !after.starts_with('\\') {
        let is_near_an_escape = before.bytes().rev().take(LONGEST_ESCAPE).any(|byte| byte == b'\\');
        return !is_near_an_escape;
    }
    // A character past U+FFFF is written as two escapes, which both begin like this.
    let may_be_half_a_pair = after.starts_with(r"\ud") || after.starts_with(r"\uD");
    !may_be_half_a_pair && !before.ends_with('\\')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_length_give_what_the_whole_string_gives() {
        let valid = [".", "un", "█", r"\n", r"\\", r#"\""#, r"\u2588", r"\ud83d\uDE00"];
        let invalid = ["\n", r"\x", r"\u25", r"\ud83d", r"\ude00"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let mut parts: Vec<_> = (0..20).map(|_| rng.choice(valid).unwrap()).collect();
            if rng.bool() {
                parts[rng.usize(..20)] = rng.choice(invalid).unwrap();
            }
            let inside = parts.concat();
            let whole = serde_json::from_str(&format!("\"{inside}\"")).ok();
            let pieces = in_pieces(&inside, rng.usize(1..30), &mut Meter::default());
            assert_eq!(pieces, Ok(whole), "{inside}");
        }
    }
}

//! A query as a line of text, like `8 | 0 0 | 2 2`. Each part may also be JSON, as in a request.

use super::board::{BoardSpec, Drawn, read_board};
use super::coordinates::Query;
use super::distance::{DistanceRequest, Ends};
use super::leaps;
use super::notation::{ChessName, Named, Written};
use super::problem::{Code, Problem};
use super::request::check_body_length;
use crate::api::json::{self, Value, excerpt};
use crate::engine::meter::Meter;
use crate::engine::{Extent, Failure, MAX_SIDE, Piece};

const USAGE: &str = "doesn't fit: write board | start | target, like 8 | 0 0 | 2 2. A board is a \
                     side, 8x5 or infinite, and a square is two whole numbers or a name. A query may \
                     also be numbers alone, like 8 0 0 2 2 or 8 5 0 0 2 2, or two names, like e2 e4.";
const NEEDS_AN_ORIGIN: &str = "a query of numbers alone needs --origin: give --origin 1 if the \
                               first row is 1, as in most contests, or else --origin 0.";
/// The board of a query that is two names alone.
const CHESSBOARD: &str = "8";
const DIGITS_IN_A_GROUP: usize = 3;

/// Reads lines, with the settings that hold for all of them.
pub struct LineReader {
    origin: Option<i64>,
    piece: Piece,
    max_length: usize,
}

/// The start and the target of a line.
struct EndsOfLine([Named; 2]);

impl Query for EndsOfLine {
    const ORIGIN: &str = "--origin";

    fn all_numbered_squares(&self, test: impl Fn(i64, i64) -> bool) -> bool {
        self.0.iter().filter_map(|end| end.numbers()).all(|(row, col)| test(row, col))
    }
}

impl LineReader {
    /// Makes a reader for the piece with these leaps, which are typed like `1,3`. With none, the
    /// piece is the knight.
    pub fn new(origin: Option<i64>, leaps: &[String], max_length: usize) -> Result<Self, Problem> {
        let leaps: Vec<_> = leaps.iter().map(|leap| read_leap(leap)).collect::<Result<_, _>>()?;
        let piece = if leaps.is_empty() {
            Piece::Knight
        } else {
            Piece::new(&leaps).ok_or(Failure::BadLeaps)?.prepared()
        };
        Ok(Self { origin, piece, max_length })
    }

    /// The request on a line, or `None` if it is blank or a comment.
    pub fn read(&self, line: &[u8]) -> Result<Option<DistanceRequest>, Problem> {
        check_body_length(line.len(), self.max_length)?;
        let line =
            json::decode(line).map_err(|_| invalid("the text must be uncompressed UTF-8."))?;
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let meter = &mut Meter::default();
        let root = Value::root("");
        let Some([rows, cols, start_row, start_col, target_row, target_col]) = numbers_alone(line)
        else {
            let [board, start, target] = three_parts(line)?;
            let values = [root.kept_field("start", start), root.kept_field("target", target)];
            let drawn = read_board_part(board, &root.kept_field("board", board), meter)?;
            let ends = [read_end(start, &values[0])?, read_end(target, &values[1])?];
            return self.locate(drawn, &EndsOfLine(ends), &values, meter).map(Some);
        };
        refuse_grouped_digits(line)?;
        self.origin.ok_or_else(|| invalid(NEEDS_AN_ORIGIN))?;
        let values = ["start", "target"].map(|name| root.kept_field(name, ""));
        let drawn = open_board(rows, cols)?;
        let ends = [numbered_end(start_row, start_col)?, numbered_end(target_row, target_col)?];
        self.locate(drawn, &EndsOfLine(ends), &values, meter).map(Some)
    }

    /// Finds both ends on the board. `values` stand for them in messages.
    fn locate(
        &self,
        drawn: Drawn,
        ends: &EndsOfLine,
        values: &[Value; 2],
        meter: &mut Meter,
    ) -> Result<DistanceRequest, Problem> {
        let BoardSpec { mut board, mut squares } = drawn.counted_from(self.origin);
        board.piece = self.piece.clone();
        let (start, notation) = squares.locate(ends, "start", &values[0], ends.0[0], meter)?;
        let (target, _) = squares.locate(ends, "target", &values[1], ends.0[1], meter)?;
        Ok(DistanceRequest { board, ends: Ends { start, target, notation } })
    }
}

fn invalid(detail: impl Into<String>) -> Problem {
    Code::InvalidRequest.because(detail)
}

fn misfit(text: &str) -> Problem {
    invalid(format!("\"{}\" {USAGE}", excerpt(text)))
}

fn read_leap(text: &str) -> Result<(i64, i64), Problem> {
    refuse_grouped_digits(text)?;
    let leap = match (pair(text.trim()), leaps::of_piece(text)) {
        (Some(leap), _) => leaps::check(leap),
        (None, Some((piece, leaps))) => {
            let flags: Vec<_> =
                leaps.iter().map(|(one, other)| format!("--leap {one},{other}")).collect();
            Err(format!("is a name, but must be numbers. For a {piece}, write {}", flags.join(" ")))
        }
        (None, None) => Err("must be two whole numbers, like 1,3.".into()),
    };
    leap.map_err(|complaint| invalid(format!("--leap \"{}\" {complaint}", excerpt(text))))
}

/// The rows, the columns, the start and the target, if a line is five or six numbers.
fn numbers_alone(line: &str) -> Option<[i64; 6]> {
    match numbers(line, &[])?[..] {
        [side, start_row, start_col, target_row, target_col] => {
            Some([side, side, start_row, start_col, target_row, target_col])
        }
        ref others => others.try_into().ok(),
    }
}

/// The texts of the board, the start and the target.
fn three_parts(line: &str) -> Result<[&str; 3], Problem> {
    let parts: Vec<_> = if line.contains('|') {
        line.split('|').map(str::trim).collect()
    } else {
        line.split_whitespace().collect()
    };
    let is_a_name = |part| ChessName::parse(part).is_some();
    match parts[..] {
        [board, start, target] => Ok([board, start, target]),
        [start, target] if is_a_name(start) && is_a_name(target) => Ok([CHESSBOARD, start, target]),
        _ => Err(misfit(line)),
    }
}

fn read_board_part<'a>(
    part: &str,
    as_json: &Value<'a>,
    meter: &mut Meter,
) -> Result<Drawn<'a>, Problem> {
    if may_be_one_number(part) {
        let part = excerpt(part);
        return Err(invalid(format!(
            "\"{part}\" may be one side or two: write it like 1024, or like 8x5."
        )));
    }
    refuse_grouped_digits(part)?;
    match numbers(part, &['x', 'X', '×', ',']).as_deref() {
        Some(&[side]) => open_board(side, side),
        Some(&[rows, cols]) => open_board(rows, cols),
        _ if part.eq_ignore_ascii_case("infinite") => Ok(Drawn::open(Extent::Infinite)),
        _ if is_json(part) => read_board(as_json, meter),
        _ => Err(misfit(part)),
    }
}

fn open_board(rows: i64, cols: i64) -> Result<Drawn<'static>, Problem> {
    match [rows, cols].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
        Some(side) => {
            Err(invalid(format!("a side of the board is {side}, but must be from 1 to 10^15.")))
        }
        None => Ok(Drawn::open(Extent::Finite { rows, cols })),
    }
}

fn read_end(part: &str, as_json: &Value) -> Result<Named, Problem> {
    refuse_grouped_digits(part)?;
    match (pair(part), ChessName::parse(part)) {
        (Some((row, col)), _) => numbered_end(row, col),
        (None, Some(name)) => Ok(Named::Written(Written::Name(name))),
        _ if is_json(part) => Ok(Named::read(as_json)?),
        _ => Err(misfit(part)),
    }
}

fn numbered_end(row: i64, col: i64) -> Result<Named, Problem> {
    match [row, col].into_iter().find(|number| !(-MAX_SIDE..=MAX_SIDE).contains(number)) {
        Some(number) => Err(invalid(format!(
            "a square has the number {number}, but numbers run from -10^15 to 10^15."
        ))),
        None => Ok(Named::Written(Written::Pair(row, col))),
    }
}

/// Whether what stands between two sides may be there to group thousands, as in `1,024`. A space
/// only does that in front of a 0, since `10 100` is a usual way to write two sides.
fn may_be_one_number(board: &str) -> bool {
    let spaced = board.split_once(char::is_whitespace).filter(|(_, rest)| rest.starts_with('0'));
    board.split_once(',').or(spaced).is_some_and(are_groups_of_digits)
}

/// Refuses a number that may have grouped digits. In many countries `2.000` is two thousand. In a
/// JSON object it can only be 2.
fn refuse_grouped_digits(part: &str) -> Result<(), Problem> {
    let mut numbers = part.split(|character| !matches!(character, '0'..='9' | '.'));
    let is_grouped = |number: &&str| {
        !number.starts_with('0') && number.split_once('.').is_some_and(are_groups_of_digits)
    };
    match numbers.find(is_grouped) {
        Some(number) if !part.starts_with('{') => Err(invalid(format!(
            "the point in \"{number}\" may group thousands: write the number without a point."
        ))),
        _ => Ok(()),
    }
}

fn are_groups_of_digits((first, second): (&str, &str)) -> bool {
    let is_all_digits = first.bytes().chain(second.bytes()).all(|byte| byte.is_ascii_digit());
    is_all_digits && first.len() <= DIGITS_IN_A_GROUP && second.len() == DIGITS_IN_A_GROUP
}

fn pair(part: &str) -> Option<(i64, i64)> {
    let within = |open, close| part.strip_prefix(open)?.strip_suffix(close);
    let part = within('(', ')').or(within('[', ']')).unwrap_or(part);
    let [row, col] = numbers(part, &[','])?[..] else { return None };
    Some((row, col))
}

/// Whole numbers with one of the `separators` between them, or else with space.
fn numbers(part: &str, separators: &[char]) -> Option<Vec<i64>> {
    let number = |word: &str| {
        let value = Value::root(word);
        word.parse().ok().or_else(|| value.integer().filter(|_| value.text() == word))
    };
    if part.contains(separators) {
        part.split(separators).map(str::trim).map(number).collect()
    } else {
        part.split_whitespace().map(number).collect()
    }
}

fn is_json(part: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(part).is_ok()
}

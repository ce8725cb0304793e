//! A query as a line of text: `8 | 0 0 | 2 2`. It is rewritten as JSON, and read like any other.

use super::distance::DistanceRequest;
use super::request::{Request, check_body_length};
use crate::json::{self, Value, excerpt};
use crate::limits::Limits;
use crate::meter::Meter;

const USAGE: &str = "doesn't fit: write board | start | target, like 8 | 0 0 | 2 2. A board is a \
                     side, 8x5 or infinite, and a square is two whole numbers or a name. Six numbers, \
                     rows cols row col row col, are a query too.";
const NEEDS_AN_ORIGIN: &str = "six bare numbers need --origin: give --origin 1 if the first row \
                               is 1, as in most contests, or else --origin 0.";
const DIGITS_IN_A_GROUP: usize = 3;

/// What holds for every line.
pub struct LineReader {
    pub origin: Option<i64>,
    /// They are as they were typed, like `1,3`. With none, the piece is the knight.
    pub leaps: Vec<String>,
    pub max_length: usize,
    pub limits: Limits,
}

impl LineReader {
    /// The request on a line, or `None` if it is blank or a comment.
    pub fn read(&self, line: &[u8]) -> Result<Option<DistanceRequest>, String> {
        check_body_length(line.len(), self.max_length).map_err(|problem| problem.detail)?;
        let line = json::decode(line).map_err(|_| "the text must be uncompressed UTF-8.")?.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let [board, start, target] = match numbers(line, &[]).as_deref() {
            Some(&[rows, cols, start_row, start_col, target_row, target_col]) => {
                refuse_grouped_digits(line)?;
                self.origin.ok_or(NEEDS_AN_ORIGIN)?;
                [
                    format!(r#"{{"rows":{rows},"cols":{cols}}}"#),
                    format!("[{start_row},{start_col}]"),
                    format!("[{target_row},{target_col}]"),
                ]
            }
            _ => three_parts(line)?,
        };
        let origin = self.origin.unwrap_or(0);
        let leaps = self.leaps_as_json()?;
        let fields = format!(r#""board":{board},"start":{start},"target":{target}"#);
        let query = format!(r#"{{{fields},"origin":{origin},"leaps":{leaps}}}"#);
        let request = DistanceRequest::parse(query.as_bytes(), &self.limits, &mut Meter::default());
        request.map(Some).map_err(|problem| problem.detail.replace("\"origin\":", "--origin"))
    }

    fn leaps_as_json(&self) -> Result<String, String> {
        if self.leaps.is_empty() {
            return Ok("null".into());
        }
        let as_json = |leap: &String| {
            refuse_grouped_digits(leap)?;
            let misfit =
                || format!("--leap \"{}\" must be two whole numbers, like 1,3.", excerpt(leap));
            pair(leap.trim()).or_else(|| word_or_json(leap)).ok_or_else(misfit)
        };
        let leaps: Result<Vec<_>, _> = self.leaps.iter().map(as_json).collect();
        Ok(format!("[{}]", leaps?.join(",")))
    }
}

/// The board, the start and the target, each as JSON.
fn three_parts(line: &str) -> Result<[String; 3], String> {
    let misfit = |text| format!("\"{}\" {USAGE}", excerpt(text));
    let parts: Vec<_> = if line.contains('|') {
        line.split('|').map(str::trim).collect()
    } else {
        line.split_whitespace().collect()
    };
    let [board, start, target] = parts[..] else { return Err(misfit(line)) };
    if may_be_one_number(board) {
        let board = excerpt(board);
        return Err(format!(
            "\"{board}\" may be one side or two: write it like 1024, or like 8x5."
        ));
    }
    let rewrite = |part, from_numbers: fn(&str) -> Option<String>| {
        refuse_grouped_digits(part)?;
        from_numbers(part).or_else(|| word_or_json(part)).ok_or_else(|| misfit(part))
    };
    Ok([rewrite(board, sides)?, rewrite(start, pair)?, rewrite(target, pair)?])
}

/// Whether what stands between two sides may be there to group thousands, as in `1,024`. A space
/// only does that in front of a 0, since `10 100` is a usual way to write two sides.
fn may_be_one_number(board: &str) -> bool {
    let spaced = board.split_once(char::is_whitespace).filter(|(_, rest)| rest.starts_with('0'));
    board.split_once(',').or(spaced).is_some_and(are_groups_of_digits)
}

/// In many countries `2.000` is two thousand. In a JSON object it can only be 2.
fn refuse_grouped_digits(part: &str) -> Result<(), String> {
    let mut numbers = part.split(|character| !matches!(character, '0'..='9' | '.'));
    let is_grouped = |number: &&str| {
        !number.starts_with('0') && number.split_once('.').is_some_and(are_groups_of_digits)
    };
    match numbers.find(is_grouped) {
        Some(number) if !part.starts_with('{') => Err(format!(
            "the point in \"{number}\" may group thousands: write the number without a point."
        )),
        _ => Ok(()),
    }
}

fn are_groups_of_digits((first, second): (&str, &str)) -> bool {
    let is_all_digits = first.bytes().chain(second.bytes()).all(|byte| byte.is_ascii_digit());
    is_all_digits && first.len() <= DIGITS_IN_A_GROUP && second.len() == DIGITS_IN_A_GROUP
}

fn sides(part: &str) -> Option<String> {
    match numbers(part, &['x', 'X', '×', ','])?[..] {
        [side] => Some(side.to_string()),
        [rows, cols] => Some(format!(r#"{{"rows":{rows},"cols":{cols}}}"#)),
        _ => None,
    }
}

fn pair(part: &str) -> Option<String> {
    let within = |open, close| part.strip_prefix(open)?.strip_suffix(close);
    let part = within('(', ')').or(within('[', ']')).unwrap_or(part);
    let [row, col] = numbers(part, &[','])?[..] else { return None };
    Some(format!("[{row},{col}]"))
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

fn word_or_json(part: &str) -> Option<String> {
    if part.starts_with(char::is_alphabetic) && part.chars().all(char::is_alphanumeric) {
        return Some(format!("\"{part}\""));
    }
    serde_json::from_str::<serde::de::IgnoredAny>(part).ok().map(|_| part.into())
}

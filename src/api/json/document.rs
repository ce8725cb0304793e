//! A whole body: its encoding and its syntax.

use std::str::Utf8Error;

use serde::de::IgnoredAny;

use super::BYTES_IN_A_STEP;
use super::fault::{Fault, excerpt};
use super::scan::skip_space;
use super::value::Value;
use crate::engine::meter::{Meter, Stop};

const NOT_TEXT: &str = "must be UTF-8 JSON";
/// The first bytes of every gzip stream.
pub const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];
/// serde keeps a byte for each open bracket, in a list that doubles as it fills.
const BYTES_FOR_A_BRACKET: usize = 3;

/// UTF-8 text without its byte order mark.
pub fn decode(bytes: &[u8]) -> Result<&str, Utf8Error> {
    str::from_utf8(bytes).map(|text| text.strip_prefix('\u{feff}').unwrap_or(text))
}

/// Runs `reader` on the body's one value.
///
/// Reading a value checks its syntax, so a good body needs no pass of its own. The whole is checked
/// only if a part was skipped, or after a fault, since a syntax error is the better cause to name.
pub fn read<T, E: From<Fault> + From<Stop>>(
    body: &[u8],
    meter: &mut Meter,
    reader: impl FnOnce(&Value, &mut Meter) -> Result<T, E>,
) -> Result<T, E> {
    // The steps are spent as each list is read, so that the reading can be stopped.
    meter.foresee(body.len() / BYTES_IN_A_STEP)?;
    let text = decode(body).map_err(|error| {
        if body.starts_with(&GZIP_SIGNATURE) {
            return malformed("is compressed: decompress it, or send Content-Encoding: gzip");
        }
        malformed(&format!("{NOT_TEXT}, but isn't UTF-8 at byte {}", error.valid_up_to() + 1))
    })?;
    let root = Value::root(skip_space(text));
    let outcome = reader(&root, meter);
    let is_all_read = outcome.is_ok() && !root.has_skipped.get();
    if !is_all_read || !skip_space(root.after()).is_empty() {
        check_syntax(text, meter)?.map_err(|error| malformed(&explain(text, &error)))?;
    }
    outcome
}

fn check_syntax(text: &str, meter: &mut Meter) -> Result<serde_json::Result<IgnoredAny>, Stop> {
    meter.spend(text.len() / BYTES_IN_A_STEP)?;
    let deepest = text.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count();
    meter.set_aside(BYTES_FOR_A_BRACKET * deepest, || serde_json::from_str(text))
}

fn malformed(cause: &str) -> Fault {
    Fault::Malformed { detail: format!("the body {cause}.") }
}

fn explain(text: &str, error: &serde_json::Error) -> String {
    if text.trim().is_empty() {
        return "is empty: send a JSON object".into();
    }
    if error.is_eof() {
        return format!("ends too soon: {error}");
    }
    let (before, rest) = split_at_fault(text, error);
    let has_trailing_comma = before.trim_end().ends_with(',') && rest.starts_with([']', '}']);
    // A Windows shell passes the single quotes around a body on.
    let bare = text.trim().trim_matches('\'');
    let has_double_quotes = bare.contains('"');
    let is_python_text = bare.contains('\'') && !has_double_quotes;
    let hint = if has_trailing_comma {
        ". Remove the trailing comma"
    } else if !bare.starts_with('{') || is_python_text {
        ". Serialise the object as JSON, once"
    } else if has_double_quotes {
        ""
    } else {
        ". Field names need double quotes; if a shell removed them, send a file instead"
    };
    let found = excerpt(rest.lines().next().unwrap_or_default());
    format!("{NOT_TEXT}: {error}, at `{found}`{hint}")
}

fn split_at_fault<'a>(text: &'a str, error: &serde_json::Error) -> (&'a str, &'a str) {
    let earlier_lines = text.split_inclusive('\n').take(error.line() - 1);
    // Columns count bytes, from 1.
    let end = earlier_lines.map(str::len).sum::<usize>() + error.column();
    (0..end).rev().find_map(|at| text.split_at_checked(at)).unwrap_or(("", text))
}

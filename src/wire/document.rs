//! Bytes to well-formed JSON text, or the reason why they aren't.

use serde_json::value::RawValue;

use super::problem::excerpt;
use super::{Code, Problem};

/// Checks the syntax of the whole body, so that later steps meet only faults of meaning.
pub(super) fn check(body: &[u8]) -> Result<&str, Problem> {
    let malformed = |cause| Code::MalformedJson.because(format!("the body {cause}."));
    let text = decode(body).map_err(malformed)?;
    match serde_json::from_str::<&RawValue>(text) {
        Ok(value) => Ok(value.get()),
        Err(_) if text.trim().is_empty() => Err(malformed("is empty: send a JSON object".into())),
        Err(error) if error.is_eof() => Err(malformed(format!("ends too soon: {error}"))),
        Err(error) => {
            let (before, rest) = split_at_fault(text, &error);
            let hint = if before.trim_end().ends_with(',') && rest.starts_with([']', '}']) {
                ". Remove the trailing comma"
            } else if text.contains('"') {
                ""
            } else {
                ". Field names need double quotes; if a shell removed them, send a file instead"
            };
            let found = excerpt(rest.lines().next().unwrap_or_default());
            Err(malformed(format!("isn't valid JSON: {error}, at `{found}`{hint}")))
        }
    }
}

fn split_at_fault<'a>(text: &'a str, error: &serde_json::Error) -> (&'a str, &'a str) {
    let earlier_lines = text.split_inclusive('\n').take(error.line() - 1);
    // Columns count bytes, from 1.
    let end = earlier_lines.map(str::len).sum::<usize>() + error.column();
    (0..end).rev().find_map(|at| text.split_at_checked(at)).unwrap_or(("", text))
}

/// UTF-8 text without its byte order mark. The error completes "the body …".
pub(super) fn decode(bytes: &[u8]) -> Result<&str, String> {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, 0, ..] | [_, 0, _, 0, ..] => {
            Err("looks like UTF-16 or UTF-32: save it as UTF-8".into())
        }
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x78, 0x01 | 0x9c | 0xda, ..] => {
            Err("is compressed: send it as plain text".into())
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => Ok(text.strip_prefix('\u{feff}').unwrap_or(text)),
            Err(error) => {
                Err(format!("isn't UTF-8 at byte {}: save it as UTF-8", error.valid_up_to() + 1))
            }
        },
    }
}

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
        Err(error) => {
            let line = text.split('\n').nth(error.line() - 1).unwrap_or_default();
            let from = (0..error.column()).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
            let near = if error.is_eof() { "the end".into() } else { excerpt(&line[from..]) };
            // Windows shells strip double quotes, or pass single ones on.
            let hint = if text.contains('"') { "" } else { QUOTES_HINT };
            Err(malformed(format!("isn't valid JSON: {error}, at {near}{hint}")))
        }
    }
}

const QUOTES_HINT: &str = ". Field names need double quotes; if a shell removed them, \
                           send the body from a file";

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

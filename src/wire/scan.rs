//! Splits JSON that is known to be well-formed. Checking each level again would take most of a
//! batch's time.

use std::borrow::Cow;

/// An array's items, or an object's names and values in turn.
pub(super) fn parts(container: &str) -> impl Iterator<Item = &str> {
    let mut rest = &container[1..container.len() - 1];
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
        let part;
        (part, rest) = rest.split_at(end_of_value(rest));
        Some(part)
    })
}

/// A string's text. One with half a surrogate pair stays escaped, and so matches nothing.
pub(super) fn unquote(json: &str) -> Cow<'_, str> {
    let escaped = &json[1..json.len() - 1];
    let unescaped = escaped.contains('\\').then(|| serde_json::from_str(json).ok()).flatten();
    unescaped.map_or(Cow::Borrowed(escaped), Cow::Owned)
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b':' | ..=b' ')
}

fn end_of_value(json: &str) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = json.as_bytes().get(at) {
        match byte {
            b'"' => at = closing_quote(json, at),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ if depth == 0 && is_separator(byte) => break,
            _ => {}
        }
        at += 1;
    }
    at
}

fn closing_quote(json: &str, mut at: usize) -> usize {
    loop {
        at += 1 + json[at + 1..].find('"').expect("every string is closed");
        let backslashes = json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 0 {
            return at;
        }
    }
}

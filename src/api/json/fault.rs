//! What is wrong with a document, in words for its sender.

/// The most characters of a caller's text that a message repeats.
const QUOTED_CHARS: usize = 40;

#[derive(Debug)]
pub enum Fault {
    /// The text isn't JSON.
    Malformed { detail: String },
    /// The text is JSON, but the value at `pointer` isn't what belongs there.
    Invalid { detail: String, pointer: String },
    /// The object at `pointer` has a field that it shouldn't. `field` is the rest of the pointer
    /// to that field, and is the caller's own text.
    UnknownField { detail: String, pointer: String, field: String },
}

/// The beginning of a caller's text, with anything invisible spelled out.
pub fn excerpt(text: &str) -> String {
    let mut excerpt = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == QUOTED_CHARS => return excerpt + "…",
            ' '..='~' => excerpt.push(character),
            _ => excerpt.extend(character.escape_debug()),
        }
    }
    excerpt
}

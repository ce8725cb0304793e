//! Finds where values end, without checking them. On any text it ends, and stays within it.

#[inline]
pub(super) fn skip_space(text: &str) -> &str {
    &text[text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count()..]
}

/// The text after `mark`, if that comes next, with no space on either side.
#[inline]
pub(super) fn skip_mark(text: &str, mark: char) -> Option<&str> {
    skip_space(text).strip_prefix(mark).map(skip_space)
}

/// Whether a number or a word ends before this byte.
#[inline]
pub(super) fn ends_word(byte: u8) -> bool {
    matches!(byte, b',' | b']' | b'}' | ..=b' ')
}

/// The length of the value that `text` begins with.
pub(super) fn value_length(text: &[u8]) -> usize {
    match text.first() {
        Some(b'"') => string_length(text),
        Some(b'[' | b'{') => container_length(text),
        _ => text.iter().take_while(|&&byte| !ends_word(byte)).count(),
    }
}

/// How many bytes come before a quote, a backslash or a control character.
#[inline]
pub(super) fn plain_length(text: &[u8]) -> usize {
    let is_special = |byte: &u8| matches!(byte, b'"' | b'\\' | ..b' ');
    // With no branch inside a chunk, this compiles to vector instructions.
    let is_plain =
        |chunk: &&[u8; 32]| !chunk.iter().fold(false, |any, byte| any | is_special(byte));
    let skipped = 32 * text.as_chunks().0.iter().take_while(is_plain).count();
    skipped + text[skipped..].iter().take_while(|byte| !is_special(byte)).count()
}

#[inline]
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(rest) = text.get(at..) {
        at += plain_length(rest);
        match text.get(at) {
            Some(b'"') => return at + 1,
            Some(b'\\') => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}

fn container_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0_isize);
    while let Some(&byte) = text.get(at) {
        at += if byte == b'"' { string_length(&text[at..]) } else { 1 };
        // One bit tells a square bracket from a brace.
        depth += isize::from(byte | 0x20 == b'{') - isize::from(byte | 0x20 == b'}');
        if depth == 0 {
            break;
        }
    }
    at
}

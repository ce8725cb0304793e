//! Finds where values end, without checking them. On any text it ends, and stays within it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

const BLOCK: usize = 16;

#[inline]
pub(super) fn skip_space(mut text: &str) -> &str {
    while let [b' ' | b'\t' | b'\n' | b'\r', ..] = text.as_bytes() {
        text = &text[1..];
    }
    text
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
#[inline]
pub(super) fn value_length(text: &[u8]) -> usize {
    match text.first() {
        Some(b'"' | b'[' | b'{') => enclosed_length(text),
        _ => text.iter().take_while(|&&byte| !ends_word(byte)).count(),
    }
}

/// How many bytes come before a quote, a backslash or a control character.
#[inline]
pub(super) fn plain_length(text: &[u8]) -> usize {
    dispatch!(Level::baseline(), simd => find(simd, text, |bytes| {
        (bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_lt(b' ')).to_bitmask()
    }))
}

/// The length of a string, a list or an object.
fn enclosed_length(text: &[u8]) -> usize {
    let (mut depth, mut in_string, mut escaped) = (0, false, 0);
    let last = dispatch!(Level::baseline(), simd => find(simd, text, |bytes| {
        // One bit tells a square bracket from a brace.
        let (opening, closing) = ((bytes | 0x20).simd_eq(b'{'), (bytes | 0x20).simd_eq(b'}'));
        let (quotes, backslashes) = (bytes.simd_eq(b'"'), bytes.simd_eq(b'\\'));
        let mut marks = (opening | closing | quotes | backslashes).to_bitmask() & !(escaped >> BLOCK);
        escaped = 0;
        while marks != 0 {
            let mark = marks & marks.wrapping_neg();
            let is = |kind: u64| kind & mark != 0;
            if is(backslashes.to_bitmask()) {
                escaped = mark << 1;
            }
            marks &= !(mark | escaped);
            in_string ^= is(quotes.to_bitmask());
            if !in_string {
                depth += isize::from(is(opening.to_bitmask())) - isize::from(is(closing.to_bitmask()));
                if depth == 0 {
                    return mark;
                }
            }
        }
        0
    }));
    text.len().min(last + 1)
}

/// The index of the first byte whose bit `choose` sets, given the text a block at a time. Failing
/// that, its length.
#[inline]
fn find<S: Simd>(simd: S, text: &[u8], mut choose: impl FnMut(u8x16<S>) -> u64) -> usize {
    let mut start = 0;
    while start < text.len() {
        let block = text[start..].first_chunk().copied().unwrap_or_else(|| padded(&text[start..]));
        match choose(block.simd_into(simd)) {
            0 => start += BLOCK,
            chosen => return start + chosen.trailing_zeros() as usize,
        }
    }
    text.len()
}

#[cold]
fn padded(end: &[u8]) -> [u8; BLOCK] {
    let mut block = [b' '; BLOCK];
    block[..end.len()].copy_from_slice(end);
    block
}

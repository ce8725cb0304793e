//! Finds where values end, without checking them. On any text it ends, and stays within it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

const BLOCK: usize = 16;
/// The only bit that tells a brace from a square bracket.
const BRACE_BIT: u8 = b'{' ^ b'[';

#[inline]
pub(super) fn skip_space(mut text: &str) -> &str {
    while let [b' ' | b'\t' | b'\n' | b'\r', ..] = text.as_bytes() {
        text = &text[1..];
    }
    text
}

/// The text after a sign, if that comes next. The space on both sides of it is skipped too.
#[inline]
pub(super) fn skip_punctuation(text: &str, sign: char) -> Option<&str> {
    skip_space(text).strip_prefix(sign).map(skip_space)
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
    let mut nesting = Nesting::default();
    let last = dispatch!(Level::baseline(), simd => find(simd, text, |bytes| {
        nesting.end_among(Signs {
            opening: (bytes | BRACE_BIT).simd_eq(b'{').to_bitmask(),
            closing: (bytes | BRACE_BIT).simd_eq(b'}').to_bitmask(),
            quotes: bytes.simd_eq(b'"').to_bitmask(),
            backslashes: bytes.simd_eq(b'\\').to_bitmask(),
        })
    }));
    text.len().min(last + 1)
}

/// The bytes of one block that matter for nesting, with a bit for each byte.
#[derive(Clone, Copy)]
struct Signs {
    opening: u64,
    closing: u64,
    quotes: u64,
    backslashes: u64,
}

#[derive(Default)]
struct Nesting {
    depth: isize,
    is_in_string: bool,
    /// The bit of the byte after the last backslash. That may be the first of the next block.
    escaped: u64,
}

impl Nesting {
    /// The bit of the byte that ends the value, or 0 if the value goes on past this block.
    #[inline]
    fn end_among(&mut self, signs: Signs) -> u64 {
        let Signs { opening, closing, quotes, backslashes } = signs;
        let mut unseen = (opening | closing | quotes | backslashes) & !(self.escaped >> BLOCK);
        self.escaped = 0;
        while unseen != 0 {
            let first = unseen & unseen.wrapping_neg();
            let is = |kind: u64| kind & first != 0;
            if is(backslashes) {
                self.escaped = first << 1;
            }
            unseen &= !(first | self.escaped);
            self.is_in_string ^= is(quotes);
            if !self.is_in_string {
                self.depth += isize::from(is(opening)) - isize::from(is(closing));
                if self.depth == 0 {
                    return first;
                }
            }
        }
        0
    }
}

/// Gives the text to `choose` a block at a time, and returns the index of the first byte whose bit
/// `choose` sets. If there is none, it returns the text's length.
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

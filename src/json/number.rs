//! Whole numbers, read from their digits: a float would round `8.00000000000000001` to 8.

use serde::de::IgnoredAny;

use super::scan::{ends_word, value_length};

/// The whole number that `text` begins with, and its length. Past 16 digits it is refused.
#[expect(clippy::inline_always, reason = "a call costs as much as a short number")]
#[inline(always)]
pub(super) fn integer(text: &str) -> Option<(i64, usize)> {
    let sign = usize::from(text.starts_with('-'));
    let unsigned = &text.as_bytes()[sign..];
    let (mut value, mut digits) = (0, 0);
    while let (Some(digit @ b'0'..=b'9'), ..16) = (unsigned.get(digits), digits) {
        value = 10 * value + i64::from(digit - b'0');
        digits += 1;
    }
    if digits == 0 || digits > 1 && unsigned[0] == b'0' {
        return None;
    }
    if !unsigned.get(digits).is_none_or(|&next| ends_word(next)) {
        digits = value_length(unsigned);
        value = with_fraction_or_exponent(&text[sign..][..digits])?;
    }
    Some((if sign == 1 { -value } else { value }, sign + digits))
}

#[cold]
fn with_fraction_or_exponent(number: &str) -> Option<i64> {
    serde_json::from_str::<IgnoredAny>(number).ok()?;
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (integer, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // An exponent too long to read puts any digit but 0 out of range, whatever its sign.
    let exponent = exponent.parse().unwrap_or(i64::MAX);
    let mut power = exponent.saturating_add_unsigned(integer.len() as u64);
    let mut value = 0;
    for digit in integer.bytes().chain(fraction.bytes()) {
        power = power.saturating_sub(1);
        if digit != b'0' {
            let power = u32::try_from(power).ok().filter(|&power| power < 16)?;
            value += i64::from(digit - b'0') * 10_i64.pow(power);
        }
    }
    Some(value)
}

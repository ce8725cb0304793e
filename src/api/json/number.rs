//! Whole numbers, read from their digits: a float would round `8.00000000000000001` to 8.

use serde::de::IgnoredAny;

use super::scan::{ends_word, value_length};

/// The most digits of a number. This is enough for 10^15, and too few to overflow.
const MOST_DIGITS: u32 = 16;

/// The whole number that `text` begins with, and its length. `None` if it has too many digits.
#[expect(clippy::inline_always, reason = "a call costs as much as a short number")]
#[inline(always)]
pub(super) fn integer(text: &str) -> Option<(i64, usize)> {
    let is_negative = text.starts_with('-');
    let sign_length = usize::from(is_negative);
    let unsigned = &text.as_bytes()[sign_length..];
    let mut value = 0;
    let mut length = 0;
    while length < MOST_DIGITS as usize
        && let Some(digit @ b'0'..=b'9') = unsigned.get(length)
    {
        value = 10 * value + i64::from(digit - b'0');
        length += 1;
    }
    let has_leading_zero = length > 1 && unsigned[0] == b'0';
    if length == 0 || has_leading_zero {
        return None;
    }
    let goes_on = unsigned.get(length).is_some_and(|&next| !ends_word(next));
    if goes_on {
        length = value_length(unsigned);
        value = with_fraction_or_exponent(&text[sign_length..][..length])?;
    }
    Some((if is_negative { -value } else { value }, sign_length + length))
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
            let power = u32::try_from(power).ok().filter(|&power| power < MOST_DIGITS)?;
            value += i64::from(digit - b'0') * 10_i64.pow(power);
        }
    }
    Some(value)
}

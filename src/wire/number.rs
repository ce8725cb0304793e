//! Whole numbers, read from their digits: a float would round `8.00000000000000001` to 8.

/// The value of well-formed JSON, if it is a whole number. Those past 16 digits may be refused.
pub(super) fn whole(json: &str) -> Option<i64> {
    json.parse().ok().or_else(|| match json.as_bytes() {
        [b'-', ..] => Some(-unsigned(&json[1..])?),
        [b'0'..=b'9', ..] => unsigned(json),
        _ => None,
    })
}

fn unsigned(json: &str) -> Option<i64> {
    let (digits, exponent) = json.split_once(['e', 'E']).unwrap_or((json, "0"));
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

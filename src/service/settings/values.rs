//! Reads the values of flags, and says what was expected of a bad one.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().map_err(|_| "expected an IP address and a port, like 0.0.0.0:8080 or [::]:8080")
}

pub fn count(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let count = text.parse().ok().filter(|count| range.contains(count));
        count.ok_or(format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

pub fn size(least: ByteSize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let size = text.parse().ok().filter(|size| (least..=ByteSize::tib(1)).contains(size));
        let bytes = size.and_then(|ByteSize(bytes)| bytes.try_into().ok());
        bytes.ok_or(format!("expected a size like 64MiB, from {least} to 1 TiB"))
    }
}

pub fn time(least: Duration) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let time = humantime::parse_duration(text).ok().filter(|time| (least..=DAY).contains(time));
        time.ok_or(format!("expected a time like 10s or 500ms, from {least:?} to 24h"))
    }
}

/// Browsers send an origin in lower case, with no path and no default port, so no other form could
/// ever match.
pub fn web_origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().to_ascii_lowercase();
    let default_port = match origin.split_once("://") {
        Some(("https", _)) => ":443",
        Some(("http", _)) => ":80",
        _ => "",
    };
    let origin = origin.strip_suffix(default_port).unwrap_or(&origin).to_owned();
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c))
    };
    let parts = origin.split_once("://");
    if origin == "*" || parts.is_some_and(|(scheme, host)| is_plain(scheme) && is_plain(host)) {
        return Ok(origin);
    }
    Err("expected * or an origin with no path, like https://app.example.com")
}

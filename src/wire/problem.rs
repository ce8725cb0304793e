//! Every way that a request can fail, as an RFC 9457 problem document.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::engine::Cause;

/// The most characters of a caller's text that a message repeats.
pub(super) const QUOTED_CHARS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    InvalidRequest,
    OffBoard,
    LimitExceeded,
    Internal,
    Overloaded,
    DeadlineExceeded,
}

impl Code {
    /// The code's name, its HTTP status and that status's title.
    pub fn describe(self) -> (&'static str, u16, &'static str) {
        match self {
            Self::MalformedJson => ("malformed_json", 400, "Bad Request"),
            Self::NotFound => ("not_found", 404, "Not Found"),
            Self::MethodNotAllowed => ("method_not_allowed", 405, "Method Not Allowed"),
            Self::RequestTimeout => ("request_timeout", 408, "Request Timeout"),
            Self::BodyTooLarge => ("body_too_large", 413, "Content Too Large"),
            Self::InvalidRequest => ("invalid_request", 422, "Unprocessable Content"),
            Self::OffBoard => ("off_board", 422, "Unprocessable Content"),
            Self::LimitExceeded => ("limit_exceeded", 422, "Unprocessable Content"),
            Self::Internal => ("internal", 500, "Internal Server Error"),
            Self::Overloaded => ("overloaded", 503, "Service Unavailable"),
            Self::DeadlineExceeded => ("deadline_exceeded", 504, "Gateway Timeout"),
        }
    }

    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem { code: self, detail: detail.into(), pointer: None, limit: None }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub detail: String,
    pub(super) pointer: Option<String>,
    limit: Option<(&'static str, usize)>,
}

impl Problem {
    /// Names the setting that the request ran into.
    pub fn with_limit(self, setting: &'static str, maximum: usize) -> Self {
        Self { limit: Some((setting, maximum)), ..self }
    }
}

impl From<Cause> for Problem {
    fn from(cause: Cause) -> Self {
        let (setting, maximum, advice) = match cause {
            Cause::SearchTooLarge(max) | Cause::TooManySearches(max) => {
                ("max-search-squares", max, "Ask about less of the board")
            }
            Cause::PathTooLong(max) => ("max-path-moves", max, "Ask for the distance alone"),
            Cause::MapTooLarge(max) => ("max-map-squares", max, "Ask about a smaller board"),
            Cause::BadSide(_) => return Code::InvalidRequest.because(format!("{cause}.")),
            Cause::OffBoard(_) => return Code::OffBoard.because(format!("{cause}.")),
            Cause::Interrupted => return Code::DeadlineExceeded.because(format!("{cause}.")),
        };
        let detail = format!("{cause}. {advice}, or raise --{setting}.");
        Code::LimitExceeded.because(detail).with_limit(setting, maximum)
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (code, status, title) = self.code.describe();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", "about:blank")?;
        map.serialize_entry("title", title)?;
        map.serialize_entry("status", &status)?;
        map.serialize_entry("code", code)?;
        map.serialize_entry("detail", &self.detail)?;
        if let Some(pointer) = &self.pointer {
            map.serialize_entry("pointer", pointer)?;
        }
        if let Some((setting, maximum)) = &self.limit {
            map.serialize_entry("limit", setting)?;
            map.serialize_entry("maximum", maximum)?;
        }
        map.end()
    }
}

/// The beginning of a caller's text, with anything invisible spelled out.
pub(super) fn excerpt(text: &str) -> String {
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

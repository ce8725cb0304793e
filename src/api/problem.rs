//! Every way that a request can fail, as an RFC 9457 problem document.

use serde::Serialize;

use super::limits::{Limit, flag};
use crate::api::json::{Fault, Value};
use crate::engine::Failure;
use crate::engine::meter::{Footprint, Stop};

const BYTES_IN_A_MIB: usize = 1 << 20;
const SMALLER_SEARCH: &str =
    "Use a smaller, finite board, or a start and a target that are closer together";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "Heading")]
pub enum Code {
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedEncoding,
    InvalidRequest,
    OffBoard,
    LimitExceeded,
    Internal,
    Overloaded,
    DeadlineExceeded,
}

impl Code {
    pub const ALL: [Self; 12] = [
        Self::MalformedJson,
        Self::NotFound,
        Self::MethodNotAllowed,
        Self::RequestTimeout,
        Self::BodyTooLarge,
        Self::UnsupportedEncoding,
        Self::InvalidRequest,
        Self::OffBoard,
        Self::LimitExceeded,
        Self::Internal,
        Self::Overloaded,
        Self::DeadlineExceeded,
    ];

    pub fn heading(self) -> Heading {
        let (code, status, title) = match self {
            Self::MalformedJson => ("malformed_json", 400, "Bad Request"),
            Self::NotFound => ("not_found", 404, "Not Found"),
            Self::MethodNotAllowed => ("method_not_allowed", 405, "Method Not Allowed"),
            Self::RequestTimeout => ("request_timeout", 408, "Request Timeout"),
            Self::BodyTooLarge => ("body_too_large", 413, "Content Too Large"),
            Self::UnsupportedEncoding => ("unsupported_encoding", 415, "Unsupported Media Type"),
            Self::InvalidRequest => ("invalid_request", 422, "Unprocessable Content"),
            Self::OffBoard => ("off_board", 422, "Unprocessable Content"),
            Self::LimitExceeded => ("limit_exceeded", 422, "Unprocessable Content"),
            Self::Internal => ("internal", 500, "Internal Server Error"),
            Self::Overloaded => ("overloaded", 503, "Service Unavailable"),
            Self::DeadlineExceeded => ("deadline_exceeded", 504, "Gateway Timeout"),
        };
        Heading { r#type: "about:blank", title, status, code }
    }

    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem { code: self, detail: detail.into(), pointer: None, private_bytes: 0, limit: None }
    }
}

/// The fields of a problem that follow from its code.
#[derive(Serialize)]
pub struct Heading {
    r#type: &'static str,
    title: &'static str,
    pub status: u16,
    pub code: &'static str,
}

impl From<Code> for Heading {
    fn from(code: Code) -> Self {
        code.heading()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub code: Code,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
    /// How many bytes at the end of `pointer` are the caller's own text.
    #[serde(skip)]
    private_bytes: usize,
    #[serde(flatten)]
    pub(super) limit: Option<Limit>,
}

impl Problem {
    /// A question that is too large. `advice` is the cure that the caller has.
    pub(super) fn over_limit(advice: &str, limit: Limit) -> Self {
        let detail = format!("{advice}, or raise --{}.", limit.flag);
        Code::LimitExceeded.because(detail).with_limit(limit)
    }

    pub fn overloaded(cause: impl std::fmt::Display) -> Self {
        Code::Overloaded.because(format!("{cause}: try again shortly."))
    }

    /// Names the setting that the request ran into.
    pub fn with_limit(self, limit: Limit) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// The part of the pointer that names only fields of the API, and so may be logged.
    pub fn public_pointer(&self) -> Option<&str> {
        self.pointer.as_deref().map(|pointer| &pointer[..pointer.len() - self.private_bytes])
    }

    pub(super) fn point_at(self, value: &Value) -> Self {
        Self { pointer: Some(value.pointer()), ..self }
    }

    /// Whether a query is wrong in itself, so that the others of its batch can still be answered.
    pub(super) fn is_mistake(&self) -> bool {
        matches!(self.code, Code::InvalidRequest | Code::OffBoard)
    }
}

impl Footprint for Problem {
    fn footprint(&self) -> usize {
        self.detail.footprint() + self.pointer.footprint()
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Malformed { detail } => Code::MalformedJson.because(detail),
            Fault::Invalid { detail, pointer } => {
                Self { pointer: Some(pointer), ..Code::InvalidRequest.because(detail) }
            }
            Fault::UnknownField { detail, pointer, field } => Self {
                private_bytes: field.len(),
                pointer: Some(pointer + &field),
                ..Code::InvalidRequest.because(detail)
            },
        }
    }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted | Stop::AllocationFailed => Self::overloaded(stop),
            Stop::OutOfMemory { limit, least_limit } => {
                let flag = flag::MEMORY;
                let least = least_limit.div_ceil(BYTES_IN_A_MIB);
                let detail = format!("{stop}: split it, or raise --{flag} to at least {least}MiB.");
                Code::LimitExceeded.because(detail).with_limit(Limit::new(flag, limit))
            }
        }
    }
}

impl From<Failure> for Problem {
    fn from(error: Failure) -> Self {
        let (advice, flag, maximum) = match error {
            Failure::SearchTooLarge(most) => (SMALLER_SEARCH, flag::SEARCH_SQUARES, most),
            Failure::PathTooLong(most) => ("Ask for the distance alone", flag::PATH_MOVES, most),
            Failure::MapTooLarge(most) => ("Ask about fewer squares", flag::MAP_SQUARES, most),
            Failure::MatrixTooLarge(most) => ("Split it", flag::MATRIX_PAIRS, most),
            Failure::BadSide(_) | Failure::BadLeaps | Failure::BoardTooLarge => {
                return Code::InvalidRequest.because(format!("{error}."));
            }
            Failure::OffBoard(_) => return Code::OffBoard.because(format!("{error}.")),
            Failure::Stopped(stop) => return stop.into(),
        };
        Self::over_limit(&format!("{error}. {advice}"), Limit::new(flag, maximum))
    }
}

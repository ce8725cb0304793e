//! A request's `Content-Encoding`.

use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;

use crate::api::json::excerpt;
use crate::api::{Code, Problem};

/// The value of `Accept-Encoding` in a refusal.
pub(super) const ACCEPTED: &str = "gzip";

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Identity,
    Gzip,
}

impl Encoding {
    /// The encoding of a request with these headers. They may list several, but only one can be gzip.
    pub fn of(headers: &HeaderMap) -> Result<Self, Problem> {
        let mut encoding = Self::Identity;
        for header in headers.get_all(CONTENT_ENCODING) {
            let list = String::from_utf8_lossy(header.as_bytes()).to_ascii_lowercase();
            for name in list.split(',').map(str::trim) {
                encoding = match (encoding, name) {
                    (_, "identity" | "") => encoding,
                    // RFC 9110 asks a server to take the old name too.
                    (Self::Identity, "gzip" | "x-gzip") => Self::Gzip,
                    (Self::Gzip, "gzip" | "x-gzip") => return Err(unsupported("gzip, gzip")),
                    _ => return Err(unsupported(&list)),
                };
            }
        }
        Ok(encoding)
    }
}

fn unsupported(list: &str) -> Problem {
    Code::UnsupportedEncoding.because(format!(
        "the body has Content-Encoding \"{}\": compress it once with gzip, or leave that header out.",
        excerpt(list)
    ))
}

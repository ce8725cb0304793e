//! `/v1/knight/batch`: many queries, within one set of limits.

mod request;
mod response;

pub use request::BatchRequest;
pub use response::BatchResponse;

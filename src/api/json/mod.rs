//! Reads JSON in place, with a pointer to each fault, and writes it within a memory budget.
//!
//! serde's derives would take an array for an object, and lose the cause of a fault inside a
//! choice of forms. A tree of values would take many times the body's memory.

mod document;
mod fault;
mod number;
mod object;
#[cfg(any(test, fuzzing))]
pub mod oracle;
mod scan;
mod shape;
#[cfg(test)]
mod tests;
mod unescape;
mod value;
mod writer;

pub use document::{GZIP_SIGNATURE, decode, read};
pub use fault::{Fault, excerpt};
pub use object::Object;
pub use shape::{Advice, Shape};
pub use value::Value;
pub use writer::{JsonWriter, WriteJson};

/// Reading or writing this much JSON takes about a step.
pub const BYTES_IN_A_STEP: usize = 4;

//! Text to checked queries, and answers to JSON. Knows nothing of HTTP or async.

mod batch;
mod document;
mod frame;
mod layout;
mod line;
mod node;
mod number;
mod problem;
mod question;
mod reply;
mod scan;

pub use line::solve_line;
pub use problem::{Code, Problem};
pub use question::{Answer, Question, Tally};

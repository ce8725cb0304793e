//! The top layer: commands, settings, connections, HTTP, and the worker pool.

mod cli;
mod http;
mod pool;
mod server;
mod settings;
mod stopwatch;

pub use cli::run;

//! The real binary, on a free port, as its callers and operators meet it.

mod answers;
mod command;
mod connections;
mod examples;
mod grids;
mod gzip;
mod harness;
mod input;
mod leaps;
mod marks;
mod observing;
mod overload;
#[path = "../../src/engine/oracle/plain.rs"]
mod plain;
mod saved_grids;
#[cfg(unix)]
mod shutdown;

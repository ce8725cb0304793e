//! The engine, through its public API, against an independent BFS.

mod blocked;
mod far;
mod hostile;
mod open;
mod plain;
mod referee;
mod worst;

const HUGE: i64 = 10_i64.pow(15);

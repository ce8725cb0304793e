//! The engine against an independent BFS.

mod blocked;
mod costs;
mod far;
mod hostile;
mod leapers;
mod limits;
mod mechanisms;
mod methods;
mod open;
mod paths;
mod planner;
mod planner_costs;
mod proof;
mod questions;
mod regions;

const HUGE: i64 = 10_i64.pow(15);

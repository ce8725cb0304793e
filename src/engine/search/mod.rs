//! The methods that serve every piece, and the portfolio in which methods compete.

pub mod bfs;
pub mod journey;
pub mod line_of_sight;
pub mod method;
pub mod portfolio;
#[cfg(test)]
mod portfolio_tests;

//! HTTP requests to replies. Begin with [`mod@router`].

mod app;
mod body;
mod checked;
mod cors;
mod failure;
mod log;
mod metrics;
mod observe;
mod pages;
#[cfg(target_os = "linux")]
mod process;
mod router;

pub use app::App;
pub use checked::Overflow;
pub use log::DROPPED_LINES;
pub use observe::observe;
pub use router::router;

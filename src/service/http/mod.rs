//! HTTP requests to replies. Begin with [`mod@router`].

mod answer;
mod app;
mod body;
pub mod context;
mod cors;
mod encoding;
mod failure;
mod log;
mod metrics;
mod observe;
mod pages;
mod paths;
#[cfg(target_os = "linux")]
mod process;
mod router;

pub use app::App;
pub use body::Overflow;
pub use log::DROPPED_LINES;
pub use observe::{context_of, note_unread_reply, observe};
pub use paths::HEALTH_PATH;
pub use router::router;

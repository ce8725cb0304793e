//! HTTP requests to replies. Begin with [`router`].

mod app;
mod body;
mod checked;
mod cors;
mod failure;
mod log;
mod metrics;
mod observe;
mod pages;
mod request_id;
mod router;

pub use app::App;
pub use checked::Overflow;
pub use router::router;

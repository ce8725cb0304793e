//! Logs go to standard error, as text or as one JSON object a line.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

use crate::settings::LogFormat;

pub(super) fn start(format: Option<LogFormat>) -> Result<(), String> {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env();
    let filter = filter.map_err(|error| format!("RUST_LOG must be like \"debug\": {error}"))?;
    let on_terminal = io::stderr().is_terminal();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_target(false)
        // Reporting a failed write to the same closed stream would panic.
        .log_internal_errors(false);
    match format.unwrap_or(if on_terminal { LogFormat::Text } else { LogFormat::Json }) {
        LogFormat::Text if on_terminal => logs.try_init(),
        LogFormat::Text => logs.with_ansi(false).try_init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).try_init(),
    }
    .map_err(|error| format!("can't start logging: {error}"))?;
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "bug")));
    Ok(())
}

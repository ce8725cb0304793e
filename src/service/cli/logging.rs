//! Logs go to standard error, as text or as one JSON object a line. A thread of their own writes
//! them, so a reader that stalls costs lines, and never holds up a request or the exit.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tracing_subscriber::EnvFilter;

use crate::service::http::DROPPED_LINES;
use crate::service::http::context::CURRENT;
use crate::service::settings::LogFormat;

const QUEUED_LINES: usize = 1024;
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

/// Standard error, behind a queue. Dropping it waits a moment for the queue to be written.
pub(super) struct Log {
    pub queue: Arc<Queue>,
    ended: Receiver<()>,
}

/// The way to the log's thread. Each write is a line, and `None` is the end.
pub(super) struct Queue(SyncSender<Option<Vec<u8>>>);

impl Log {
    pub fn open() -> Self {
        let (queue, lines) = mpsc::sync_channel::<Option<Vec<u8>>>(QUEUED_LINES);
        let (ending, ended) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(line)) = lines.recv() {
                if io::stderr().write_all(&line).is_err() {
                    DROPPED_LINES.fetch_add(1, Relaxed);
                }
            }
            drop(ending);
        });
        Self { queue: Arc::new(Queue(queue)), ended }
    }

    /// Sends the program's log lines here, and those of its panics.
    pub fn subscribe(&self, format: Option<LogFormat>) -> Result<(), String> {
        let on_terminal = io::stderr().is_terminal();
        let logs = tracing_subscriber::fmt()
            .with_env_filter(filter()?)
            .with_writer(Arc::clone(&self.queue))
            .with_target(false);
        match format.unwrap_or(if on_terminal { LogFormat::Text } else { LogFormat::Json }) {
            LogFormat::Text if on_terminal => logs.try_init(),
            LogFormat::Text => logs.with_ansi(false).try_init(),
            LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).try_init(),
        }
        .map_err(|error| format!("can't start logging: {error}"))?;
        std::panic::set_hook(Box::new(|panic| {
            let _request = CURRENT.try_with(|context| context.span().entered());
            tracing::error!(%panic, "bug");
        }));
        Ok(())
    }
}

/// A word that isn't a level is taken for a module's name. So the default always stands first,
/// or a misspelt level would turn off every line.
fn filter() -> Result<EnvFilter, String> {
    let wanted = std::env::var("RUST_LOG").unwrap_or_default();
    let wanted = wanted.split(',').map(|part| match part.trim() {
        part if part.eq_ignore_ascii_case("warning") => "warn",
        part => part,
    });
    let directives: Vec<_> = ["info"].into_iter().chain(wanted).collect();
    let filter = EnvFilter::try_new(directives.join(","));
    filter.map_err(|error| format!("RUST_LOG must be like \"debug\": {error}"))
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.queue.0.try_send(None);
        let _ = self.ended.recv_timeout(FLUSH_TIMEOUT);
    }
}

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.0.try_send(Some(line.into())).is_err() {
            DROPPED_LINES.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

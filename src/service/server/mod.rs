//! The listener's life: start, accept, and drain on a signal.
//!
//! `axum::serve` has no timeouts and no cap on connections, and waits for ever on a stalled
//! client when it shuts down. So hyper is driven from here.

mod connection;
mod hang_up;
mod head;
mod listener;
mod overflow;
mod receiver;
mod sender;
mod signals;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::service::http::App;
use crate::service::pool::Pool;
use crate::service::settings::{Settings, cores};
use listener::{accept, bind, connections_allowed};
use signals::Signals;

/// Time for a request that ends at its deadline to be told so.
const DRAIN_MARGIN: Duration = Duration::from_secs(1);

pub fn serve(mut settings: Settings) -> Result<(), String> {
    settings.max_connections = connections_allowed(settings.max_connections);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(settings.workers.min(cores()))
        .max_blocking_threads(Pool::threads(settings.workers))
        .enable_all()
        .build()
        .map_err(|error| format!("can't start threads: {error}"))?;
    let outcome = runtime.block_on(run(settings));
    runtime.shutdown_background();
    outcome
}

async fn run(settings: Settings) -> Result<(), String> {
    let app = Arc::new(App::new(settings));
    let settings = &app.settings;
    let mut signals = Signals::new().map_err(|error| format!("can't watch signals: {error}"))?;
    let wanted = settings.address()?;
    let bound = bind(wanted).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = bound.map_err(|error| {
        format!("can't listen on {wanted}: {error}. Choose another address with --listen.")
    })?;
    let &Settings { workers, max_queue, max_memory, max_connections, .. } = settings;
    let version = env!("CARGO_PKG_VERSION");
    info!(%address, version, workers, max_queue, max_memory, max_connections, "listening");

    // Each connection holds a receiver, so the channel also tells when the last one has ended.
    let closing = watch::Sender::new(());
    let accepting = tokio::spawn(accept(listener, max_connections, app.clone(), closing.clone()));
    signals.next().await;
    app.begin_draining();
    info!(delay = %humantime::format_duration(settings.shutdown_delay), "shutting down");
    let drain = async {
        sleep(settings.shutdown_delay).await;
        accepting.abort();
        let _ = accepting.await;
        close_connections(&closing, settings.deadline).await;
        info!("stopped");
    };
    tokio::select! {
        () = drain => Ok(()),
        () = signals.next() => Err("stopped at once by a second signal".into()),
    }
}

async fn close_connections(closing: &watch::Sender<()>, deadline: Duration) {
    closing.send_replace(());
    // A request has the deadline for its answer, and as long again to read it.
    if timeout(2 * deadline + DRAIN_MARGIN, closing.closed()).await.is_err() {
        warn!(connections = closing.receiver_count(), "cutting off stalled clients");
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_connection_has_two_deadlines_to_end_and_is_then_cut_off() {
        let deadline = Duration::from_secs(10);
        for (lasts, drain) in
            [(2 * deadline, 2 * deadline), (9 * deadline, 2 * deadline + DRAIN_MARGIN)]
        {
            let (closing, connection) = watch::channel(());
            tokio::spawn(async move {
                sleep(lasts).await;
                drop(connection);
            });
            let began = Instant::now();
            close_connections(&closing, deadline).await;
            assert_eq!(began.elapsed(), drain);
        }
    }
}

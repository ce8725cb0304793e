//! The listener's life: start, accept, and drain on a signal.
//!
//! `axum::serve` has no timeouts and no cap on connections, and waits for ever on a stalled
//! client when it shuts down. So hyper is driven from here.

mod connection;
mod signals;
mod socket;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::http::App;
use crate::settings::Settings;
use connection::{Admission, ConnectionHandler};
use signals::Signals;

/// Connections past the cap that are let in for one request, so that probes are answered and
/// queries get a readable 503. Any more wait in the backlog.
const OVERFLOW_CONNECTIONS: usize = 64;
/// Open files to leave for overflow connections and the runtime.
const SPARE_FILES: usize = OVERFLOW_CONNECTIONS + 32;
const BACKLOG: u32 = 4096;
/// Time for a request that ends at its deadline to be told so.
const DRAIN_MARGIN: Duration = Duration::from_secs(1);

pub fn serve(settings: Settings) -> Result<(), String> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(2 * settings.workers)
        .enable_all()
        .build()
        .map_err(|error| format!("can't start threads: {error}"))?;
    let outcome = runtime.block_on(run(Arc::new(App::new(settings))));
    runtime.shutdown_background();
    outcome
}

async fn run(app: Arc<App>) -> Result<(), String> {
    let settings = &app.settings;
    let mut signals = Signals::new().map_err(|error| format!("can't watch signals: {error}"))?;
    let wanted = settings.address()?;
    let (listener, address) = listen(wanted).map_err(|error| {
        format!("can't listen on {wanted}: {error}. Choose another address with --listen.")
    })?;
    let max_connections = connections_allowed(settings.max_connections);
    let version = env!("CARGO_PKG_VERSION");
    info!(%address, version, workers = settings.workers, max_connections, "listening");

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
        closing.send_replace(());
        if timeout(settings.deadline + DRAIN_MARGIN, closing.closed()).await.is_err() {
            warn!(connections = closing.receiver_count(), "cutting off stalled clients");
        }
        info!("stopped");
    };
    tokio::select! {
        () = drain => Ok(()),
        () = signals.next() => Err("stopped at once by a second signal".into()),
    }
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart needn't wait for the last run's connections to time out.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}

fn connections_allowed(wanted: usize) -> usize {
    let files = rlimit::increase_nofile_limit((wanted + SPARE_FILES) as u64).ok();
    let files = files.and_then(|files| usize::try_from(files).ok()).unwrap_or(usize::MAX);
    files.saturating_sub(SPARE_FILES).clamp(1, wanted)
}

async fn accept(listener: TcpListener, max: usize, app: Arc<App>, closing: watch::Sender<()>) {
    let [regular, overflow] = [Admission::Regular, Admission::Overflow]
        .map(|admission| Arc::new(ConnectionHandler::new(&app, admission)));
    let [permits, overflow_permits] =
        [max, OVERFLOW_CONNECTIONS].map(|n| Arc::new(Semaphore::new(n)));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
            Err(error) => {
                warn!(%error, "can't accept a connection");
                sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        let (handler, permit) = tokio::select! {
            biased;
            permit = permits.clone().acquire_owned() => (regular.clone(), permit),
            permit = overflow_permits.clone().acquire_owned() => (overflow.clone(), permit),
        };
        let closing = closing.subscribe();
        tokio::spawn(async move {
            handler.serve(stream, closing).await;
            drop(permit);
        });
    }
}

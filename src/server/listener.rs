//! Accepts connections, within their cap.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Notify, Semaphore, watch};
use tokio::time::sleep;
use tracing::warn;

use super::connection::{Admission, ConnectionHandler};
use crate::http::App;

/// Connections past the cap that are let in for one request, so that probes are answered and
/// queries get a readable 503.
const OVERFLOW_CONNECTIONS: usize = 128;
/// After this long, one of those is closed as soon as a new one needs its place. So no number of
/// idle or slow clients keeps a probe out.
const OVERFLOW_TURN: Duration = Duration::from_millis(25);
/// Open files to leave for overflow connections and the runtime.
const SPARE_FILES: usize = OVERFLOW_CONNECTIONS + 32;
const BACKLOG: u32 = 4096;
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// `[::]` takes IPv4 too, and stands for IPv4 alone where there is no IPv6.
pub(super) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => match TcpSocket::new_v6() {
            Err(_) if address.ip() == Ipv6Addr::UNSPECIFIED => {
                return bind((Ipv4Addr::UNSPECIFIED, address.port()).into());
            }
            socket => socket
                .and_then(|socket| SockRef::from(&socket).set_only_v6(false).map(|()| socket))?,
        },
    };
    // A restart needn't wait for the last run's connections to time out.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) fn connections_allowed(wanted: usize) -> usize {
    let files = rlimit::increase_nofile_limit((wanted + SPARE_FILES) as u64).ok();
    let files = files.and_then(|files| usize::try_from(files).ok()).unwrap_or(usize::MAX);
    files.saturating_sub(SPARE_FILES).clamp(1, wanted)
}

pub(super) async fn accept(
    listener: TcpListener,
    max: usize,
    app: Arc<App>,
    closing: watch::Sender<()>,
) {
    let [regular, overflow] = [Admission::Regular, Admission::Overflow]
        .map(|admission| Arc::new(ConnectionHandler::new(&app, admission)));
    let [permits, overflow_permits] =
        [max, OVERFLOW_CONNECTIONS].map(|n| Arc::new(Semaphore::new(n)));
    let crowded = Arc::new(Notify::new());
    loop {
        // One error is about one connection, which was reset, say. Two in a row are about us.
        let stream = match listener.accept().await {
            Err(_) => listener.accept().await,
            accepted => accepted,
        };
        let Ok((stream, _)) =
            stream.inspect_err(|error| warn!(%error, "can't accept a connection"))
        else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let closing = closing.subscribe();
        if let Ok(permit) = Arc::clone(&permits).try_acquire_owned() {
            let handler = Arc::clone(&regular);
            tokio::spawn(async move { (handler.serve(stream, closing).await, drop(permit)) });
            continue;
        }
        if overflow_permits.available_permits() == 0 {
            crowded.notify_one();
        }
        let permit = Arc::clone(&overflow_permits).acquire_owned().await;
        let (handler, crowded) = (Arc::clone(&overflow), Arc::clone(&crowded));
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = handler.serve(stream, closing) => {}
                () = async { sleep(OVERFLOW_TURN).await; crowded.notified().await } => {}
            }
            drop(permit);
        });
    }
}

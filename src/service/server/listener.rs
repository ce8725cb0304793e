//! Accepts connections, within their cap.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::sleep;
use tracing::warn;

use super::connection::{Admission, ConnectionHandler};
use super::overflow::OverflowSlots;
use crate::service::http::App;

/// Connections past the cap that are let in for one request.
const OVERFLOW_CONNECTIONS: usize = 128;
/// Open files to leave for overflow connections and the runtime.
const SPARE_FILES: usize = OVERFLOW_CONNECTIONS + 32;
/// The connections that the kernel keeps until they are accepted.
const PENDING_CONNECTIONS: u32 = 4096;
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// `[::]` takes IPv4 too, and stands for IPv4 alone where there is no IPv6.
pub(super) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => match TcpSocket::new_v6() {
            Ok(socket) => {
                SockRef::from(&socket).set_only_v6(false)?;
                socket
            }
            Err(_) if address.ip() == Ipv6Addr::UNSPECIFIED => {
                return bind((Ipv4Addr::UNSPECIFIED, address.port()).into());
            }
            Err(error) => return Err(error),
        },
    };
    // A restart needn't wait for the last run's connections to time out.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(PENDING_CONNECTIONS)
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
    let regular = Arc::new(ConnectionHandler::new(&app, Admission::Regular));
    let overflow = Arc::new(ConnectionHandler::new(&app, Admission::Overflow));
    let permits = Arc::new(Semaphore::new(max));
    let slots = OverflowSlots::new(OVERFLOW_CONNECTIONS);
    loop {
        let stream = next_connection(&listener).await;
        let closing = closing.subscribe();
        if let Ok(permit) = Arc::clone(&permits).try_acquire_owned() {
            let handler = Arc::clone(&regular);
            tokio::spawn(async move {
                handler.serve(stream, closing).await;
                drop(permit);
            });
            continue;
        }

        let handler = Arc::clone(&overflow);
        slots.serve(async move { handler.serve(stream, closing).await }).await;
    }
}

async fn next_connection(listener: &TcpListener) -> TcpStream {
    loop {
        // One error may be about a single connection, such as one that was reset.
        if let Ok((stream, _)) = listener.accept().await {
            return stream;
        }
        // Two in a row are about this process, which may have run out of files.
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(error) => warn!(%error, "can't accept a connection"),
        }
        sleep(ACCEPT_PAUSE).await;
    }
}

//! One connection, from its first byte to its close.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::watch;

use super::socket::Socket;
use crate::http::{Admission, App, Service};

/// Bounds a request's headers, and so what a connection costs outside the memory budget.
const READ_BUFFER: usize = 32 << 10;
const SURPLUS_IDLE_TIMEOUT: Duration = Duration::from_millis(500);

/// How connections of one kind are served.
pub(super) struct Door {
    protocol: http1::Builder,
    service: Service,
    deadline: Duration,
}

impl Door {
    pub fn regular(app: &Arc<App>) -> Self {
        Self::new(app, Admission::Regular, app.settings.idle_timeout)
    }

    pub fn surplus(app: &Arc<App>) -> Self {
        let mut door = Self::new(app, Admission::Surplus, SURPLUS_IDLE_TIMEOUT);
        door.protocol.keep_alive(false);
        door
    }

    fn new(app: &Arc<App>, admission: Admission, idle_timeout: Duration) -> Self {
        let mut protocol = http1::Builder::new();
        protocol
            .timer(TokioTimer::new())
            // This runs between requests too, so it is also the keep-alive timeout.
            .header_read_timeout(idle_timeout)
            .max_buf_size(READ_BUFFER)
            // hyper then holds a reply, and so its lease, until it is sent, and makes no copy.
            .writev(true);
        Self { protocol, service: Service::new(app, admission), deadline: app.settings.deadline }
    }

    pub async fn serve(&self, stream: TcpStream, mut closing: watch::Receiver<()>) {
        let mut socket = Socket::new(stream, self.deadline);
        let outcome = {
            let service = service_fn(|request| self.service.reply_to(request));
            let mut connection =
                pin!(self.protocol.serve_connection(TokioIo::new(&mut socket), service));
            tokio::select! {
                biased;
                outcome = connection.as_mut() => outcome,
                _ = closing.changed() => {
                    connection.as_mut().graceful_shutdown();
                    connection.await
                }
            }
        };
        match outcome {
            Err(error) if !error.is_parse() => tracing::debug!(%error, "connection ended"),
            // A reply was sent last, if only hyper's own to a request that isn't HTTP.
            _ => socket.linger().await,
        }
    }
}

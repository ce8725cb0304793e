//! One connection, from its first byte to its close.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tower::ServiceExt;

use super::socket::Socket;
use crate::http::{App, Overflow, router};

/// Bounds a request's headers, and so what a connection costs outside the memory budget.
const READ_BUFFER: usize = 32 << 10;
const OVERFLOW_IDLE_TIMEOUT: Duration = Duration::from_millis(500);

/// Whether a connection is within `--max-connections`. One that isn't has its queries refused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Admission {
    Regular,
    Overflow,
}

/// How connections of one kind are served.
pub(super) struct ConnectionHandler {
    protocol: http1::Builder,
    router: Router,
    admission: Admission,
    write_timeout: Duration,
}

impl ConnectionHandler {
    pub fn new(app: &Arc<App>, admission: Admission) -> Self {
        let is_regular = admission == Admission::Regular;
        let idle_timeout =
            if is_regular { app.settings.idle_timeout } else { OVERFLOW_IDLE_TIMEOUT };
        let mut protocol = http1::Builder::new();
        protocol
            .timer(TokioTimer::new())
            // This runs between requests too, so it is also the keep-alive timeout.
            .header_read_timeout(idle_timeout)
            .keep_alive(is_regular)
            .max_buf_size(READ_BUFFER)
            // hyper then holds a reply, and so its lease, until it is sent, and makes no copy.
            .writev(true);
        Self { protocol, router: router(app), admission, write_timeout: app.settings.deadline }
    }

    pub async fn serve(&self, stream: TcpStream, mut closing: watch::Receiver<()>) {
        let mut socket = Socket::new(stream, self.write_timeout);
        let outcome = {
            let service = service_fn(|mut request| {
                if self.admission == Admission::Overflow {
                    request.extensions_mut().insert(Overflow);
                }
                self.router.clone().oneshot(request)
            });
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

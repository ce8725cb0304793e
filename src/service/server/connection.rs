//! One connection, from its first byte to its close.

use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;

use super::receiver::Receiver;
use super::sender::Sender;
use super::{hang_up, head};
use crate::service::http::{App, Overflow, context_of, note_unread_reply, observe, router};

/// Bounds a request's headers, and so what a connection costs outside the memory budget.
const READ_BUFFER: usize = 32 << 10;
const DISCARDED_AT_ONCE: usize = 8 << 10;
/// A connection that is about to be closed, or is past the cap, may be silent for this long.
const SILENCE: Duration = Duration::from_millis(500);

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
    app: Arc<App>,
}

impl ConnectionHandler {
    pub fn new(app: &Arc<App>, admission: Admission) -> Self {
        let is_regular = admission == Admission::Regular;
        let idle_timeout = if is_regular { app.settings.idle_timeout } else { SILENCE };
        let mut protocol = http1::Builder::new();
        protocol
            .timer(TokioTimer::new())
            // This runs between requests too, so it is also the keep-alive timeout.
            .header_read_timeout(idle_timeout)
            .keep_alive(is_regular)
            // `hang_up` tells a half-close from a hang-up.
            .half_close(true)
            .max_buf_size(READ_BUFFER)
            // The buffer's size alone would let longer headers pass, if they came in one read.
            .max_header_size(READ_BUFFER)
            // hyper then holds a reply, and so its lease, until it is sent, and makes no copy.
            .writev(true);
        Self { protocol, router: router(app), admission, app: Arc::clone(app) }
    }

    pub async fn serve(&self, mut stream: TcpStream, closing: watch::Receiver<()>) {
        let _counted = self.app.metrics.count_connection();
        // The receiver is kept until the end, since the drain waits for them all.
        match self.converse(&mut stream, closing.clone()).await {
            Err(error) if !error.is_parse() => tracing::debug!(%error, "connection ended"),
            // The last thing sent was a reply. After a parse error, it was hyper's own.
            _ => {
                let _ = timeout(self.app.settings.deadline, discard_input(stream)).await;
            }
        }
    }

    async fn converse(
        &self,
        stream: &mut TcpStream,
        mut closing: watch::Receiver<()>,
    ) -> hyper::Result<()> {
        let (receiver, sender) = stream.split();
        let sender = &Sender::new(sender.as_ref(), self.app.settings.deadline);
        let last_answered = &Mutex::new(None);
        let service = service_fn(|mut request: Request<Incoming>| async move {
            if !head::is_valid(&request) {
                return Ok(head::refusal());
            }
            if self.admission == Admission::Overflow {
                request.extensions_mut().insert(Overflow);
            }
            let context = context_of(&request);
            let response = tokio::select! {
                biased;
                response = observe(&self.app, &self.router, request.map(Body::new), &context) => response,
                error = hang_up::wait_for(sender) => return Err(error),
            };
            *last_answered.lock().expect("only one task uses it") = Some(context);
            Ok(response)
        });
        let io = TokioIo::new(tokio::io::join(Receiver::new(receiver, &self.app), sender));
        let mut connection = pin!(self.protocol.serve_connection(io, service));
        let outcome = tokio::select! {
            biased;
            outcome = connection.as_mut() => outcome,
            _ = closing.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if sender.is_mid_reply()
            && let Some(context) = &*last_answered.lock().expect("only one task uses it")
        {
            note_unread_reply(&self.app, context);
        }
        outcome
    }
}

/// Closing with unread input sends a reset, which can destroy a 413 or a 503 before the client has
/// read it.
async fn discard_input(mut stream: TcpStream) {
    let mut discarded = vec![0; DISCARDED_AT_ONCE];
    while let Ok(Ok(1..)) = timeout(SILENCE, stream.read(&mut discarded)).await {
        // A fast sender would otherwise keep this thread from everyone else's requests.
        tokio::task::yield_now().await;
    }
}

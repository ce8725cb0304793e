//! The receiving side of a connection. It keeps hyper's buffer small while many are open.
//!
//! hyper doubles its buffer whenever a read fills it, and keeps it while the connection idles. That
//! memory is outside the budget. Reads that stay below the first size never make it grow.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf, Take};
use tokio::net::tcp::ReadHalf;

use crate::service::http::App;

/// The most connections that read at full speed. No more than these have a large buffer.
const FEW_CONNECTIONS: usize = 256;
const FIRST_BUFFER_OF_HYPER: u64 = 8 << 10;

pub(super) struct Receiver<'a> {
    stream: Take<ReadHalf<'a>>,
    app: &'a App,
}

impl<'a> Receiver<'a> {
    pub fn new(stream: ReadHalf<'a>, app: &'a App) -> Self {
        Self { stream: stream.take(0), app }
    }
}

impl AsyncRead for Receiver<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let are_few = self.app.metrics.open_connections() <= FEW_CONNECTIONS;
        self.stream.set_limit(if are_few { u64::MAX } else { FIRST_BUFFER_OF_HYPER - 1 });
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

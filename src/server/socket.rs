//! A TCP stream that gives up on a reader that has stalled, and closes without losing a reply.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

/// After this much silence, a client is taken to have stopped sending.
const LINGER_SILENCE: Duration = Duration::from_millis(500);

pub(super) struct Socket {
    stream: TcpStream,
    write_timeout: Duration,
    /// Runs from when a reply first has to wait for its reader until all of it is sent.
    reply_timer: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        // It fails only on a dead connection, which the first read reports.
        let _ = stream.set_nodelay(true);
        Self { stream, write_timeout, reply_timer: None }
    }

    /// Discards what the client is still sending. Closing with unread input sends a reset, which
    /// can destroy a 413 or a 503 before the client has read it.
    pub async fn linger(mut self) {
        let mut discarded = vec![0; 32 << 10];
        let discard = async {
            while let Ok(Ok(1..)) = timeout(LINGER_SILENCE, self.stream.read(&mut discarded)).await
            {
                // A fast sender would otherwise keep this thread from everyone else's requests.
                tokio::task::yield_now().await;
            }
        };
        let _ = timeout(self.write_timeout, discard).await;
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for Socket {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bufs: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, write_timeout, reply_timer } = &mut *self;
        if let Poll::Ready(written) = Pin::new(&mut *stream).poll_write_vectored(cx, bufs) {
            return Poll::Ready(written);
        }
        ready!(
            reply_timer.get_or_insert_with(|| Box::pin(sleep(*write_timeout))).as_mut().poll(cx)
        );
        // Frees the kernel's copy of the unread reply too.
        stream.set_zero_linger()?;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    /// hyper flushes once it has nothing left to write.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.reply_timer = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

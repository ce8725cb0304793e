//! The sending side of a connection. It gives up on a reader that has stalled.

use std::io::{self, IoSlice};
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::AsyncWrite;
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// What every reply begins with.
const REPLY_BEGINNING: &[u8] = b"HTTP/1.";
#[cfg(target_os = "linux")]
const MOST_UNSENT_BYTES: u32 = 32 << 10;
/// With less, one lost packet could end a connection.
#[cfg(target_os = "linux")]
const LEAST_KERNEL_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Sender<'a> {
    pub stream: &'a TcpStream,
    write_timeout: Duration,
    state: Mutex<SendState>,
}

#[derive(Default)]
struct SendState {
    /// Runs from when a reply first has to wait for its reader until all of it is sent.
    reply_timer: Option<Pin<Box<Sleep>>>,
    /// How much of `REPLY_BEGINNING` has gone ahead of the next reply.
    sent_ahead: usize,
    /// Whether a reply has begun, and hasn't been sent in full.
    is_mid_reply: bool,
}

impl<'a> Sender<'a> {
    pub fn new(stream: &'a TcpStream, write_timeout: Duration) -> Self {
        // These fail only on a dead connection, which the first read reports.
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        {
            // The kernel would take megabytes of an unread reply, out of the budget's sight, and
            // keep them long after the close.
            let _ = SockRef::from(stream).set_tcp_notsent_lowat(MOST_UNSENT_BYTES);
            let timeout = write_timeout.max(LEAST_KERNEL_TIMEOUT);
            let _ = SockRef::from(stream).set_tcp_user_timeout(Some(timeout));
        }
        Self { stream, write_timeout, state: Mutex::default() }
    }

    /// Sends one more byte of the next reply, if one is known and can go now. Returns whether it did.
    pub fn try_send_ahead(&self) -> io::Result<bool> {
        let mut state = self.state();
        let Some(&byte) = REPLY_BEGINNING.get(state.sent_ahead) else { return Ok(false) };
        if state.is_mid_reply {
            return Ok(false);
        }
        match self.stream.try_write(&[byte]) {
            Ok(written) => state.sent_ahead += written,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    pub fn is_mid_reply(&self) -> bool {
        self.state().is_mid_reply
    }

    fn state(&self) -> MutexGuard<'_, SendState> {
        self.state.lock().expect("only one task uses it")
    }
}

impl AsyncWrite for &Sender<'_> {
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bufs: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut state = self.state();
        state.is_mid_reply = true;
        if state.sent_ahead > 0 {
            return Poll::Ready(Ok(std::mem::take(&mut state.sent_ahead)));
        }
        while self.stream.poll_write_ready(cx)?.is_ready() {
            match self.stream.try_write_vectored(bufs) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => return Poll::Ready(written),
            }
        }
        let timer = state.reply_timer.get_or_insert_with(|| Box::pin(sleep(self.write_timeout)));
        ready!(timer.as_mut().poll(cx));
        // Frees the kernel's copy of the unread reply too.
        self.stream.set_zero_linger()?;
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
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut state = self.state();
        state.reply_timer = None;
        state.is_mid_reply = false;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(SockRef::from(self.stream).shutdown(Shutdown::Write))
    }
}

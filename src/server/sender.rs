//! The sending side of a connection. It gives up on a reader that has stalled, and tells a client
//! that has hung up from one that has only stopped sending.

use std::io::{self, IoSlice};
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncWrite, Interest};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// How often a request under way is checked for a hang-up. Most have their reply sooner.
const HANG_UP_POLL: Duration = Duration::from_millis(10);

/// What every reply begins with.
const FIRST_BYTE: &[u8] = b"H";

pub(super) struct Sender<'a> {
    stream: &'a TcpStream,
    write_timeout: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Runs from when a reply first has to wait for its reader until all of it is sent.
    reply_timer: Option<Pin<Box<Sleep>>>,
    first_byte_is_sent: bool,
}

impl<'a> Sender<'a> {
    pub fn new(stream: &'a TcpStream, write_timeout: Duration) -> Self {
        // These fail only on a dead connection, which the first read reports.
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        {
            // The kernel would take megabytes of an unread reply, out of the budget's sight, and
            // keep them long after the close.
            let _ = SockRef::from(stream).set_tcp_notsent_lowat(32 << 10);
            let timeout = write_timeout.max(Duration::from_secs(1));
            let _ = SockRef::from(stream).set_tcp_user_timeout(Some(timeout));
        }
        Self { stream, write_timeout, state: Mutex::default() }
    }

    /// Ends if the client hangs up before its reply.
    ///
    /// A hang-up and a half-close look the same until something is sent, which only the first
    /// answers with a reset. So the reply's first byte goes ahead.
    pub async fn hang_up(&self) -> io::Error {
        loop {
            sleep(HANG_UP_POLL).await;
            let ready = self.stream.ready(Interest::READABLE).await;
            if ready.is_ok_and(|ready| !ready.is_read_closed())
                || self.state().reply_timer.is_some()
            {
                continue;
            }
            match self.stream.try_write(FIRST_BYTE) {
                Ok(_) => break,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return error,
            }
        }
        self.state().first_byte_is_sent = true;
        let _ = self.stream.ready(Interest::ERROR).await;
        io::ErrorKind::ConnectionReset.into()
    }

    fn state(&self) -> MutexGuard<'_, State> {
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
        if std::mem::take(&mut state.first_byte_is_sent) {
            return Poll::Ready(Ok(FIRST_BYTE.len()));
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
        self.state().reply_timer = None;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(SockRef::from(self.stream).shutdown(Shutdown::Write))
    }
}

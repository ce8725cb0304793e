//! Tells a client that has hung up from one that has only stopped sending.
//!
//! The two look the same until something is sent, which only the first answers with a reset. So the
//! beginning of the reply goes ahead. It goes a byte at a time, because a TCP relay takes the first
//! bytes and only passes the reset on at a later write.

use std::io;
use std::time::Duration;

use tokio::io::Interest;
use tokio::time::{sleep, timeout};

use super::sender::Sender;

/// How often a request under way is checked. Most have their reply sooner.
const POLL: Duration = Duration::from_millis(10);

/// Ends if the client hangs up before its reply.
pub(super) async fn wait_for(sender: &Sender<'_>) -> io::Error {
    let stream = sender.stream;
    loop {
        sleep(POLL).await;
        match stream.ready(Interest::READABLE).await {
            Ok(ready) if !ready.is_read_closed() => {}
            _ => break,
        }
    }
    let mut pause = POLL;
    loop {
        match sender.try_send_ahead() {
            // Each pause is longer, so that the few bytes last for a slow relay too.
            Ok(true) => pause *= 2,
            Ok(false) => {}
            Err(error) => return error,
        }
        if timeout(pause, stream.ready(Interest::ERROR)).await.is_ok() {
            return io::ErrorKind::ConnectionReset.into();
        }
    }
}

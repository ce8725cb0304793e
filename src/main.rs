//! The `knight-distance` command.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// The allocator. After a burst of large requests, glibc's allocator keeps hundreds of freed
/// megabytes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Freed pages are kept for the next request, since fresh ones would double its time. mimalloc keeps
/// them for four times this long, but gives a range of 32 MiB or more back at once.
const PURGE_MILLIS: u16 = 400;

fn main() -> ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_MILLIS.into());
    // The allocator only gives pages back when it is called, which an idle service doesn't do.
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(PURGE_MILLIS.into()));
            mimalloc::collect(false);
        }
    });
    knight_distance::run()
}

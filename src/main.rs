//! The `knight-distance` command.

use std::thread;
use std::time::Duration;

/// After a burst of large requests, glibc's allocator keeps hundreds of freed megabytes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed memory is kept for 5 ms: long enough for a batch's next search to reuse it, and short
    // enough that what is resident follows --max-memory.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 5);
    // mimalloc looks at the clock only when it is called, which an idle service doesn't do.
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_secs(1));
            mimalloc::collect(true);
        }
    });
    knight_distance::run()
}

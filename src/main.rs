//! The `knight-distance` command.

/// After a burst of large requests, glibc's allocator keeps hundreds of freed megabytes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed memory goes straight back, so that what is resident follows --max-memory.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    knight_distance::run()
}

//! The standard `process_` metrics, which Linux provides.

use procfs::process::{LimitValue, Process};
use procfs::{ProcResult, WithCurrentSystemInfo};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

#[expect(clippy::cast_precision_loss, reason = "it takes millions of years to reach 2^52 ticks")]
pub(super) fn register(registry: &mut Registry) -> ProcResult<()> {
    let process = Process::myself()?;
    let stat = process.stat()?;
    let ticks = procfs::ticks_per_second();
    let cpu = ConstCounter::new((stat.utime + stat.stime) as f64 / ticks as f64);
    registry.register("cpu_seconds", "User and system time spent", cpu);
    let max_fds = match process.limits()?.max_open_files.soft_limit {
        LimitValue::Value(files) => files,
        LimitValue::Unlimited => u64::MAX,
    };
    let started = procfs::boot_time_secs()? + stat.starttime / ticks;
    for (name, help, value) in [
        ("resident_memory_bytes", "Resident memory", stat.rss_bytes().get()),
        ("virtual_memory_bytes", "Virtual memory", stat.vsize),
        ("open_fds", "Open files and sockets", process.fd_count()? as u64),
        ("max_fds", "The limit on open files", max_fds),
        ("threads", "Threads", stat.num_threads.cast_unsigned()),
        ("start_time_seconds", "Start, in seconds since 1970", started),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    Ok(())
}

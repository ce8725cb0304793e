//! Log lines about requests: each failure at its own level, and a success at debug.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, UNIX_EPOCH};

use tracing::{debug, error, info, warn};

use crate::api::{Code, Problem};

pub(super) fn reply(status: u16, problem: Option<&Problem>, duration: Duration) {
    let seconds = duration.as_secs_f64();
    let Some(Problem { code: kind, detail, .. }) = problem else {
        return debug!(status, seconds, "replied");
    };
    let code = kind.heading().code;
    match kind {
        Code::Internal => error!(status, code, detail, seconds, "failed"),
        Code::DeadlineExceeded => warn!(status, code, detail, seconds, "failed"),
        Code::Overloaded => {
            if let Some(requests) = count_shed() {
                warn!(status, code, detail, requests, "shedding");
            }
        }
        _ => info!(status, code, detail, seconds, "refused"),
    }
}

/// Counts a 503. Once a second at most, returns how many there were since it last did.
fn count_shed() -> Option<u64> {
    static UNREPORTED: AtomicU64 = AtomicU64::new(0);
    static REPORTED_AT: AtomicU64 = AtomicU64::new(0);
    UNREPORTED.fetch_add(1, Relaxed);
    let second = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    (REPORTED_AT.swap(second, Relaxed) != second).then(|| UNREPORTED.swap(0, Relaxed))
}

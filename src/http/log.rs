//! Log lines about requests: each failure at its own level, and a success at debug.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Instant, UNIX_EPOCH};

use tracing::{Level, debug, enabled, error, info, warn};

use crate::api::{Code, Problem};
use crate::context::Context;

/// Lines that weren't written: past a rate, or because the log's reader fell behind.
pub static DROPPED_LINES: AtomicU64 = AtomicU64::new(0);

static MISTAKES: Throttle = Throttle::per_second(100);
static SHEDDING: Throttle = Throttle::per_second(1);
static UNREPORTED_503S: AtomicU64 = AtomicU64::new(0);

pub(super) fn reply(context: &Context, status: u16, problem: Option<&Problem>, began: Instant) {
    let seconds = || began.elapsed().as_secs_f64();
    let Some(Problem { code: kind, detail, .. }) = problem else {
        if enabled!(Level::DEBUG) {
            context.span().in_scope(|| debug!(status, seconds = seconds(), "replied"));
        }
        return;
    };
    let is_admitted = match kind {
        Code::Internal | Code::DeadlineExceeded => true,
        Code::Overloaded => {
            UNREPORTED_503S.fetch_add(1, Relaxed);
            SHEDDING.admits()
        }
        _ if MISTAKES.admits() => true,
        _ => {
            DROPPED_LINES.fetch_add(enabled!(Level::INFO).into(), Relaxed);
            false
        }
    };
    if !is_admitted {
        return;
    }
    let (code, seconds) = (kind.heading().code, seconds());
    context.span().in_scope(|| match kind {
        Code::Internal => error!(status, code, detail, seconds, "failed"),
        Code::DeadlineExceeded => warn!(status, code, detail, seconds, "failed"),
        Code::Overloaded => {
            warn!(status, code, detail, requests = UNREPORTED_503S.swap(0, Relaxed), "shedding");
        }
        _ => info!(status, code, detail, seconds, "refused"),
    });
}

/// Admits so many events in each second of the clock.
struct Throttle {
    rate: u64,
    second: AtomicU64,
    events: AtomicU64,
}

impl Throttle {
    const fn per_second(rate: u64) -> Self {
        Self { rate, second: AtomicU64::new(0), events: AtomicU64::new(0) }
    }

    fn admits(&self) -> bool {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        if self.second.swap(now, Relaxed) != now {
            self.events.store(0, Relaxed);
        }
        self.events.fetch_add(1, Relaxed) < self.rate
    }
}

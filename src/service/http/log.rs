//! Log lines about requests: each failure at its own level, a slow success at info, and others at debug.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::UNIX_EPOCH;

use tracing::{Level, debug, enabled, error, info, warn};

use crate::api::{Code, Problem};
use crate::service::http::context::Context;
use crate::service::stopwatch::Times;

/// Lines that weren't written: past a rate, or because the log's reader fell behind.
pub static DROPPED_LINES: AtomicU64 = AtomicU64::new(0);

/// A success that takes longer than this is logged.
const SLOW_SECONDS: f64 = 1.0;

static MISTAKES: Throttle = Throttle::per_second(100);
static SHEDDING: Throttle = Throttle::per_second(1);
static UNREPORTED_503S: AtomicU64 = AtomicU64::new(0);

pub(super) fn reply(context: &Context, status: u16, problem: Option<&Problem>) {
    match problem {
        Some(problem) if is_logged(problem.code) => {
            context.span().in_scope(|| failure(context, status, problem));
        }
        None if seconds(context) > SLOW_SECONDS && admits_a_mistake() => {
            context.span().in_scope(|| slow_success(context, status));
        }
        None if enabled!(Level::DEBUG) => {
            let (seconds, steps) = (seconds(context), context.steps.load(Relaxed));
            context.span().in_scope(|| debug!(status, seconds, steps, "replied"));
        }
        _ => {}
    }
}

pub(super) fn unread_reply(context: &Context) {
    if admits_a_mistake() {
        context.span().in_scope(|| info!(seconds = seconds(context), "the reply was cut off"));
    }
}

pub(super) fn hang_up(context: &Context, status: u16) {
    if admits_a_mistake() {
        let body_bytes = context.body_bytes.load(Relaxed);
        let line = || info!(status, seconds = seconds(context), body_bytes, "the caller hung up");
        context.span().in_scope(line);
    }
}

fn is_logged(code: Code) -> bool {
    match code {
        Code::Internal | Code::DeadlineExceeded => true,
        Code::Overloaded => {
            UNREPORTED_503S.fetch_add(1, Relaxed);
            SHEDDING.admits()
        }
        _ => admits_a_mistake(),
    }
}

fn admits_a_mistake() -> bool {
    let is_admitted = MISTAKES.admits();
    if !is_admitted && enabled!(Level::INFO) {
        DROPPED_LINES.fetch_add(1, Relaxed);
    }
    is_admitted
}

fn failure(context: &Context, status: u16, problem: &Problem) {
    let code = problem.code.heading().code;
    let detail = &problem.detail;
    let seconds = seconds(context);
    let body_bytes = context.body_bytes.load(Relaxed);
    let [body_seconds, waiting_seconds, working_seconds] = seconds_by_phase(context);
    match problem.code {
        Code::Internal => error!(status, code, detail, seconds, body_bytes, "failed"),
        Code::DeadlineExceeded => warn!(
            status,
            code,
            detail,
            seconds,
            body_seconds,
            waiting_seconds,
            working_seconds,
            body_bytes,
            "failed"
        ),
        Code::Overloaded => {
            let requests = UNREPORTED_503S.swap(0, Relaxed);
            warn!(
                status,
                code,
                detail,
                requests,
                seconds,
                body_seconds,
                waiting_seconds,
                working_seconds,
                body_bytes,
                "shedding"
            );
        }
        _ => {
            // A mistake's detail quotes the body, which may be private.
            let detail = enabled!(Level::DEBUG).then_some(detail);
            let pointer = problem.public_pointer();
            info!(status, code, pointer, detail, seconds, body_bytes, "refused");
        }
    }
}

fn slow_success(context: &Context, status: u16) {
    let seconds = seconds(context);
    let body_bytes = context.body_bytes.load(Relaxed);
    let [body_seconds, waiting_seconds, working_seconds] = seconds_by_phase(context);
    info!(status, seconds, body_seconds, waiting_seconds, working_seconds, body_bytes, "slow");
}

fn seconds_by_phase(context: &Context) -> [f64; 3] {
    let Times { body, waiting, working } = context.stopwatch.times();
    [body, waiting, working].map(|time| time.as_secs_f64())
}

fn seconds(context: &Context) -> f64 {
    context.stopwatch.started.elapsed().as_secs_f64()
}

/// A rate limit, which admits `rate` events in each second of the clock.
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
        self.admits_in(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs())
    }

    fn admits_in(&self, second: u64) -> bool {
        if self.second.swap(second, Relaxed) != second {
            self.events.store(0, Relaxed);
        }
        self.events.fetch_add(1, Relaxed) < self.rate
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_throttle_admits_its_rate_in_each_second() {
        let throttle = super::Throttle::per_second(2);
        let admitted = [1, 1, 1, 2, 5, 5, 5].map(|second| throttle.admits_in(second));
        assert_eq!(admitted, [true, true, false, true, true, true, false]);
    }
}

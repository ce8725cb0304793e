//! Random callers. Each sends the same kind of request again and again, which is what starves others.

use fastrand::Rng;

use crate::pool::scheduler::{BACKLOG_EIGHTHS, HEAVY_EIGHTHS, LONG_STEPS, Ration, share_of};

pub const BUDGET: usize = 8_000;
const HEAVY: usize = BUDGET / 8 * HEAVY_EIGHTHS;
/// A run takes so many steps in each tick of the simulation's clock.
pub const STEPS_IN_A_TICK: usize = 500_000;
pub const LONG_TICKS: usize = LONG_STEPS / STEPS_IN_A_TICK;
pub const SHORT_TICKS: usize = Ration::SHORT.steps / STEPS_IN_A_TICK;
/// With so little, all the callers' short requests fit the cheap share together.
pub const SHORT_BYTES: usize = 20;
pub const MOST_CALLERS: usize = 12;

#[derive(Clone, Debug)]
pub struct Habit {
    pub body: usize,
    pub bytes_sent_in_a_tick: usize,
    /// Whether its body is small enough for a short request.
    pub may_be_short: bool,
    /// The memory that it needs in each tick of its work. With none, it is a cheap request.
    pub memory: Vec<usize>,
    pub reply: usize,
    pub ticks_to_read: usize,
    pub hangs_up_after: Option<usize>,
    pub pause: usize,
}

impl Habit {
    pub fn any(rng: &mut Rng) -> Self {
        let ticks = rng.choice([0, 1, SHORT_TICKS, 5, LONG_TICKS + 2, 3 * LONG_TICKS]).unwrap();
        let peak = if ticks <= SHORT_TICKS { SHORT_BYTES } else { part_of(rng, HEAVY) };
        // It may need its memory at once, bit by bit, or only for its reply.
        let curve: fn(usize, usize) -> usize = rng
            .choice([|_, ticks| ticks, |tick, _| tick, |tick, ticks| tick / ticks * ticks])
            .unwrap();
        let memory = (1..=ticks).map(|tick| peak * curve(tick, ticks) / ticks).collect();
        let body = if ticks == 0 { 1 } else { part_of(rng, share_of(BUDGET, BACKLOG_EIGHTHS)) };
        Self {
            body,
            bytes_sent_in_a_tick: body.div_ceil(rng.choice([1, 1, 4]).unwrap()),
            may_be_short: ticks <= SHORT_TICKS || rng.bool(),
            memory,
            reply: rng.usize(..=peak),
            ticks_to_read: rng.choice([0, 0, 3, 40]).unwrap(),
            hangs_up_after: (rng.u8(..8) == 0).then(|| rng.usize(1..60)),
            pause: rng.choice([0, 0, 10]).unwrap(),
        }
    }

    pub fn is_cheap(&self) -> bool {
        self.memory.is_empty()
    }

    pub fn is_short(&self) -> bool {
        self.memory.len() <= SHORT_TICKS
    }
}

fn part_of(rng: &mut Rng, share: usize) -> usize {
    let most = share / rng.choice([1, 2, 5, 20, 100]).unwrap();
    rng.usize(most / 2..=most)
}

//! The lanes, and how much one run of a job may use in each.

/// Each has its own workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Small requests are tried here first, so that cheap ones never queue behind heavy ones.
    Cheap,
    /// One worker. While a long job runs, it tries the heavy lane's waiting jobs that may be short.
    Spare,
    Heavy,
}

impl Lane {
    pub const ALL: [Self; 3] = [Self::Cheap, Self::Spare, Self::Heavy];
}

/// A run that would pass its ration is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ration {
    pub lane: Lane,
    pub steps: usize,
    pub bytes: usize,
}

const STEPS_IN_A_MILLISECOND: usize = 100_000;
const CHEAP_BYTES: usize = 1 << 20;

/// A job is *long* once it has taken so many steps.
pub const LONG_STEPS: usize = 100 * STEPS_IN_A_MILLISECOND;

impl Ration {
    /// Even cheap jobs add up when hundreds come at once. So a cheap lane that is behind gives each
    /// job this much at first, and the very cheapest hardly wait.
    pub const BRIEF: Self =
        Self { lane: Lane::Cheap, steps: STEPS_IN_A_MILLISECOND / 50, bytes: CHEAP_BYTES };
    pub const CHEAP: Self =
        Self { lane: Lane::Cheap, steps: STEPS_IN_A_MILLISECOND / 2, bytes: CHEAP_BYTES };
    pub const SHORT: Self =
        Self { lane: Lane::Spare, steps: 10 * STEPS_IN_A_MILLISECOND, bytes: usize::MAX };
    pub const WHOLE: Self = Self { lane: Lane::Heavy, steps: usize::MAX, bytes: usize::MAX };
}

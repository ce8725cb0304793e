//! What is known of the memory and the time that a job needs.

/// After this many stops a job waits for its lane's whole share, so it can't be stopped again.
pub(super) const MOST_STOPS: u32 = 4;
/// A job that was stopped asks for at least one part in so many of the share.
const SMALLEST_PART: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Need {
    /// It starts with no memory, and doesn't wait for any.
    Little,
    /// The same, but a brief try wasn't enough for it.
    Deferred,
    /// It hasn't run yet. It is expected to be like the job that ran last.
    Unknown,
    /// It was stopped for lack of memory.
    Known {
        stops: u32,
        /// It would be stopped again with less than this.
        least: usize,
        /// This leaves it room to grow past the point where it was stopped.
        wish: usize,
    },
}

impl Need {
    /// The need after a run that was refused `bytes` in all, from a share of `share` bytes.
    pub fn after_stop(self, bytes: usize, share: usize) -> Self {
        let stops = match self {
            Self::Little | Self::Deferred | Self::Unknown => 1,
            Self::Known { stops, .. } => stops + 1,
        };
        if stops >= MOST_STOPS {
            return Self::Known { stops, least: share, wish: share };
        }
        let wish = (bytes << stops).clamp(share / SMALLEST_PART, share);
        Self::Known { stops, least: bytes, wish }
    }
}

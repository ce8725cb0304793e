//! The memory budget, and its four shares.

use std::sync::Arc;

use super::resident::Resident;
use super::share::Share;
use crate::engine::meter::Stop;

const PARTS: usize = 16;
const SMALL_PARTS: usize = 1;
const CHEAP_PARTS: usize = 1;
const BACKLOG_PARTS: usize = 4;
const HEAVY_PARTS: usize = 10;

pub(super) struct Budget {
    bytes: usize,
    /// For small bodies, and for the requests that were read from them, while they wait.
    pub small: Arc<Share>,
    /// For the cheap lane's runs and replies. Requests that wait can't take it.
    pub cheap: Arc<Share>,
    /// For the bodies of heavy requests. In one share with the runs, they could leave no memory to
    /// be answered with.
    pub backlog: Arc<Share>,
    /// For the heavy lane's runs and replies.
    pub heavy: Arc<Share>,
    pub resident: Resident,
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        let [small, cheap, backlog, heavy] = [SMALL_PARTS, CHEAP_PARTS, BACKLOG_PARTS, HEAVY_PARTS]
            .map(|parts| Share::new(bytes / PARTS * parts));
        Self { bytes, small, cheap, backlog, heavy, resident: Resident::new(bytes) }
    }

    pub fn shares(&self) -> [&Share; 4] {
        [&self.small, &self.cheap, &self.backlog, &self.heavy]
    }

    /// Refuses what is more than the whole of a share, and names the budget that it would take.
    pub fn check_fits(&self, bytes: usize, share: &Share) -> Result<(), Stop> {
        if bytes <= share.size {
            return Ok(());
        }
        let parts = share.size / (self.bytes / PARTS);
        let least_limit = bytes.div_ceil(parts).saturating_mul(PARTS);
        Err(Stop::OutOfMemory { limit: self.bytes, least_limit })
    }
}

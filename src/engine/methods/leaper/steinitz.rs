//! The band that holds a shortest path on an open board, by the Steinitz lemma.
//!
//! The moves of any path can be put in an order that keeps within two leaps of the line between its
//! ends. Long leaps have a weak lower bound, so their searches would otherwise fill a wide area.

use crate::engine::board::Board;
use crate::engine::board::band::Band;
use crate::engine::methods::journey::Journey;
use crate::engine::piece::Leaper;

const MARGIN_IN_LEAPS: i64 = 2;

/// The band of a journey, or `None` if an obstacle or an edge might be in the way of that order.
pub fn band(board: &Board, leaper: &Leaper, journey: Journey) -> Option<Band> {
    // Each first move of a path begins a journey of its own, one leap further out.
    let leaps = MARGIN_IN_LEAPS + i64::from(journey.list_up_to.is_some());
    let margin = leaps * leaper.longest_leap;
    let corners = [(-margin, -margin), (margin, margin)];
    let mut outermost = journey.start.moved_by(&corners).chain(journey.target.moved_by(&corners));
    let is_clear = board.is_open() && outermost.all(|square| board.extent.contains(square));
    is_clear.then(|| Band::new(journey.start, journey.target, margin))
}

//! Which upload may grow, in a share that holds bodies.
//!
//! An upload holds only what has arrived, but it grows only while all of it would fit. So the one
//! that grew last can always finish, and uploads never wait for each other for ever.
//!
//! Room is kept for the oldest upload that waits: a younger one may only begin if all the younger
//! ones together leave it enough. Once it is let in it gets all of its room, so it waits once.

use std::collections::BTreeMap;

use super::patience::in_order;
use super::share::Share;
use super::{Id, Order};

pub struct Bodies {
    pub share: Share,
    /// The uploads that wait, each with its full length.
    pub waiting: BTreeMap<Id, usize>,
}

/// The oldest upload that waits, and the room that it leaves to younger ones that begin.
struct Kept {
    id: Id,
    left_over: usize,
}

impl Bodies {
    pub fn new(size: usize) -> Self {
        Self { share: Share::new(size), waiting: BTreeMap::new() }
    }

    /// Lets an upload hold `length` bytes, if it could go on to its `full` length.
    pub fn try_grow(&mut self, id: Id, length: usize, full: usize, oldest_in_time: Id) -> bool {
        let fits = self.fits(id, full, self.kept(oldest_in_time).as_ref());
        if fits {
            self.share.set(id, length);
        }
        fits
    }

    /// Lets in the waiting uploads that fit now.
    pub fn admit(&mut self, oldest_in_time: Id, orders: &mut Vec<Order>) {
        while !self.waiting.is_empty() {
            let kept = self.kept(oldest_in_time);
            let fits = |&(&id, &full): &(&Id, &usize)| self.fits(id, full, kept.as_ref());
            let Some((&id, &full)) = in_order(&self.waiting, oldest_in_time).find(fits) else {
                return;
            };
            self.waiting.remove(&id);
            self.share.set(id, full);
            orders.push(Order::Admit(id));
        }
    }

    fn kept(&self, oldest_in_time: Id) -> Option<Kept> {
        let (&id, &full) = self.waiting.range(oldest_in_time..).next()?;
        let taken = full + self.share.held_by_younger_than(id);
        Some(Kept { id, left_over: self.share.size.saturating_sub(taken) })
    }

    fn fits(&self, id: Id, full: usize, kept: Option<&Kept>) -> bool {
        let held = self.share.held_by(id);
        let leaves_enough = |kept: &Kept| held > 0 || id <= kept.id || full <= kept.left_over;
        full.saturating_sub(held) <= self.share.free() && kept.is_none_or(leaves_enough)
    }
}

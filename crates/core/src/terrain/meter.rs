//! Stops generation when its budget is spent.
//!
//! A step that pauses is simply run again later. What it had worked out is in the caches by then,
//! so it gets further each time.

use crate::Budget;

/// The budget ran out before a step could finish.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paused;

pub(super) type Step<T = ()> = Result<T, Paused>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Meter {
    pub budget: Budget,
    /// Whether this call has achieved anything. Until it has, it may not pause.
    advanced: bool,
    /// Facts that the current step may still cache before it counts as thrashing. From then on it
    /// runs to its end, so a small cache can lengthen a tick but never stall the world.
    patience: u32,
    full_patience: u32,
}

impl Meter {
    pub fn new(patience: u32) -> Self {
        Self { budget: Budget::UNLIMITED, advanced: false, patience, full_patience: patience }
    }

    pub fn start(&mut self, budget: Budget) {
        (self.budget, self.advanced) = (budget, false);
    }

    /// Asks before starting work whose result will be cached.
    #[inline]
    pub fn may_work(&self) -> Step {
        if self.budget.is_spent() && self.advanced && self.patience > 0 {
            Err(Paused)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn spend(&mut self, units: u32) {
        self.budget.spend(units);
    }

    /// Notes that a result went into a cache.
    #[inline]
    pub fn cached(&mut self) {
        self.advanced = true;
        self.patience = self.patience.saturating_sub(1);
    }

    /// Charges a step whose cursor has been moved on, and pauses if that was the last.
    #[inline]
    pub fn stepped(&mut self, units: u32) -> Step {
        self.budget.spend(units);
        (self.advanced, self.patience) = (true, self.full_patience);
        if self.budget.is_spent() { Err(Paused) } else { Ok(()) }
    }
}

//! Stops generation when its budget is spent.
//!
//! A step that pauses is simply run again later. What it had worked out is in the caches by then,
//! so it gets further each time.

use crate::Budget;

/// The budget ran out before a step could finish.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paused;

/// The result of work that may pause, to be run again later.
pub(super) type Resumable<T = ()> = Result<T, Paused>;

/// The most units that are drawn from the budget at once.
const DRAW_UNITS: u32 = 1 << 30;

/// A [`Budget`] in the form that is quick to charge, which also knows when a pause is safe.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct StepBudget {
    /// What remains of the units drawn. Hot loops touch only this and `progress`.
    left: i32,
    /// Bit 0 says that this call has achieved something; until then it may not pause. The rest
    /// counts the facts that the current step has cached.
    progress: u32,
    drawn: i32,
    budget: Budget,
    /// A step that caches more facts than this is evicting its own. It then runs to its end, so a
    /// small cache can lengthen a tick but never stall the world.
    patience: u32,
}

impl StepBudget {
    pub fn new(patience: u32) -> Self {
        Self { left: 0, progress: 0, drawn: 0, budget: Budget::UNLIMITED, patience }
    }

    pub fn start(&mut self, budget: Budget) {
        (self.budget, self.drawn, self.left) = (budget, 0, 0);
        self.progress &= !1;
        self.settle();
    }

    /// Charges the budget for the work so far, draws on it anew, and returns it.
    #[inline(never)]
    pub fn settle(&mut self) -> Budget {
        self.budget.spend(self.drawn.abs_diff(self.left));
        self.drawn = self.budget.units_left().min(DRAW_UNITS) as i32;
        self.left = self.drawn;
        self.budget
    }

    pub fn units_left(&self) -> u32 {
        self.left.max(0) as u32
    }

    #[inline]
    pub fn spend(&mut self, units: u32) {
        self.left = self.left.wrapping_sub(units as i32);
    }

    /// Pauses if the budget is spent and that cannot stall the job.
    #[inline]
    pub fn may_work(&mut self) -> Resumable {
        if self.left > 0 { Ok(()) } else { self.out_of_units() }
    }

    /// Gives up the rest of the budget, rather than begin a long step that it cannot pay for.
    pub fn afford(&mut self, units: u32) -> Resumable {
        if self.units_left() < units && self.progress & 1 != 0 {
            self.spend(self.units_left());
        }
        self.may_work()
    }

    #[cold]
    #[inline(never)]
    fn out_of_units(&mut self) -> Resumable {
        let may_pause = self.progress & 1 != 0 && self.progress / 2 < self.patience;
        if may_pause && self.settle().is_spent() { Err(Paused) } else { Ok(()) }
    }

    /// Notes that a result went into a cache.
    #[inline]
    pub fn cached(&mut self) {
        self.progress = self.progress.saturating_add(2) | 1;
    }

    /// Notes progress that no eviction can undo.
    #[inline]
    pub fn advanced(&mut self) {
        self.progress = 1;
    }

    /// Charges a step whose cursor has been moved on, and pauses if that was the last.
    #[inline]
    pub fn stepped(&mut self, units: u32) -> Resumable {
        self.spend(units);
        self.advanced();
        self.may_work()
    }
}

//! Work budgets. Units, not clocks, keep a run repeatable.

/// How much work a call may do before it stops.
///
/// A unit is about 100 cycles of a Game Boy Advance. A job takes steps while any unit is left, so
/// it always advances, and overshoots by less than one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    units: u32,
    spent_units: u32,
}

impl Budget {
    /// Keeps a tick within a quarter of a Game Boy Advance frame.
    pub const DEFAULT: Self = Self::new(500);
    /// Lets every job run to its end.
    pub const UNLIMITED: Self = Self::new(u32::MAX);

    /// A budget of so many units.
    pub const fn new(units: u32) -> Self {
        Self { units, spent_units: 0 }
    }

    /// Charges so many units for work that was done.
    #[inline]
    pub const fn spend(&mut self, units: u32) {
        self.spent_units = self.spent_units.saturating_add(units);
    }

    /// Whether the job has to stop.
    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.spent_units >= self.units && self.units != u32::MAX
    }

    /// The units charged so far.
    pub const fn spent_units(&self) -> u32 {
        self.spent_units
    }

    /// The units that remain.
    pub const fn units_left(&self) -> u32 {
        if self.units == u32::MAX { u32::MAX } else { self.units.saturating_sub(self.spent_units) }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How far a budgeted job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Progress<T = ()> {
    /// The job has finished.
    Done(T),
    /// The job stopped; call again to go on.
    Pending,
}

impl<T> Progress<T> {
    /// Whether the job has finished.
    pub const fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }
}

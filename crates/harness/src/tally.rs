//! What happened in a session.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

/// How often each kind of event has happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    /// The event of a power cut that strikes within a write, an erase or a sync.
    pub const POWER_CUTS: &'static str = "power cuts in a save";

    /// How often this has happened.
    pub fn get(&self, event: &str) -> u64 {
        self.0.get(event).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, event: &'static str, times: u64) {
        *self.0.entry(event).or_default() += times;
    }

    pub(crate) fn count(&mut self, event: &'static str) {
        self.add(event, 1);
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(event, times)| self.add(event, times));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(event, times)| writeln!(f, "{times:>12}  {event}"))
    }
}

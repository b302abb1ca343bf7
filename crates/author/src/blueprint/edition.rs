//! Which edition a folder is of.

use super::document::Section;
use crate::input::Problem;
use terrella::blueprint::{Setting, Settings};

/// The edition that a folder asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    First,
    Second,
}

impl Edition {
    pub fn of(settings: &Settings) -> Self {
        if settings.get(Setting::Edition) == 1 { Self::First } else { Self::Second }
    }

    /// Refuses, in the first edition, a section that came with the second.
    pub fn allows(self, section: &Section) -> bool {
        if self == Self::First {
            let cause = format!("[[{}]] needs `edition = 2` at the top of the file", section.name);
            section.refuse_whole(Problem::Refused(cause));
        }
        self == Self::Second
    }
}

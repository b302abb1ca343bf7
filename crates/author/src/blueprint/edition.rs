//! Which edition a folder is of.

use super::{cultures, document::Section, files::files_named, models, sheet, warnings::Warning};
use crate::files::Folder;
use crate::input::{Place, Problem};
use std::path::PathBuf;
use terrella::blueprint::{Setting, Settings, TableName};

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

/// The files of the tables that came with the second edition.
pub(super) fn later_tables(folder: Folder) -> impl Iterator<Item = PathBuf> {
    let tables = [TableName::Structures, TableName::Loot].iter().chain(TableName::RULES);
    let stems = tables.map(|table| table.name()).chain([models::COLOUR_STEM, cultures::STEM]);
    stems.flat_map(move |stem| files_named(folder, stem, &sheet::KINDS).unwrap_or_default())
}

/// Warns of the tables that the first edition does not read. Such a folder has always been free to keep
/// notes under their names, so they are no faults.
pub(super) fn unread_tables(folder: Folder) -> impl Iterator<Item = Warning> {
    let text = "it is not read; this table needs `edition = 2` at the top of blueprint.toml";
    later_tables(folder).map(|file| Warning { file, place: Place::File, text: text.to_owned() })
}

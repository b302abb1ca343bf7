//! A build, with its faults placed so that an editor can show each at its field.

use super::value::Section;
use crate::blueprint::{
    Review, document,
    review::{Detail, review_in},
    sheet::KINDS,
};
use crate::files::Folder;
use crate::input::Place;
use std::path::Path;

/// A fault or a warning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Fault {
    /// Its file, from the folder. It is empty for the folder as a whole.
    pub file: String,
    /// What is wrong, without the place.
    pub message: String,
    /// The whole line that the command prints.
    pub text: String,
    /// Whether the folder builds in spite of it.
    #[cfg_attr(feature = "js", serde(rename = "isWarning"))]
    pub is_warning: bool,
    /// Such as `water.level` or `pin.at`.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub key: Option<String>,
    /// The repeated section that it lies in.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub section: Option<Section>,
    /// Which of them.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub index: Option<usize>,
    /// The line of a text, from 1.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub line: Option<usize>,
    /// The table that the file holds.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub table: Option<String>,
    /// Its row, as a spreadsheet counts.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub row: Option<u32>,
    /// The name of its column.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub column: Option<String>,
}

/// What a folder builds to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Built {
    /// The blueprint, unless there are faults.
    #[cfg_attr(feature = "js", serde(with = "serde_bytes"), tsify(optional, type = "Uint8Array"))]
    pub bytes: Option<Vec<u8>>,
    /// File by file, from the top down.
    pub faults: Vec<Fault>,
    /// What will not come out as it reads.
    pub warnings: Vec<Fault>,
    /// Whether the bytes lack something, and serve only for a first look.
    pub is_draft: bool,
}

fn placed(folder: Folder, file: &Path, place: &Place, message: String, text: String) -> Fault {
    let mut fault = Fault { file: folder.name_of(file), message, text, ..Fault::default() };
    let name = fault.file.to_lowercase();
    fault.table =
        name.rsplit_once('.').filter(|(_, end)| KINDS.contains(end)).map(|it| it.0.into());
    match place.clone() {
        Place::File => {}
        Place::Row(row) => fault.row = row.try_into().ok(),
        Place::Cell { row, column } => {
            (fault.row, fault.column) = (row.try_into().ok(), Some(column))
        }
        Place::Text { line, key, .. } => (fault.line, fault.key) = (Some(line), key),
    }
    fault
}

/// Tells each fault in `blueprint.toml` which pin, image or line it is about.
fn find_sections<'a>(folder: Folder, faults: impl Iterator<Item = &'a mut Fault>) {
    let mut faults = faults
        .filter(|it| it.line.is_some() && it.file.eq_ignore_ascii_case("blueprint.toml"))
        .peekable();
    if faults.peek().is_none() {
        return;
    }
    document::glance(folder, |document| {
        let all = Section::all().flat_map(|section| {
            let found = document.sections(section.name(), section.keys()).into_iter().enumerate();
            found.map(move |(index, it)| (section, index, it.extent()))
        });
        let all = Vec::from_iter(all);
        for fault in faults {
            let line = document.line(fault.line.unwrap_or_default());
            let around = all.iter().find(|(.., it)| it.start <= line.end && line.start <= it.end);
            (fault.section, fault.index) =
                around.map(|&(section, index, _)| (section, index)).unzip();
        }
    });
}

/// Builds a folder. A `draft` is quick, since it lays out no rivers, towns or roads on painted land
/// and draws no lines.
pub fn build(folder: Folder, draft: bool) -> Built {
    let detail = if draft { Detail::Draft } else { Detail::Whole };
    let (Review { outcome, warnings }, is_draft) = review_in(folder, detail);
    let faults = outcome.as_ref().err().into_iter().flatten();
    let mut faults = Vec::from_iter(
        faults
            .map(|it| placed(folder, &it.file, &it.place, it.problem.to_string(), it.to_string())),
    );
    let mut warnings = Vec::from_iter(warnings.iter().map(|it| Fault {
        is_warning: true,
        ..placed(folder, &it.file, &it.place, it.text.clone(), it.to_string())
    }));
    find_sections(folder, faults.iter_mut().chain(&mut warnings));
    Built { is_draft: is_draft && outcome.is_ok(), bytes: outcome.ok(), faults, warnings }
}

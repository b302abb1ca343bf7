//! Blueprint folders: the TOML, tables and images that a designer edits.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use terrella_author::blueprint::{build, preset_folder};
//!
//! let files = preset_folder(terrella::blueprint::presets::PLANET);
//! let bytes = build(files.folder())?;
//! let blueprint = terrella::blueprint::Blueprint::parse(&bytes)?;
//! # Ok(()) }
//! ```

mod controls;
mod cultures;
mod document;
mod drawn;
// For the studio. Any release may change it.
#[doc(hidden)]
pub mod edit;
mod edition;
mod faults;
mod files;
mod fraction;
mod image;
mod models;
mod own_columns;
mod plan;
mod review;
mod rule_tables;
mod rules;
mod settings;
mod sheet;
mod structures;
mod syllables;
mod syntax;
mod tables;
mod template;
pub mod vox;
mod warnings;

pub use faults::MAX_FAULTS;
pub use review::{Review, review};
pub use warnings::Warning;

use crate::files::{Folder, Memory};
use crate::input::{InputError, Place};
use files::files_named;
use std::path::{Path, PathBuf};
use structures::Structures;
use tables::TABLES;
use terrella::blueprint::{
    Blueprint, BlueprintError, OwnColumnDef, Settings, Source, presets::Preset,
};

/// Reads and checks a folder, and returns the bytes for [`Blueprint::parse`] or the first fault.
/// [`review`] gives all faults, and warnings.
pub fn build(folder: Folder) -> Result<Vec<u8>, InputError> {
    review(folder).outcome.map_err(|mut faults| faults.swap_remove(0))
}

/// The warnings of a blueprint that was read from the built `file`. Only its folder still shows
/// how well a biome image's colours fit.
pub fn warnings(file: &Path, blueprint: Blueprint) -> Vec<Warning> {
    let found = with_source(blueprint, |source| warnings::all(&source)).into_iter();
    found.map(|(_, text)| Warning { file: file.to_owned(), place: Place::File, text }).collect()
}

/// The bytes of the same blueprint with other settings. What was laid out on painted land stays
/// as it is.
#[doc(hidden)]
pub fn with_settings(blueprint: Blueprint, settings: Settings) -> Result<Vec<u8>, BlueprintError> {
    with_source(blueprint, |source| review::encode(&Source { settings, ..source }))
}

/// Lends the contents of a blueprint to one piece of work.
fn with_source<T>(blueprint: Blueprint, work: impl FnOnce(Source) -> T) -> T {
    let cells = Vec::from_iter(blueprint.own_columns().map(|own| Vec::from_iter(own.texts())));
    let own_columns = blueprint.own_columns().zip(&cells).map(|(own, cells)| OwnColumnDef {
        table: own.table(),
        name: own.name(),
        cells,
    });
    Structures::of(blueprint.places()).with_def(|places| {
        work(Source {
            places,
            settings: blueprint.settings(),
            blocks: &Vec::from_iter(blueprint.blocks().iter()),
            styles: &Vec::from_iter(blueprint.styles()),
            biomes: &Vec::from_iter(blueprint.biomes().iter()),
            zones: &Vec::from_iter(blueprint.zones().iter()),
            resources: &Vec::from_iter(blueprint.resources().iter()),
            items: &Vec::from_iter(blueprint.items().iter()),
            recipes: &Vec::from_iter(blueprint.recipes().iter()),
            pins: &Vec::from_iter(blueprint.pins().iter()),
            images: &Vec::from_iter(blueprint.control_images().iter()),
            own_columns: &Vec::from_iter(own_columns),
            cultures: &Vec::from_iter(blueprint.cultures()),
            rules: rule_tables::RuleRows::of(blueprint.rules()).def(),
        })
    })
}

/// A preset's settings and tables, ready to edit.
pub fn preset_folder(preset: Preset) -> Memory {
    Memory(template::files(preset).into_iter().map(|(name, text)| (name, text.into())).collect())
}

/// The files that [`build`] would read, as far as they can be told even if one is at fault.
pub fn source_files(folder: Folder) -> Vec<PathBuf> {
    document::glance(folder, |document| {
        let models = structures::model_files(folder, controls::pinned_models(document));
        [own_files(folder), controls::image_files(document, folder), models].concat()
    })
}

/// The settings and the tables that are there, without the images and models that they name.
#[doc(hidden)]
pub fn own_files(folder: Folder) -> Vec<PathBuf> {
    let tables = TABLES.iter().map(|(table, _)| files_named(folder, table.name(), &sheet::KINDS));
    let found = tables.chain([files_named(folder, "blueprint", &["toml"])]);
    found.flat_map(Result::unwrap_or_default).chain(edition::later_tables(folder)).collect()
}

#[cfg(test)]
mod tests;

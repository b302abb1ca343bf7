//! Blueprint folders: the TOML, tables and images that a designer edits.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let bytes = terrella_host::blueprint::build("island".as_ref())?;
//! let blueprint = terrella::blueprint::Blueprint::parse(&bytes)?;
//! # Ok(()) }
//! ```

mod controls;
mod cultures;
mod document;
mod drawn;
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

use crate::input::{InputError, Place};
use document::Document;
use faults::Faults;
use files::{files_named, only_file, refusal};
use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};
use structures::Structures;
use tables::TABLES;
use terrella::blueprint::{Blueprint, BlueprintError, OwnColumnDef, Settings, Source, TableName};

/// Reads and checks a folder, and returns the bytes for [`Blueprint::parse`] or the first fault.
/// [`review`] gives all faults, and warnings.
pub fn build(folder: &Path) -> Result<Vec<u8>, InputError> {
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

/// Writes a preset's settings and tables into `folder`, ready to edit. It replaces no file.
pub fn create(
    folder: &Path,
    preset: terrella::blueprint::presets::Preset,
) -> Result<(), InputError> {
    fs::create_dir_all(folder).map_err(|error| InputError::new(folder, Place::File, error))?;
    if let Some(file) = own_files(folder).first() {
        return Err(refusal(file, "it exists already; choose a new folder"));
    }
    let mut written = Vec::new();
    for (name, text) in template::files(preset) {
        let path = folder.join(name);
        let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
        let outcome = parent.and_then(|()| File::create_new(&path)).and_then(|mut file| {
            written.push(path.clone());
            file.write_all(text.as_bytes())
        });
        if let Err(error) = outcome {
            // Half a blueprint would only be in the way of the next try.
            written.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(InputError::new(path, Place::File, error));
        }
    }
    Ok(())
}

/// The files that [`build`] would read, as far as they can be told even if one is at fault.
pub fn source_files(folder: &Path) -> Vec<PathBuf> {
    let (file, faults) = (only_file(folder, "blueprint", &["toml"]).ok(), Faults::default());
    let text = document::read(file.as_deref(), &faults);
    let document = Document::new(file, &text, &faults);
    let models = structures::model_files(folder, controls::pinned_models(&document));
    [own_files(folder), controls::image_files(&document, folder), models].concat()
}

fn own_files(folder: &Path) -> Vec<PathBuf> {
    let optional = [TableName::Structures.name(), TableName::Loot.name(), models::COLOUR_STEM];
    let named = TABLES.iter().map(|(table, _)| table).chain(TableName::RULES);
    let stems = named.map(|table| table.name()).chain(optional);
    let tables = stems.map(|stem| files_named(folder, stem, &sheet::KINDS));
    let found = tables.chain([files_named(folder, "blueprint", &["toml"])]);
    found.flat_map(Result::unwrap_or_default).chain(cultures::files(folder)).collect()
}

#[cfg(test)]
mod tests;

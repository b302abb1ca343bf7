//! Blueprint folders: the TOML, tables and images that a designer edits.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let bytes = terrella_host::blueprint::build("island".as_ref())?;
//! let blueprint = terrella::blueprint::Blueprint::parse(&bytes)?;
//! # Ok(()) }
//! ```

mod controls;
mod document;
mod fraction;
mod image;
mod settings;
mod tables;
mod template;

use crate::input::{InputError, Place, Problem};
use controls::Controls;
use document::Document;
use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};
use tables::{TABLES, Tables};
use terrella::blueprint::{Blueprint, BlueprintError, OwnColumnDef, Settings, Source, TableName};

const SETTINGS_FILE: &str = "blueprint.toml";

/// Reads and checks a folder, and returns the bytes for [`Blueprint::parse`].
pub fn build(folder: &Path) -> Result<Vec<u8>, InputError> {
    let file = only_file(folder, "blueprint", &["toml"])?;
    let text = document::read_text(&file)?;
    let document = Document::parse(&file, &text)?;
    let tables = Tables::open(folder)?;
    let settings = settings::read(&document, &tables.blocks)?;
    let (resources, biomes) = (tables.resources()?, tables.biomes()?);
    let controls = Controls::read(&document, folder, &biomes)?;
    let source = Source {
        settings,
        blocks: &tables.block_rows()?,
        biomes: &biomes,
        zones: &tables.zones()?,
        resources: &resources,
        items: &tables.item_rows()?,
        recipes: &tables.recipes()?,
        pins: &controls.pins(),
        images: &controls.images(),
        own_columns: &[],
    };
    encode(&source).map_err(|error| match error {
        BlueprintError::Setting { setting, fault } => settings::fault(&document, setting, fault),
        BlueprintError::Row { table: TableName::Pins, row, fault, .. } => {
            controls.pin_fault(row.into(), fault)
        }
        _ => tables.fault(error).unwrap_or_else(|| refusal(folder, error)),
    })
}

/// The bytes of the same blueprint with other settings.
pub fn with_settings(blueprint: Blueprint, settings: Settings) -> Result<Vec<u8>, BlueprintError> {
    let cells = Vec::from_iter(blueprint.own_columns().map(|own| Vec::from_iter(own.texts())));
    let own_columns = blueprint.own_columns().zip(&cells).map(|(own, cells)| OwnColumnDef {
        table: own.table(),
        name: own.name(),
        cells,
    });
    encode(&Source {
        settings,
        blocks: &Vec::from_iter(blueprint.blocks().iter()),
        biomes: &Vec::from_iter(blueprint.biomes().iter()),
        zones: &Vec::from_iter(blueprint.zones().iter()),
        resources: &Vec::from_iter(blueprint.resources().iter()),
        items: &Vec::from_iter(blueprint.items().iter()),
        recipes: &Vec::from_iter(blueprint.recipes().iter()),
        pins: &Vec::from_iter(blueprint.pins().iter()),
        images: &Vec::from_iter(blueprint.control_images().iter()),
        own_columns: &Vec::from_iter(own_columns),
    })
}

fn encode(source: &Source) -> Result<Vec<u8>, BlueprintError> {
    let mut bytes = vec![0; source.encoded_len()];
    source.encode(&mut bytes)?;
    Ok(bytes)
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
        let outcome = File::create_new(&path).and_then(|mut file| {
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
    let mut files = own_files(folder);
    if let Ok(file) = only_file(folder, "blueprint", &["toml"])
        && let Ok(text) = document::read_text(&file)
        && let Ok(document) = Document::parse(&file, &text)
    {
        files.extend(controls::image_files(&document, folder));
    }
    files
}

fn own_files(folder: &Path) -> Vec<PathBuf> {
    let tables = TABLES.iter().map(|(table, _)| files_named(folder, table.name(), &tables::KINDS));
    let found = tables.chain([files_named(folder, "blueprint", &["toml"])]);
    found.flat_map(Result::unwrap_or_default).collect()
}

/// The files with this stem and one of these extensions, in any letter case.
fn files_named(folder: &Path, stem: &str, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if extensions.iter().any(|end| name.eq_ignore_ascii_case(format!("{stem}.{end}"))) {
            found.push(folder.join(name));
        }
    }
    found.sort();
    Ok(found)
}

fn only_file(folder: &Path, stem: &str, extensions: &[&str]) -> Result<PathBuf, InputError> {
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
    let problem = match files_named(folder, stem, extensions).as_deref() {
        Ok([file]) => return Ok(file.clone()),
        Ok([one, other, ..]) => Problem::TwoSources(name(one), name(other)),
        Ok([]) => Problem::Missing(format!("the file {stem}.{}", extensions.join(" or ."))),
        Err(error) => Problem::Refused(format!("cannot read the blueprint's folder: {error}")),
    };
    Err(InputError::new(folder, Place::File, problem))
}

/// Everything that `bytes` holds, unless that is more than `max_mib`.
fn read_all(
    file: &Path,
    bytes: io::Result<impl Read>,
    max_mib: u64,
) -> Result<Vec<u8>, InputError> {
    let mut all = Vec::new();
    let problem =
        match bytes.and_then(|bytes| bytes.take((max_mib << 20) + 1).read_to_end(&mut all)) {
            Ok(count) if count as u64 <= max_mib << 20 => return Ok(all),
            Ok(_) => Problem::OverLimit { limit: max_mib, what: "MiB" },
            Err(error) => error.into(),
        };
    Err(InputError::new(file, Place::File, problem))
}

fn refusal(file: &Path, cause: impl ToString) -> InputError {
    InputError::new(file, Place::File, Problem::Refused(cause.to_string()))
}

#[cfg(test)]
mod tests;

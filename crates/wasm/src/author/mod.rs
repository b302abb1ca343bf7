//! Blueprint folders in memory: building them, and changing them. No function keeps any state.

mod files;
mod images;
mod tables;

use crate::{Result, source::preset};
use files::{Changes, Files, refusal};
use serde::Serialize;
use terrella_author::blueprint::{
    self,
    edit::{self, Built, Edit, Limits, Outline, SettingRow},
};
use terrella_author::files::plain_path;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

fn list<T: Tsify + Serialize>(items: Vec<T>) -> Result<Vec<Ts<T>>> {
    items.iter().map(|item| Ok(Ts::from_rust(item)?)).collect()
}

/// What `terrella blueprint new --preset` writes.
#[wasm_bindgen(js_name = presetFolder, unchecked_return_type = "Map<string, Uint8Array>")]
pub fn preset_folder(name: &str) -> Result<Changes> {
    let files = blueprint::preset_folder(preset(name)?).0.into_iter();
    Ok(Changes::of(files.map(|(path, bytes)| (path, Some(bytes))).collect()))
}

/// Builds a folder as `terrella blueprint build` does, and returns its faults rather than throwing.
///
/// A `draft` is quick: it lays out no rivers, towns or roads on painted land, and draws no lines.
/// If that left something out, `isDraft` says so.
#[wasm_bindgen(js_name = buildFolder)]
pub fn build_folder(files: &Files, draft: Option<bool>) -> Result<Ts<Built>> {
    Ok(edit::build(files.read()?.folder(), draft.unwrap_or(false)).into_ts()?)
}

/// The paths of the files that a build reads.
#[wasm_bindgen(js_name = sourceFiles)]
pub fn source_files(files: &Files) -> Result<Vec<String>> {
    let files = files.read()?;
    let read = blueprint::source_files(files.folder());
    let mut paths = Vec::from_iter(read.iter().filter_map(|path| plain_path(path)));
    paths.retain(|path| files.0.contains_key(path));
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// Every setting, with its meaning, its range and its value in this folder.
#[wasm_bindgen(js_name = readSettings)]
pub fn read_settings(files: &Files) -> Result<Vec<Ts<SettingRow>>> {
    list(edit::settings(files.read()?.folder()))
}

/// The text of `blueprint.toml`.
#[wasm_bindgen(js_name = settingsText)]
pub fn settings_text(files: &Files) -> Result<String> {
    edit::settings_text(files.read()?.folder()).map_err(refusal)
}

/// The preset that the folder began from, or else the nearest one.
#[wasm_bindgen(js_name = presetOf, unchecked_return_type = "PresetName")]
pub fn preset_of(files: &Files) -> Result<String> {
    Ok(edit::preset_of(files.read()?.folder()).name().into())
}

/// The settings that differ from a preset's, each as a `set` edit takes it.
#[wasm_bindgen(js_name = changedSettings, unchecked_return_type = "Record<string, Value | null>")]
pub fn changed_settings(files: &Files, name: &str) -> Result<JsValue> {
    let changed = edit::changed_settings(files.read()?.folder(), preset(name)?);
    Ok(changed.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Whether the preset with the changed settings would be another blueprint than the folder's.
#[wasm_bindgen(js_name = differsBeyondSettings)]
pub fn differs_beyond_settings(files: &Files, name: &str) -> Result<bool> {
    Ok(edit::differs_beyond_settings(files.read()?.folder(), preset(name)?))
}

/// Changes `blueprint.toml`, and keeps its comments and its layout. It makes all of the edits or
/// throws. Values are checked by the next build.
#[wasm_bindgen(js_name = editFolder)]
pub fn edit_folder(files: &Files, edits: Vec<Ts<Edit>>) -> Result<Changes> {
    let edits = edits.iter().map(|edit| Ok(edit.to_rust()?)).collect::<Result<Vec<_>>>()?;
    edit::edit(files.read()?.folder(), &edits).map(Changes::of).map_err(refusal)
}

/// The pins, lines and images of a folder, as far as they can be read. It reads no pixels.
#[wasm_bindgen(js_name = outlineFolder)]
pub fn outline_folder(files: &Files) -> Result<Ts<Outline>> {
    Ok(edit::outline(files.read()?.folder()).into_ts()?)
}

/// What the reader allows of pins, lines and images.
#[wasm_bindgen(js_name = folderLimits)]
pub fn folder_limits() -> Result<Ts<Limits>> {
    Ok(edit::limits().into_ts()?)
}

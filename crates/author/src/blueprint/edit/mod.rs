//! What an editor needs: a folder's parts as plain values, and changes that touch nothing else.
//!
//! All of it works on a folder with faults, as far as that can be read. No function writes: an edit
//! returns the files that it would change, and a refused one returns none.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use terrella_author::blueprint::{edit, preset_folder};
//!
//! let mut files = preset_folder(terrella::blueprint::presets::PLANET);
//! let flood = edit::Edit::Set { key: "water.level".into(), value: Some(50.into()) };
//! files.apply(edit::edit(files.folder(), &[flood])?);
//! assert!(edit::build(files.folder(), false).faults.is_empty());
//! # Ok(()) }
//! ```

mod outline;
mod report;
mod samples;
mod settings;
mod table;
mod toml;
mod value;

pub use outline::{ControlImage, Limits, Line, Outline, Pin, Swatch, Widths, limits, outline};
pub use report::{Built, Fault, build};
pub use samples::Samples;
pub use settings::{
    SettingKind, SettingRow, changed_settings, differs_beyond_settings, preset_of, settings,
};
pub use table::{
    ColumnKind, OwnKind, Table, TableColumn, TableEdit, TableRow, TableTitle, copied, edit_table,
    table, tables,
};
pub use toml::{Edit, edit, settings_text};
pub use value::{Section, Value};

#[cfg(test)]
mod tests;

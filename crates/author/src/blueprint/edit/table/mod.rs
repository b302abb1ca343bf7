//! Changes a table's file. The rows that an edit does not touch stay as they were typed.

mod open;
mod paste;
mod schema;
mod view;

pub use paste::copied;
pub use view::{ColumnKind, OwnKind, Table, TableColumn, TableRow, TableTitle, table, tables};

use super::{
    outline::{outline, swatches},
    samples::Samples,
    toml::{Edit, edit},
    value::{Section, Value},
};
use crate::blueprint::own_columns;
use crate::files::{Changes, Folder, Memory};
use crate::input::{InputError, Place, Problem, heading};
use open::OpenTable;
use std::{collections::BTreeSet, path::Path};
use terrella::blueprint::TableName;

/// One change. A `row` is a [`TableRow`]'s number, and a `column` an index of [`Table::columns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Deserialize, tsify::Tsify))]
#[cfg_attr(feature = "js", serde(tag = "op", rename_all = "camelCase"))]
#[expect(missing_docs, reason = "each case explains its fields")]
pub enum TableEdit {
    /// Sets a cell. Text that a spreadsheet would run as a formula is written so that it does not.
    Set { row: usize, column: usize, text: String },
    /// Pastes cells from a spreadsheet, from this one on. If they begin with headings, the columns
    /// go by their names.
    Paste { row: usize, column: usize, text: String },
    /// Adds an empty row, which gets this number.
    InsertRow { row: usize },
    /// Removes rows.
    RemoveRows { rows: Vec<usize> },
    /// Adds an own column after the others.
    AddColumn { name: String },
    /// Renames an own column, also in the list of those that the game gets.
    RenameColumn { column: usize, name: String },
    /// Removes an own column, also from that list.
    RemoveColumn { column: usize },
    /// Says what the game gets of an own column.
    HandOver { name: String, kind: OwnKind },
}

fn apply(
    open: &mut OpenTable,
    listed: &mut Vec<(String, OwnKind)>,
    edit: &TableEdit,
) -> Result<(), Problem> {
    let entry = |open: &OpenTable, listed: &[(String, OwnKind)], column| {
        listed.iter().position(|(name, _)| heading(name) == heading(open.heading(column)))
    };
    match *edit {
        TableEdit::Set { row, column, ref text } => open.set(open.row_index(row)?, column, text)?,
        TableEdit::Paste { row, column, ref text } => {
            open.paste(open.row_index(row)?, column, text)?
        }
        TableEdit::InsertRow { row } => open.insert_row(open.row_index(row)?),
        TableEdit::RemoveRows { ref rows } => {
            let indices = rows.iter().map(|&row| open.row_index(row));
            let (indices, mut all) = (indices.collect::<Result<BTreeSet<_>, _>>()?, 0..);
            open.grid.rows.retain(|_| all.next().is_some_and(|index| !indices.contains(&index)));
        }
        TableEdit::AddColumn { ref name } => _ = open.add_column(name)?,
        TableEdit::RenameColumn { column, ref name } => {
            let entry = entry(open, listed, column);
            open.rename_column(column, name)?;
            entry.into_iter().for_each(|at| listed[at].0 = name.trim().into());
        }
        TableEdit::RemoveColumn { column } => {
            entry(open, listed, column).into_iter().for_each(|at| drop(listed.remove(at)));
            open.remove_column(column)?;
        }
        TableEdit::HandOver { ref name, kind } => {
            let own = |&column: &usize| open.known(column).is_none() && open.schema.is_basic;
            let Some(column) = open.column_named(name).filter(own) else {
                // A heading may have become one of the table's own.
                let refusal =
                    Problem::Refused(format!("the game cannot get {name:?} as an own column"));
                return if kind == OwnKind::Nothing { Ok(()) } else { Err(refusal) };
            };
            match entry(open, listed, column) {
                Some(at) => listed[at].1 = kind,
                None => listed.push((open.heading(column).into(), kind)),
            }
        }
    }
    Ok(())
}

fn bytes_of(folder: Folder, file: &Path) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let read = folder.files.open(file).and_then(|mut it| it.read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| InputError::new(file, Place::File, error))
}

/// Puts a workbook aside under a name that the reader ignores. Its formulas, formats and other
/// sheets would not survive an edit by anything but a spreadsheet.
fn retire(folder: Folder, file: &Path) -> Result<Changes, InputError> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let names = (1..).map(|count| match count {
        1 => format!("{stem} (original).xlsx"),
        _ => format!("{stem} (original {count}).xlsx"),
    });
    let free = names.into_iter().find(|name| !folder.files.is_file(&folder.join(name)));
    let kept = (free.expect("there is no end of names"), Some(bytes_of(folder, file)?));
    Ok([(folder.name_of(file), None), kept].into())
}

/// Gives the biome images the new colours of their biomes, so that what is painted stays. Only
/// its colour ties the paint to a biome, so an edit that would leave one without its own is refused.
fn recolour(folder: Folder, table: &[u8]) -> Result<Changes, Problem> {
    let mut old = swatches(folder);
    old.retain(|biome| !biome.colour.is_empty());
    let now = swatches(Memory([("biomes.csv".to_owned(), table)].into()).folder());
    let changed = old.iter().map(|was| now.iter().find(|it| it.name == was.name).unwrap_or(was));
    let new = Vec::from_iter(changed.cloned());
    let is_shared = |colour: &str| new.iter().filter(|it| it.colour == colour).count() > 1;
    let unfit = (new.iter().zip(&old))
        .find(|(it, was)| it != was && (it.colour.is_empty() || is_shared(&it.colour)));

    let images = if new == old { Vec::new() } else { outline(folder).images };
    let mut changes = Changes::new();
    for image in images.into_iter().filter(|image| image.section == Section::BiomeImage) {
        // An image that cannot be read is a fault already, and stays one.
        let Ok(png) = bytes_of(folder, &folder.join(&image.file)) else { continue };
        let Ok(samples) = Samples::read(&png, image.section, &old) else { continue };
        if let Some((biome, _)) = unfit {
            let name = &biome.name;
            let why = format!("`{name}` needs a colour of its own, since biomes are painted");
            return Err(Problem::Refused(why));
        }
        changes.insert(image.file, Some(samples.write(image.section, &new)?));
    }
    Ok(changes)
}

/// Makes all of the edits or none, and leaves the values to the next build. A workbook becomes CSV,
/// even without an edit.
pub fn edit_table(folder: Folder, name: &str, edits: &[TableEdit]) -> Result<Changes, InputError> {
    let mut open = OpenTable::new(folder, name)?;
    let (name, mut file, grid) = (open.schema.name, open.file.clone(), open.grid.clone());
    let before = view::listed(folder, name);
    let mut listed = before.clone();
    for edit in edits {
        apply(&mut open, &mut listed, edit)
            .map_err(|it| InputError::new(&file, Place::File, it))?;
    }

    let lists = own_columns::SECTIONS.into_iter().zip([OwnKind::Text, OwnKind::Number]);
    let lists = Vec::from_iter(lists.filter_map(|(section, kind)| {
        let names = |all: &[(String, OwnKind)]| {
            Vec::from_iter(all.iter().filter(|it| it.1 == kind).map(|it| Value::Text(it.0.clone())))
        };
        let now = Some(names(&listed)).filter(|now| *now != names(&before))?;
        let value = (!now.is_empty()).then_some(Value::List(now));
        Some(Edit::Set { key: format!("{section}.{name}"), value })
    }));
    let mut changes = if lists.is_empty() { Changes::new() } else { edit(folder, &lists)? };

    if grid.is_workbook {
        changes.extend(retire(folder, &file)?);
        file.set_extension("csv");
    } else if grid.rows.iter().map(|it| &it.cells).eq(open.grid.rows.iter().map(|it| &it.cells))
        && !edits.iter().any(|edit| matches!(edit, TableEdit::AddColumn { .. }))
    {
        return Ok(changes);
    }
    let bytes = open.into_bytes()?;
    if name == TableName::Biomes.name() {
        let images = recolour(folder, &bytes);
        changes.extend(images.map_err(|it| InputError::new(&file, Place::File, it))?);
    }
    changes.insert(folder.name_of(&file), Some(bytes));
    Ok(changes)
}

//! A table as a grid shows it.

use super::{
    open::OpenTable,
    schema::{self, Content},
};
use crate::blueprint::{
    document,
    edit::outline::{distinct, outline},
    own_columns::{self, Listed},
    tables::{TABLES, names_in},
};
use crate::files::Folder;
use crate::input::{InputError, Value, heading, unguarded};

/// A table that a folder may have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct TableTitle {
    /// Its file's stem.
    pub name: &'static str,
    /// One line for the designer.
    pub meaning: &'static str,
}

/// Which editor suits a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
#[expect(missing_docs)]
pub enum ColumnKind {
    Text,
    Number,
    Colour,
}

/// What the game gets of a designer's own column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
#[cfg_attr(feature = "js", serde(rename_all = "camelCase"))]
#[expect(missing_docs)]
pub enum OwnKind {
    Nothing,
    Text,
    Number,
}

/// A column of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct TableColumn {
    /// As the file has it.
    pub heading: String,
    /// As faults name it.
    pub name: String,
    /// One line for the designer, unless it is their own.
    pub meaning: &'static str,
    /// What it holds.
    pub kind: ColumnKind,
    /// The words or names that fit, if they can be listed.
    pub choices: Vec<String>,
    /// Only a designer's own column has this, and only that can be renamed or removed.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub own: Option<OwnKind>,
}

/// A row below the header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct TableRow {
    /// As a spreadsheet counts.
    pub number: usize,
    /// One for each column.
    pub cells: Vec<String>,
    /// Its cell of the column of colours as `#6aa84f`, if that is a colour.
    #[cfg_attr(feature = "js", tsify(optional))]
    pub colour: Option<String>,
    /// Whether the reader skips it for its `#`.
    pub is_comment: bool,
}

/// The cells of a table, as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Table {
    /// Its file, from the folder. It may not be there yet.
    pub file: String,
    /// The first edit makes CSV of a workbook, and keeps the workbook under another name.
    pub is_workbook: bool,
    /// Whether the game can have own columns of this table.
    pub hands_over: bool,
    /// The number of the header's row.
    pub header: usize,
    /// Those of the file, then those that it could have.
    pub columns: Vec<TableColumn>,
    /// Empty ones too.
    pub rows: Vec<TableRow>,
}

/// The tables that the folder's edition reads, whether or not it has their files.
pub fn tables(folder: Folder) -> Vec<TableTitle> {
    let has_all = outline(folder).edition > 1;
    let read = schema::all().into_iter().filter(|it| it.is_basic || has_all);
    read.map(|it| TableTitle { name: it.name, meaning: it.meaning }).collect()
}

/// The own columns of a table that `blueprint.toml` lists for the game.
pub(super) fn listed(folder: Folder, table: &str) -> Vec<(String, OwnKind)> {
    let all =
        document::glance(folder, |it| own_columns::listed(it, &TABLES.map(|(table, _)| table)));
    let kind = |it: &Listed| if it.holds_numbers { OwnKind::Number } else { OwnKind::Text };
    all.iter().filter(|it| it.table.name() == table).map(|it| (it.name.clone(), kind(it))).collect()
}

/// Reads one of the [`tables`]. It fails only if the file cannot be taken apart into cells.
pub fn table(folder: Folder, name: &str) -> Result<Table, InputError> {
    let open = OpenTable::new(folder, name)?;
    let listed = listed(folder, open.schema.name);
    let column = |at| {
        let typed = open.heading(at).to_owned();
        let Some(known) = open.known(at) else {
            let entry = listed.iter().find(|(name, _)| heading(name) == heading(&typed));
            let (name, own) = entry.cloned().unwrap_or((typed.clone(), OwnKind::Nothing));
            let kind = if own == OwnKind::Number { ColumnKind::Number } else { ColumnKind::Text };
            return TableColumn {
                heading: typed,
                name,
                meaning: "",
                kind,
                choices: Vec::new(),
                own: Some(own),
            };
        };
        let (kind, choices) = match &known.content {
            Content::Text => (ColumnKind::Text, Vec::new()),
            Content::Number => (ColumnKind::Number, Vec::new()),
            Content::Colour => (ColumnKind::Colour, Vec::new()),
            Content::Words(words) => {
                (ColumnKind::Text, words.iter().map(|&it| it.into()).collect())
            }
            Content::RowOf(table) => (ColumnKind::Text, distinct(names_in(folder, *table))),
        };
        TableColumn {
            heading: typed,
            name: known.name.into(),
            meaning: known.meaning,
            kind,
            choices,
            own: None,
        }
    };
    let columns = Vec::from_iter((0..open.width()).map(column));
    let of_colours = columns.iter().position(|it| it.kind == ColumnKind::Colour);
    let rows = open.body().map(|index| {
        let row = &open.grid.rows[index];
        let colour = of_colours.and_then(|at| Value::new(row.cell(at)).colour().ok());
        TableRow {
            number: index + 1,
            cells: (0..columns.len()).map(|at| unguarded(row.cell(at)).to_owned()).collect(),
            colour: colour.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")),
            is_comment: row.is_comment(),
        }
    });
    Ok(Table {
        file: folder.name_of(&open.file),
        is_workbook: open.grid.is_workbook,
        hands_over: open.schema.is_basic,
        header: open.grid.header + 1,
        rows: rows.collect(),
        columns,
    })
}

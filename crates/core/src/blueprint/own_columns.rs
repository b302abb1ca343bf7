//! The columns that a designer adds to the tables for the game's own use.
//!
//! In their section, each column is its table's number as a byte and three parts that each follow
//! their length: its name, where each row's text ends, and the texts. Lengths and ends are `u32`.
//! Terrain never reads them, and reading is safe on any bytes, so a game that does not use them
//! links no check of them either.

use super::{
    Blueprint, BlueprintError, MAX_NAME_BYTES, OwnColumnFault, TableName,
    tagged::{Tag, take_counted},
    u32_at,
};

/// The most columns of a designer's own in a blueprint.
pub const MAX_OWN_COLUMNS: usize = 256;
/// The most bytes in a cell of a designer's own column.
pub const MAX_OWN_CELL_BYTES: usize = 4096;

/// A designer's own column, before it is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnColumnDef<'a> {
    /// The table that it belongs to.
    pub table: TableName,
    /// The name by which the game asks for it.
    pub name: &'a str,
    /// A text for each row of the table. A whole number is written in plain digits.
    pub cells: &'a [&'a str],
}

/// A designer's own column, such as the blocks' `sound` or the items' `price`, read in place.
///
/// ```
/// use terrella::blueprint::{Blueprint, TableName};
///
/// fn price_of_a_chest(blueprint: Blueprint) -> Option<i32> {
///     let prices = blueprint.own_column(TableName::Items, "price")?;
///     prices.number(blueprint.item_id("chest")?.index())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnColumn<'a> {
    table: TableName,
    name: &'a str,
    ends: &'a [[u8; 4]],
    texts: &'a [u8],
}

impl<'a> OwnColumn<'a> {
    /// The table that it belongs to.
    pub const fn table(&self) -> TableName {
        self.table
    }

    /// Its name, as `blueprint.toml` lists it.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The text in a row, which is empty for an empty cell. It is `None` past the last row.
    pub fn text(&self, row: usize) -> Option<&'a str> {
        let end_of = |row: usize| u32_at(self.ends.get(row)?, 0).map(|end| end as usize);
        let start = row.checked_sub(1).map_or(Some(0), end_of)?;
        core::str::from_utf8(self.texts.get(start..end_of(row)?)?).ok()
    }

    /// The whole number in a row. It is `None` if the cell is empty or holds anything else.
    pub fn number(&self, row: usize) -> Option<i32> {
        self.text(row)?.parse().ok()
    }

    /// The text of every row, in order.
    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let column = *self;
        (0..).map_while(move |row| column.text(row))
    }

    /// Takes a column off the front of the section.
    fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        Some(Self {
            table: *TableName::ALL.get(usize::from(*bytes.split_off_first()?))?,
            name: core::str::from_utf8(take_counted(bytes)?).ok()?,
            ends: take_counted(bytes)?.as_chunks().0,
            texts: take_counted(bytes)?,
        })
    }
}

impl<'a> Blueprint<'a> {
    /// A table's own column of exactly this name.
    pub fn own_column(&self, table: TableName, name: &str) -> Option<OwnColumn<'a>> {
        self.own_columns().find(|column| column.table == table && column.name == name)
    }

    /// The designer's own columns of all tables.
    pub fn own_columns(&self) -> impl Iterator<Item = OwnColumn<'a>> + Clone + use<'a> {
        let mut rest = self.tagged(Tag::OwnColumns);
        core::iter::from_fn(move || OwnColumn::take(&mut rest)).fuse()
    }
}

/// Refuses columns that a game could not read back as they were meant.
pub(super) fn check(
    columns: &[OwnColumnDef],
    rows_of: impl Fn(TableName) -> usize,
) -> Result<(), BlueprintError> {
    for (index, column) in columns.iter().enumerate() {
        let is_same =
            |other: &OwnColumnDef| (other.table, other.name) == (column.table, column.name);
        let fault = if index >= MAX_OWN_COLUMNS {
            OwnColumnFault::TooMany
        } else if !(1..=MAX_NAME_BYTES).contains(&column.name.len()) {
            OwnColumnFault::BadName
        } else if columns[..index].iter().any(is_same) {
            OwnColumnFault::Duplicate
        } else if column.cells.len() != rows_of(column.table) {
            OwnColumnFault::CellCount
        } else if column.cells.iter().any(|cell| cell.len() > MAX_OWN_CELL_BYTES) {
            OwnColumnFault::LongCell
        } else {
            continue;
        };
        return Err(BlueprintError::OwnColumn { index: index as u16, fault });
    }
    Ok(())
}

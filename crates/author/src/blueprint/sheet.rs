//! One table's file, read once and kept, since rows name rows of other tables, also in circles.

use super::{
    faults::Faults,
    files::{files_named, only_file, read_all},
};
use crate::files::Folder;
use crate::input::{InputError, KeptRow, Layout, Names, Place, Problem, Row, Value};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    path::PathBuf,
};
use terrella::blueprint::TableName;

pub(super) const KINDS: [&str; 2] = ["csv", "xlsx"];
pub(super) const MAX_MIB: u64 = 16;

pub(super) struct Sheet<'a> {
    pub file: PathBuf,
    pub columns: Vec<&'a str>,
    /// Each with the name in its first column, in the blueprint's order.
    rows: Vec<(String, KeptRow)>,
    /// Whether every row is there, with its name.
    is_whole: Cell<bool>,
    /// The index and column of each cell that could not be read, and has a stand-in.
    doubted: RefCell<BTreeSet<(usize, String)>>,
    faults: &'a Faults,
}

impl<'a> Sheet<'a> {
    pub fn open(
        folder: Folder,
        table: TableName,
        columns: Vec<&'a str>,
        optional: &[&'a str],
        faults: &'a Faults,
    ) -> Self {
        let file = faults.keep(only_file(folder, table.name(), &KINDS));
        let mut sheet = Self::of_file(
            file.map(|file| (folder, file)),
            table.max_rows(),
            columns,
            optional,
            faults,
        );
        if table == TableName::Blocks {
            // Air has to be block 0, wherever sorting the sheet has put it.
            sheet.rows.sort_by_key(|(name, _)| name != "air");
        }
        sheet
    }

    /// A table that has no rows if it has no file.
    pub fn open_if_there(
        folder: Folder,
        stem: &str,
        max_rows: usize,
        columns: Vec<&'a str>,
        optional: &[&'a str],
        faults: &'a Faults,
    ) -> Self {
        if files_named(folder, stem, &KINDS).is_ok_and(|files| files.is_empty()) {
            return Self::empty(faults);
        }
        let file = faults.keep(only_file(folder, stem, &KINDS));
        Self::of_file(file.map(|file| (folder, file)), max_rows, columns, optional, faults)
    }

    pub fn empty(faults: &'a Faults) -> Self {
        Self { is_whole: true.into(), ..Self::of_file(None, 0, Vec::new(), &[], faults) }
    }

    fn of_file(
        file: Option<(Folder, PathBuf)>,
        max_rows: usize,
        mut columns: Vec<&'a str>,
        optional: &[&'a str],
        faults: &'a Faults,
    ) -> Self {
        columns.extend(optional);
        let layout =
            Layout { columns: &columns, optional: optional.len(), max_rows: max_rows as u64 };
        let (mut rows, mut is_whole) = (Vec::new(), true);
        let mut visit = |row: Result<Row, InputError>| {
            let named = row.and_then(|row| Ok((row.get(columns[0], Value::name)?, row.keep())));
            let named = faults.keep(named);
            is_whole &= named.is_some();
            rows.extend(named);
            Ok(())
        };
        let outcome = file.as_ref().and_then(|(folder, file)| {
            let bytes = faults.keep(read_all(file, folder.files.open(file), MAX_MIB))?;
            faults.keep(layout.read_past_faults(file, &bytes[..], &mut visit))
        });
        let (file, is_whole) = (
            file.map(|(_, file)| file).unwrap_or_default(),
            (is_whole && outcome.is_some()).into(),
        );
        Self { file, columns, rows, is_whole, doubted: RefCell::default(), faults }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole.get()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it was read without a fault.
    pub fn is_sound(&self) -> bool {
        self.is_whole() && self.doubted.borrow().is_empty()
    }

    /// Whether the row has a stand-in in any column for which `matters` holds.
    pub fn doubts(&self, index: usize, matters: impl Fn(&str) -> bool) -> bool {
        self.doubted
            .borrow()
            .range((index, String::new())..(index + 1, String::new()))
            .any(|(_, column)| matters(column))
    }

    /// The number of a row, as a spreadsheet shows it.
    pub fn number(&self, index: usize) -> u64 {
        self.rows[index].1.row(&self.file, &self.columns).number()
    }

    pub fn place(&self, index: usize, column: Option<&str>) -> Place {
        let row = self.number(index);
        column.map_or(Place::Row(row), |column| Place::Cell { row, column: column.to_owned() })
    }

    /// The names of its rows, which have to differ.
    pub fn index(&self, kind: &'static str) -> Index {
        let mut names = Names::empty(kind);
        for (index, (name, _)) in self.rows.iter().enumerate() {
            if let Err(problem) = names.add(name) {
                self.doubted.borrow_mut().insert((index, "name".to_owned()));
                self.faults.add(InputError::new(
                    &self.file,
                    self.place(index, Some("name")),
                    problem,
                ));
            }
        }
        Index { names, is_whole: self.is_whole() }
    }

    pub fn read<'s, T>(&'s self, mut parse: impl FnMut(&Cells<'s>) -> T) -> Vec<T> {
        let rows = self.rows.iter().enumerate().take_while(|_| !self.faults.is_full());
        let parsed = Vec::from_iter(rows.map(|(index, (name, row))| {
            parse(&Cells { name, sheet: self, index, row: row.row(&self.file, &self.columns) })
        }));
        self.is_whole.set(self.is_whole() && parsed.len() == self.rows.len());
        parsed
    }
}

/// The names of a table's rows, for other tables to point at.
pub(super) struct Index {
    names: Names,
    is_whole: bool,
}

impl Index {
    pub fn of(kind: &'static str, names: &[String]) -> Self {
        Self { names: Names::new(kind, names), is_whole: true }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The row of a name. It is `None` if the name may be that of a row which could not be read.
    pub fn find(&self, name: Value) -> Result<Option<usize>, Problem> {
        if !self.is_whole && !name.is_empty() && !self.names.contains(name.text()) {
            return Ok(None);
        }
        self.names.find(name.text()).map(Some)
    }
}

/// The cells of a row. One that cannot be read is listed among the faults, and gives `None`.
pub(super) struct Cells<'s> {
    pub name: &'s str,
    sheet: &'s Sheet<'s>,
    index: usize,
    row: Row<'s>,
}

impl<'s> Cells<'s> {
    pub fn get<T>(
        &self,
        column: &str,
        parse: impl FnOnce(Value<'s>) -> Result<T, Problem>,
    ) -> Option<T> {
        self.settle(column, |value| parse(value).map(Some))
    }

    /// Like [`get`](Self::get), for a cell that may be empty.
    pub fn optional<T>(
        &self,
        column: &str,
        parse: impl FnOnce(Value<'s>) -> Result<T, Problem>,
    ) -> Option<T> {
        if self.is_empty(column) { None } else { self.get(column, parse) }
    }

    pub fn is_empty(&self, column: &str) -> bool {
        self.row.get(column, |value| Ok(value.is_empty())).unwrap_or(false)
    }

    /// The row of another table that a cell names.
    pub fn pointer(&self, column: &str, into: &Index) -> Option<usize> {
        self.settle(column, |name| into.find(name))
    }

    /// Like [`pointer`](Self::pointer), for a cell that may be empty.
    pub fn optional_pointer(&self, column: &str, into: &Index) -> Option<usize> {
        if self.is_empty(column) { None } else { self.pointer(column, into) }
    }

    /// Whether a cell that was asked for so far could not be read.
    pub fn has_doubts(&self) -> bool {
        self.sheet.doubts(self.index, |_| true)
    }

    /// Like [`get`](Self::get), where `parse` may give nothing for a fault that it has listed itself.
    pub fn settle<T>(
        &self,
        column: &str,
        parse: impl FnOnce(Value<'s>) -> Result<Option<T>, Problem>,
    ) -> Option<T> {
        let value = self.sheet.faults.keep(self.row.get(column, parse)).flatten();
        if value.is_none() {
            self.sheet.doubted.borrow_mut().insert((self.index, column.to_owned()));
        }
        value
    }
}

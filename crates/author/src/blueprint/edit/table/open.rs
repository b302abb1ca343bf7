//! A table that is open for editing.

use super::schema::{self, Known, Schema};
use crate::blueprint::{
    files::{files_named, only_file, read_all},
    sheet::{KINDS, MAX_MIB},
};
use crate::files::Folder;
use crate::input::{
    Grid, GridRow, InputError, Layout, Names, Place, Problem, Value, check_size, guarded, heading,
    unguarded,
};
use std::{ops::Range, path::PathBuf};

pub(super) struct OpenTable {
    pub schema: Schema,
    /// It may not be there yet.
    pub file: PathBuf,
    pub grid: Grid,
    /// The columns that the file lacks. They are in the grid, and are written once they are used.
    absent: Vec<&'static str>,
}

impl OpenTable {
    pub fn new(folder: Folder, name: &str) -> Result<Self, InputError> {
        let mut schemas = schema::all();
        let index = Names::new("table", schemas.iter().map(|it| it.name)).find(name);
        let schema =
            schemas.swap_remove(index.map_err(|it| InputError::new(folder.path, Place::File, it))?);
        let columns = Vec::from_iter(schema.columns.iter().map(|column| column.name));
        let (file, grid) = if files_named(folder, schema.name, &KINDS).is_ok_and(|it| it.is_empty())
        {
            (folder.join(format!("{}.csv", schema.name)), Grid::new(&columns))
        } else {
            let file = only_file(folder, schema.name, &KINDS)?;
            let bytes = read_all(&file, folder.files.open(&file), MAX_MIB)?;
            let layout = Layout {
                columns: &columns,
                optional: schema.optional,
                max_rows: schema.max_rows as u64,
            };
            let grid = Grid::read(&layout, &file, &bytes)?;
            (file, grid)
        };
        let mut this = Self { schema, file, grid, absent: Vec::new() };
        for name in columns {
            if this.column_named(name).is_none() {
                this.push_column(name);
                this.absent.push(name);
            }
        }
        Ok(this)
    }

    pub fn headings(&self) -> &[String] {
        &self.grid.rows[self.grid.header].cells
    }

    /// The indices of the rows below the header.
    pub fn body(&self) -> Range<usize> {
        self.grid.header + 1..self.grid.rows.len()
    }

    /// With the cells that have slipped past the header.
    pub fn width(&self) -> usize {
        let rows = self.grid.rows[self.body()].iter().filter(|row| !row.is_comment());
        rows.map(|row| row.cells.len()).fold(self.headings().len(), usize::max)
    }

    pub fn entries(&self) -> impl Iterator<Item = &GridRow> {
        let is_filled = |row: &GridRow| row.cells.iter().any(|cell| !cell.trim().is_empty());
        self.grid.rows[self.body()].iter().filter(move |row| !row.is_comment() && is_filled(row))
    }

    pub fn column_named(&self, name: &str) -> Option<usize> {
        let wanted = heading(name);
        self.headings().iter().position(|it| heading(unguarded(it)) == wanted)
    }

    pub fn heading(&self, column: usize) -> &str {
        unguarded(self.grid.rows[self.grid.header].cell(column).trim())
    }

    /// What the reader takes a column for. Of two with one name, the second counts as an own one.
    pub fn known(&self, column: usize) -> Option<&Known> {
        let own = heading(self.heading(column));
        let known = self.schema.columns.iter().find(|it| it.name == own)?;
        (self.column_named(known.name) == Some(column)).then_some(known)
    }

    /// The header and the rows below it. Titles and comments have no columns.
    fn rows_in_columns(&mut self) -> impl Iterator<Item = &mut Vec<String>> {
        let rows = self.grid.rows[self.grid.header..].iter_mut().enumerate();
        rows.filter(|(at, row)| *at == 0 || !row.is_comment()).map(|(_, row)| &mut row.cells)
    }

    /// Cells that have slipped past the header stay past it.
    fn push_column(&mut self, name: &str) {
        let at = self.headings().len();
        self.rows_in_columns()
            .filter(|it| it.len() >= at)
            .for_each(|it| it.insert(at, String::new()));
        self.grid.rows[self.grid.header].cells[at] = guarded(name).into_owned();
    }

    fn drop_column(&mut self, at: usize) {
        self.rows_in_columns().filter(|it| it.len() > at).for_each(|it| drop(it.remove(at)));
    }

    fn is_unused(&self, column: usize) -> bool {
        self.absent.contains(&self.heading(column))
            && self.entries().all(|row| row.cell(column).is_empty())
    }

    /// A name that a new column may have, and the unused column that has it now.
    fn free_name(&self, typed: &str) -> Result<(String, Option<usize>), Problem> {
        let name = Value::new(typed).name()?;
        match self.column_named(&name) {
            Some(column) if !self.is_unused(column) => {
                Err(Problem::Duplicate { kind: "column", name })
            }
            unused => Ok((name, unused)),
        }
    }

    /// Returns its index.
    pub fn add_column(&mut self, name: &str) -> Result<usize, Problem> {
        let (name, unused) = self.free_name(name)?;
        self.absent.retain(|it| *it != heading(&name));
        if unused.is_none() {
            check_size(self.grid.rows.len(), self.width() + 1)?;
            self.push_column(&name);
        }
        Ok(unused.unwrap_or(self.headings().len() - 1))
    }

    pub fn expect_own(&self, column: usize) -> Result<(), Problem> {
        match self.known(column) {
            _ if column >= self.width() => Err(Problem::Missing("that column".into())),
            Some(known) => {
                Err(Problem::Refused(format!("the column `{}` belongs to the table", known.name)))
            }
            None => Ok(()),
        }
    }

    pub fn rename_column(&mut self, column: usize, name: &str) -> Result<(), Problem> {
        self.expect_own(column)?;
        let is_respelled = self.column_named(name) == Some(column);
        let (name, unused) =
            if is_respelled { (Value::new(name).name()?, None) } else { self.free_name(name)? };
        self.absent.retain(|it| *it != heading(&name));
        let headings = &mut self.grid.rows[self.grid.header].cells;
        headings.resize(headings.len().max(column + 1), String::new());
        headings[column] = guarded(&name).into_owned();
        unused.into_iter().for_each(|unused| self.drop_column(unused));
        Ok(())
    }

    pub fn remove_column(&mut self, column: usize) -> Result<(), Problem> {
        self.expect_own(column).map(|()| self.drop_column(column))
    }

    /// The index of a row below the header, from its number.
    pub fn row_index(&self, number: usize) -> Result<usize, Problem> {
        check_size(number, self.headings().len())?;
        let is_below = number > self.grid.header + 1;
        is_below
            .then(|| number - 1)
            .ok_or_else(|| Problem::Refused("that row is not below the header".into()))
    }

    fn empty_row(&self) -> GridRow {
        GridRow::new(vec![String::new(); self.headings().len()])
    }

    pub fn insert_row(&mut self, index: usize) {
        self.grid.rows.insert(index.min(self.grid.rows.len()), self.empty_row());
    }

    /// Adds rows up to this one, if there are fewer.
    pub fn set(&mut self, index: usize, column: usize, text: &str) -> Result<(), Problem> {
        let width = self.headings().len();
        if self.grid.rows.len() <= index {
            self.grid.rows.resize(index + 1, self.empty_row());
        }
        let row = &mut self.grid.rows[index];
        if unguarded(row.cell(column)) == text {
            return Ok(());
        }
        if column >= width.max(row.cells.len()) {
            return Err(Problem::Refused("that column has no heading; name it first".into()));
        }
        row.cells.resize(width.max(row.cells.len()), String::new());
        row.cells[column] = guarded(text).into_owned();
        while row.cells.len() > width && row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(())
    }

    /// Fails if the reader could not take the file apart again.
    pub fn into_bytes(mut self) -> Result<Vec<u8>, InputError> {
        for column in (0..self.headings().len()).rev() {
            if self.is_unused(column) {
                self.drop_column(column);
            }
        }
        let bytes = read_all(&self.file, Ok(&self.grid.write()[..]), MAX_MIB)?;
        let columns = Vec::from_iter(self.schema.columns.iter().map(|column| column.name));
        Grid::read(&Layout { columns: &columns, optional: 0, max_rows: 0 }, &self.file, &bytes)?;
        Ok(bytes)
    }
}

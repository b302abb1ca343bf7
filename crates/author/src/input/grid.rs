//! All cells of a table's file, titles and notes included, to be changed and written back.

use super::{
    InputError, Layout, Place, Problem,
    delimited::{Delimited, decoded},
    record::{Fault, Flaw, Record, Records},
    style::Style,
    workbook::{self, Workbook},
};
use std::{io::Read, path::Path};

/// All are well above what the longest table may hold.
const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 2_000_000;
/// What a cell without a value becomes in CSV, so that it stays a fault.
const NO_VALUE: &str = "#VALUE!";

/// A row of a file.
#[derive(Clone, Default)]
pub(crate) struct GridRow {
    pub cells: Vec<String>,
    /// Its cells and its text when it was read. It is written as that text while they are the same.
    saved: Option<(Vec<String>, String)>,
}

impl GridRow {
    pub fn new(cells: Vec<String>) -> Self {
        Self { cells, saved: None }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_comment(&self) -> bool {
        super::record::is_comment(self.cell(0))
    }
}

#[derive(Clone)]
pub(crate) struct Grid {
    /// The first is row 1.
    pub rows: Vec<GridRow>,
    /// The index of the row that names the columns.
    pub header: usize,
    pub is_workbook: bool,
    separator: u8,
    style: Style,
}

/// Refuses a grid that no editor could show.
pub(crate) fn check_size(rows: usize, width: usize) -> Result<(), Problem> {
    if rows > MAX_ROWS {
        Err(Problem::OverLimit { limit: MAX_ROWS as u64, what: "rows" })
    } else if width > MAX_COLUMNS {
        Err(Problem::OverLimit { limit: MAX_COLUMNS as u64, what: "columns" })
    } else if rows.saturating_mul(width) > MAX_CELLS {
        Err(Problem::OverLimit { limit: MAX_CELLS as u64, what: "cells" })
    } else {
        Ok(())
    }
}

/// `make` gets each row that is not empty, and the rows between are left empty.
fn all_rows<R: Records>(
    mut records: R,
    mut make: impl FnMut(&Record, &R) -> GridRow,
) -> Result<Vec<GridRow>, Fault> {
    let (mut rows, mut record, mut width) = (Vec::new(), Record::default(), 0);
    while records.next(&mut record)? {
        let number = usize::try_from(record.row).unwrap_or(usize::MAX).max(rows.len() + 1);
        width = record.width().max(width);
        check_size(number, width).map_err(|problem| Fault(Place::Row(record.row), problem))?;
        rows.resize(number - 1, GridRow::default());
        rows.push(make(&record, &records));
    }
    Ok(rows)
}

fn text_rows(text: &str, separator: u8) -> Result<Vec<GridRow>, Fault> {
    let text = format!("{text}\n");
    let mut start = 0;
    all_rows(Delimited::new(text.as_bytes(), separator), |record, rest| {
        let end = text.len() - rest.unread();
        let typed = text[std::mem::replace(&mut start, end)..end].trim_matches(['\r', '\n']);
        let cells = Vec::from_iter((0..record.width()).map(|at| record.cell(at).to_owned()));
        GridRow { saved: Some((cells.clone(), typed.to_owned())), cells }
    })
}

/// The rows of a text from the clipboard.
pub(crate) fn split(text: &str, separator: u8) -> Result<Vec<GridRow>, Problem> {
    text_rows(text, separator).map_err(|Fault(_, problem)| problem)
}

/// A row as a line of CSV. Its cells are guarded against formulas already, where they should be.
pub(crate) fn joined(cells: &[String], separator: u8) -> String {
    let separator = char::from(separator);
    // Semicolons and tabs too: a spreadsheet that splits there would start a new cell.
    let needs_quotes = |cell: &str| {
        cell.contains([separator, ';', '\t', '"', '\n', '\r'])
            || cell.split(',').skip(1).any(|part| part.starts_with(['=', '+', '-', '@']))
    };
    let quoted = cells.iter().map(|cell| match needs_quotes(cell) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    });
    Vec::from_iter(quoted).join(separator.encode_utf8(&mut [0; 4]))
}

impl Grid {
    /// A table without a file.
    pub fn new(columns: &[&str]) -> Self {
        Self::of(vec![GridRow::new(columns.iter().map(|&name| name.into()).collect())], 0)
    }

    fn of(rows: Vec<GridRow>, header: usize) -> Self {
        let style = Style { has_mark: true, line_end: "\n" };
        Self { rows, header, is_workbook: false, separator: b',', style }
    }

    /// Finds the header, and in a workbook the sheet, as the reader does.
    pub fn read(layout: &Layout, file: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let placed = |fault: Fault| fault.in_file(file);
        if bytes.starts_with(workbook::MAGIC) {
            let mut workbook = Workbook::open(bytes).map_err(placed)?;
            let (sheet, header) = layout.choose_sheet(file, &mut workbook)?;
            let positions = Vec::from_iter(header.positions.iter().flatten().copied());
            let rows = all_rows(workbook.rows(&sheet).map_err(placed)?, |record, _| {
                let is_entry = record.row > header.row && !record.has_nothing_at(&positions);
                GridRow::new((0..record.width()).map(|at| unmerged(record, at, is_entry)).collect())
            });
            let mut grid = Self::of(rows.map_err(placed)?, header.row as usize - 1);
            // A sheet's header does not bound its rows, as that of a CSV file does.
            let width = grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            grid.rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
            return Ok(Self { is_workbook: true, ..grid });
        }
        let mut text = Vec::new();
        decoded(bytes).read_to_end(&mut text).map_err(|it| placed(Fault::of_file(it)))?;
        let (separator, header) = layout.choose_separator(file, &[&text[..], b"\n"].concat())?;
        let text = String::from_utf8(text).map_err(|_| placed(Fault::of_file(Problem::NotUtf8)))?;
        let rows = text_rows(&text, separator).map_err(placed)?;
        let style = Style::of(bytes, &text);
        Ok(Self { separator, style, ..Self::of(rows, header.row as usize - 1) })
    }

    /// As CSV, also if it was a workbook.
    pub fn write(&self) -> Vec<u8> {
        let (mut text, mut style) = (String::new(), self.style);
        for row in &self.rows {
            match &row.saved {
                Some((cells, typed)) if *cells == row.cells => text += typed,
                _ => {
                    let line = joined(&row.cells, self.separator);
                    // Without the mark, Excel would read it in the computer's old code page.
                    style.has_mark |= !line.is_ascii();
                    text += &line;
                }
            }
            text += style.line_end;
        }
        style.bytes(&text)
    }
}

/// A workbook's cell as the text that reads the same in CSV.
fn unmerged(record: &Record, at: usize, is_entry: bool) -> String {
    let traits = record.traits(at);
    match traits.flaw {
        _ if !is_entry && (traits.joins_left || traits.joins_above) => String::new(),
        Some(Flaw::Date(Some((year, month, day)))) => format!("{year}-{month:02}-{day:02}"),
        Some(Flaw::Uncomputed | Flaw::Date(None)) => NO_VALUE.to_owned(),
        _ => super::name::guarded(super::name::unguarded(record.cell(at))).into_owned(),
    }
}

//! The one reader of tables: finds the header, then hands over a row at a time.

use super::{
    InputError, Place, Problem, Value,
    delimited::{Delimited, SEPARATORS, decoded},
    name::{TYPO_LIKENESS, folded, nearest, unguarded},
    workbook::{self, Workbook},
};
use std::{
    fs::File,
    io::{BufReader, Read},
    ops::Range,
    path::Path,
};

pub(super) const MAX_ROW_BYTES: usize = 64 << 10;
/// As wide as a spreadsheet gets.
pub(super) const MAX_CELLS: usize = 16_385;
/// How far down the header may lie, under titles and notes.
const HEADER_ROWS: usize = 100;
const HEADER_BYTES: u64 = 256 << 10;

/// The shape of a table. Its columns may come in any order, among others that are ignored.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The columns' names, in lower case.
    pub columns: &'static [&'static str],
    /// The most rows that it may have.
    pub max_rows: u64,
}

/// One row of a table.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    file: &'a Path,
    layout: &'a Layout,
    header: &'a Header,
    record: &'a Record,
}

impl<'a> Row<'a> {
    /// Its number, as a spreadsheet shows it.
    pub fn number(&self) -> u64 {
        self.record.row
    }

    /// Reads the cell of a column of the layout with `parse`, and gives a failure its place.
    pub fn get<T>(
        &self,
        column: &'static str,
        parse: impl FnOnce(Value<'a>) -> Result<T, Problem>,
    ) -> Result<T, InputError> {
        let known = self.layout.columns.iter().position(|name| *name == column);
        let cell = known.and_then(|known| self.header.positions[known]);
        let bytes = cell.map_or(&[][..], |cell| self.record.cell(cell));
        str::from_utf8(bytes)
            .map_err(|_| Problem::NotUtf8)
            .and_then(|text| parse(Value::new(unguarded(text.trim()))))
            .map_err(|problem| {
                InputError::new(self.file, Place::Cell { row: self.number(), column }, problem)
            })
    }

    /// Like [`get`](Self::get), for a cell that may be empty.
    pub fn optional<T>(
        &self,
        column: &'static str,
        parse: impl FnOnce(Value<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, InputError> {
        self.get(column, |value| (!value.is_empty()).then(|| parse(value)).transpose())
    }
}

type Visit<'a> = &'a mut dyn FnMut(Row) -> Result<(), InputError>;

impl Layout {
    /// Reads a CSV or xlsx file, and calls `visit` for each row that is not empty.
    pub fn read_file(
        &self,
        file: &Path,
        visit: impl FnMut(Row) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.read(
            file,
            File::open(file).map_err(|error| Fault::of_file(error).in_file(file))?,
            visit,
        )
    }

    /// Like [`read_file`](Self::read_file), from a stream that errors call `file`.
    pub fn read(
        &self,
        file: &Path,
        mut bytes: impl Read,
        mut visit: impl FnMut(Row) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let start = head(&mut bytes, workbook::MAGIC.len() as u64, file)?;
        let bytes = start.as_slice().chain(bytes);
        if start == workbook::MAGIC {
            self.read_workbook(file, bytes, &mut visit)
        } else {
            self.read_text(file, bytes, &mut visit)
        }
    }

    fn read_text(&self, file: &Path, bytes: impl Read, visit: Visit) -> Result<(), InputError> {
        let mut text = decoded(bytes).chain(&b"\n"[..]);
        let start = head(&mut text, HEADER_BYTES, file)?;
        let (separator, header) = SEPARATORS
            .into_iter()
            .rev()
            .filter_map(|sign| Some((sign, self.find_header(Delimited::new(&start[..], sign))?)))
            .max_by_key(|(_, header)| header.matches())
            .ok_or_else(|| self.no_header(file, &start))?;
        let records = Delimited::new(BufReader::new(start.as_slice().chain(text)), separator);
        let width = header.record.cells.len();
        self.read_rows(file, records, &header, &mut |row| {
            if row.record.has_slipped(width, separator) {
                return Err(InputError::new(file, Place::Row(row.number()), Problem::ExtraCells));
            }
            visit(row)
        })
    }

    fn read_workbook(&self, file: &Path, bytes: impl Read, visit: Visit) -> Result<(), InputError> {
        let placed = |fault: Fault| fault.in_file(file);
        let mut workbook = Workbook::open(bytes).map_err(placed)?;
        let stem = folded(&file.file_stem().unwrap_or_default().to_string_lossy());
        let mut found = Vec::new();
        for sheet in workbook.visible_sheets() {
            if let Some(header) = self.find_header(workbook.rows(&sheet).map_err(placed)?) {
                let complete = header.matches() == self.columns.len();
                found.push(((complete, folded(&sheet) == stem), sheet, header));
            }
        }
        found.sort_by_key(|(rank, _, header)| std::cmp::Reverse((*rank, header.matches())));
        match &found[..] {
            [] => Err(self.no_header(file, &[])),
            [(rank @ (true, _), one, _), (next, other, _), ..] if rank == next => {
                Err(placed(Fault::of_file(Problem::TwoSources(one.clone(), other.clone()))))
            }
            [(_, sheet, header), ..] => {
                self.read_rows(file, workbook.rows(sheet).map_err(placed)?, header, visit)
            }
        }
    }

    fn no_header(&self, file: &Path, start: &[u8]) -> InputError {
        let problem = if start.contains(&0) {
            Problem::malformed("a table", "save it as CSV UTF-8 or as xlsx")
        } else {
            Problem::NoHeader(self.columns.join(", "))
        };
        Fault::of_file(problem).in_file(file)
    }

    /// The first of the top rows that names the most columns.
    fn find_header(&self, mut records: impl Records) -> Option<Header> {
        let mut best: Option<Header> = None;
        let mut record = Record::default();
        for _ in 0..HEADER_ROWS {
            // A fault in the right reading of the file comes up again when its rows are read.
            if !records.next(&mut record).unwrap_or(false) {
                break;
            }
            let headings: Vec<String> = record.texts().map(|text| heading(&text)).collect();
            let position = |column: &&str| headings.iter().position(|heading| heading == column);
            let positions = self.columns.iter().map(position).collect();
            let header = Header { record: record.clone(), headings, positions };
            if header.matches() > best.as_ref().map_or(0, Header::matches) {
                best = Some(header);
            }
        }
        best
    }

    fn check_header(&self, header: &Header) -> Result<(), Problem> {
        let strangers = || {
            let headings = header.headings.iter().map(String::as_str);
            headings.filter(|heading| !self.columns.contains(heading))
        };
        for (index, &column) in self.columns.iter().enumerate() {
            if header.headings.iter().filter(|heading| *heading == column).count() > 1 {
                return Err(Problem::Duplicate { kind: "column", name: column.to_owned() });
            }
            if header.positions[index].is_none() {
                let lookalike = nearest(column, strangers())
                    .filter(|(_, likeness)| *likeness >= TYPO_LIKENESS)
                    .map(|(heading, _)| heading.to_owned());
                return Err(Problem::MissingColumn { column, lookalike });
            }
        }
        Ok(())
    }

    fn read_rows(
        &self,
        file: &Path,
        mut records: impl Records,
        header: &Header,
        visit: Visit,
    ) -> Result<(), InputError> {
        let at_row = |row, problem| InputError::new(file, Place::Row(row), problem);
        self.check_header(header).map_err(|problem| at_row(header.record.row, problem))?;
        let mut record = Record::default();
        let mut count = 0;
        while records.next(&mut record).map_err(|fault| fault.in_file(file))? {
            if record.row <= header.record.row || header.finds_nothing_in(&record) {
                continue;
            }
            count += 1;
            if count > self.max_rows {
                let problem = Problem::OverLimit { limit: self.max_rows, what: "rows" };
                return Err(at_row(record.row, problem));
            }
            if record.is_totals() {
                return Err(at_row(record.row, Problem::Totals));
            }
            visit(Row { file, layout: self, header, record: &record })?;
        }
        Ok(())
    }
}

fn head(bytes: &mut impl Read, count: u64, file: &Path) -> Result<Vec<u8>, InputError> {
    let mut start = Vec::new();
    let read = bytes.take(count).read_to_end(&mut start);
    read.map(|_| start).map_err(|error| Fault::of_file(error).in_file(file))
}

fn heading(text: &str) -> String {
    folded(text).replace("color", "colour")
}

struct Header {
    record: Record,
    headings: Vec<String>,
    /// For each column of the layout, its place in a row.
    positions: Vec<Option<usize>>,
}

impl Header {
    fn matches(&self) -> usize {
        self.positions.iter().flatten().count()
    }

    /// Whether the row is empty but for notes beside the table, a `# comment` or a code fence.
    fn finds_nothing_in(&self, record: &Record) -> bool {
        let comment = record.cell(0).starts_with(b"# ") || record.cell(0).starts_with(b"```");
        // A lone cell of a text file is more likely a row with another separator than a note.
        let lone = record.cells.len() == 1 && !record.is_blank(0);
        comment || !lone && self.positions.iter().flatten().all(|&index| record.is_blank(index))
    }
}

/// A problem that does not yet know its file.
pub(super) struct Fault(pub Place, pub Problem);

impl Fault {
    pub fn of_file(problem: impl Into<Problem>) -> Self {
        Self(Place::File, problem.into())
    }

    fn in_file(self, file: &Path) -> InputError {
        InputError::new(file, self.0, self.1)
    }
}

/// A source of rows.
pub(super) trait Records {
    /// Reads the next row into `record`, or returns false at the end.
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault>;
}

/// The cells of a row. They stay bytes, so that a note in another encoding does no harm.
#[derive(Clone, Default)]
pub(super) struct Record {
    row: u64,
    bytes: Vec<u8>,
    cells: Vec<Range<usize>>,
}

impl Record {
    pub fn start(&mut self, row: u64) {
        self.row = row;
        self.bytes.clear();
        self.cells.clear();
    }

    pub fn put(&mut self, index: usize, cell: &[u8]) {
        if self.cells.len() <= index {
            self.cells.resize(index + 1, 0..0);
        }
        self.cells[index] = self.bytes.len()..self.bytes.len() + cell.len();
        self.bytes.extend_from_slice(cell);
    }

    fn cell(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(&[], |range| &self.bytes[range.clone()])
    }

    fn texts(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        (0..self.cells.len()).map(|index| String::from_utf8_lossy(self.cell(index)))
    }

    fn is_blank(&self, index: usize) -> bool {
        str::from_utf8(self.cell(index)).is_ok_and(|text| text.trim().is_empty())
    }

    fn is_totals(&self) -> bool {
        let label = self.cell(0).trim_ascii();
        let label = label.strip_suffix(b":").unwrap_or(label);
        ["total", "totals", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word.as_bytes()))
            && (1..self.cells.len()).any(|index| self.is_blank(index))
    }

    /// Whether a separator inside a value may have pushed cells to the right: into cells past the
    /// header, or, where the last ones are empty, by a decimal comma such as `0,35`.
    fn has_slipped(&self, width: usize, separator: u8) -> bool {
        let count = self.cells.len();
        let is_digits = |cell: &[u8]| !cell.is_empty() && cell.iter().all(u8::is_ascii_digit);
        let splits_a_number = |index: usize| {
            let after = self.cell(index);
            self.cell(index - 1).last().is_some_and(u8::is_ascii_digit)
                && is_digits(after.strip_suffix(b"%").unwrap_or(after))
        };
        (width..count).any(|index| !self.is_blank(index))
            || count > width
                && separator == b','
                && !is_name(self.cell(width - 1))
                && (1..width).any(splits_a_number)
    }
}

/// A name in the last column shows that the cells before it are in their places.
fn is_name(cell: &[u8]) -> bool {
    cell.trim_ascii().first().is_some_and(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

#[cfg(test)]
mod tests;

//! The one reader of tables: finds the header, then hands over a row at a time.

use super::{
    InputError, Place, Problem, Row,
    delimited::{Delimited, SEPARATORS, decoded},
    name::{TYPO_LIKENESS, folded, nearest},
    record::{Fault, Record, Records},
    workbook::{self, Workbook},
};
use crate::files::Files;
use std::{
    io::{BufReader, Read},
    path::Path,
};

/// How far down the header may lie, under titles and notes.
const HEADER_ROWS: usize = 100;
const HEADER_BYTES: u64 = 256 << 10;

/// The shape of a table. Its columns may come in any order, among others that are ignored.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// The columns' names.
    pub columns: &'a [&'a str],
    /// How many of the last columns may be absent. Their cells then read as empty.
    pub optional: usize,
    /// The most rows that it may have.
    pub max_rows: u64,
}

/// Takes each row, or the fault of one that cannot be read although those after it can.
type Visit<'a> = &'a mut dyn FnMut(Result<Row, InputError>) -> Result<(), InputError>;

impl Layout<'_> {
    /// Reads a CSV or xlsx file, and calls `visit` for each row that is not empty.
    pub fn read_file(
        &self,
        files: &dyn Files,
        file: &Path,
        visit: impl FnMut(Row) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.read(
            file,
            files.open(file).map_err(|error| Fault::of_file(error).in_file(file))?,
            visit,
        )
    }

    /// Like [`read_file`](Self::read_file), from a stream that errors call `file`.
    pub fn read(
        &self,
        file: &Path,
        bytes: impl Read,
        mut visit: impl FnMut(Row) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.read_past_faults(file, bytes, &mut |row| visit(row?))
    }

    /// Like [`read`](Self::read), and leaves it to `visit` whether a faulty row ends the reading.
    pub(crate) fn read_past_faults(
        &self,
        file: &Path,
        mut bytes: impl Read,
        visit: Visit,
    ) -> Result<(), InputError> {
        let start = head(&mut bytes, workbook::MAGIC.len() as u64, file)?;
        let bytes = start.as_slice().chain(bytes);
        if start == workbook::MAGIC {
            self.read_workbook(file, bytes, visit)
        } else {
            self.read_text(file, bytes, visit)
        }
    }

    fn read_text(&self, file: &Path, bytes: impl Read, visit: Visit) -> Result<(), InputError> {
        let mut text = decoded(bytes).chain(&b"\n"[..]);
        let start = head(&mut text, HEADER_BYTES, file)?;
        let (separator, header) = self.choose_separator(file, &start)?;
        let records = Delimited::new(BufReader::new(start.as_slice().chain(text)), separator);
        self.read_rows(file, records, &header, &mut |row| match row {
            Ok(row) if row.record.has_slipped(header.headings.len(), separator) => {
                visit(Err(InputError::new(file, Place::Row(row.number()), Problem::ExtraCells)))
            }
            row => visit(row),
        })
    }

    /// The separator with which the text's first rows name the most columns.
    pub(super) fn choose_separator(
        &self,
        file: &Path,
        text: &[u8],
    ) -> Result<(u8, Header), InputError> {
        let start = &text[..text.len().min(HEADER_BYTES as usize)];
        // Bytes that are not UTF-8 are refused when the rows are read, where their row is known.
        let top = String::from_utf8_lossy(start);
        let mut best: Option<(u8, Header)> = None;
        // Each try costs as much as a short table, and a sign that is not there parts nothing.
        for sign in SEPARATORS.into_iter().filter(|sign| *sign == b',' || start.contains(sign)) {
            let most = best.as_ref().map_or(0, |(_, header)| header.matches());
            if most < self.columns.len() {
                let header = self.find_header(Delimited::new(top.as_bytes(), sign));
                best = header.filter(|it| it.matches() > most).map(|it| (sign, it)).or(best);
            }
        }
        best.ok_or_else(|| self.no_header(file, start))
    }

    fn read_workbook(&self, file: &Path, bytes: impl Read, visit: Visit) -> Result<(), InputError> {
        let placed = |fault: Fault| fault.in_file(file);
        let mut workbook = Workbook::open(bytes).map_err(placed)?;
        let (sheet, header) = self.choose_sheet(file, &mut workbook)?;
        self.read_rows(file, workbook.rows(&sheet).map_err(placed)?, &header, visit)
    }

    pub(super) fn choose_sheet(
        &self,
        file: &Path,
        workbook: &mut Workbook,
    ) -> Result<(String, Header), InputError> {
        let placed = |fault: Fault| fault.in_file(file);
        let stem = folded(&file.file_stem().unwrap_or_default().to_string_lossy());
        let mut found = Vec::new();
        for sheet in workbook.visible_sheets() {
            if let Some(header) = self.find_header(workbook.rows(&sheet).map_err(placed)?) {
                let complete = header.positions[..self.needed()].iter().all(Option::is_some);
                found.push(((complete, folded(&sheet) == stem), sheet, header));
            }
        }
        found.sort_by_key(|(rank, _, header)| std::cmp::Reverse((*rank, header.matches())));
        match &found[..] {
            [] => Err(self.no_header(file, &[])),
            [(rank @ (true, _), one, _), (next, other, _), ..] if rank == next => {
                Err(placed(Fault::of_file(Problem::TwoSources(one.clone(), other.clone()))))
            }
            _ => {
                let (_, sheet, header) = found.swap_remove(0);
                Ok((sheet, header))
            }
        }
    }

    fn no_header(&self, file: &Path, start: &[u8]) -> InputError {
        let problem = if start.contains(&0) {
            Problem::malformed("a table", "save it as CSV UTF-8 or as xlsx")
        } else {
            Problem::NoHeader(self.columns[..self.needed()].join(", "))
        };
        Fault::of_file(problem).in_file(file)
    }

    /// The first of the top rows that names the most columns.
    fn find_header(&self, mut records: impl Records) -> Option<Header> {
        let wanted = self.headings();
        let mut best: Option<Header> = None;
        let mut record = Record::default();
        for _ in 0..HEADER_ROWS {
            // A fault in the right reading of the file comes up again when its rows are read.
            if !records.next(&mut record).unwrap_or(false) {
                break;
            }
            // A heading that is merged over several columns names only the first.
            let text = |at| if record.traits(at).joins_left { "" } else { record.cell(at) };
            let headings = Vec::from_iter((0..record.width()).map(|at| heading(text(at))));
            let position = |column| headings.iter().position(|heading| heading == column);
            let positions = wanted.iter().map(position).collect();
            let header = Header { row: record.row, headings, positions };
            if header.matches() > best.as_ref().map_or(0, Header::matches) {
                best = Some(header);
            }
            if best.as_ref().is_some_and(|best| best.matches() == wanted.len()) {
                break;
            }
        }
        best
    }

    /// How many of the first columns have to be there.
    fn needed(&self) -> usize {
        self.columns.len().saturating_sub(self.optional)
    }

    fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| heading(column)).collect()
    }

    /// What keeps the header from naming each column once.
    fn header_problems(&self, header: &Header) -> Vec<Problem> {
        let wanted = self.headings();
        let strangers = header.headings.iter().filter(|heading| !wanted.contains(heading));
        let problem = |(index, (&column, wanted)): (usize, (&&str, &String))| match header
            .headings
            .iter()
            .filter(|heading| *heading == wanted)
            .count()
        {
            0 if index >= self.needed() => None,
            0 => {
                let lookalike = nearest(column, strangers.clone().map(String::as_str))
                    .filter(|(_, likeness)| *likeness >= TYPO_LIKENESS)
                    .map(|(heading, _)| heading.to_owned());
                Some(Problem::MissingColumn { column: column.to_owned(), lookalike })
            }
            1 => None,
            _ => Some(Problem::Duplicate { kind: "column", name: column.to_owned() }),
        };
        self.columns.iter().zip(&wanted).enumerate().filter_map(problem).collect()
    }

    fn read_rows(
        &self,
        file: &Path,
        mut records: impl Records,
        header: &Header,
        visit: Visit,
    ) -> Result<(), InputError> {
        let at_row = |row, problem| InputError::new(file, Place::Row(row), problem);
        let mut problems = self.header_problems(header).into_iter();
        if problems.len() > 0 {
            return problems.try_for_each(|problem| visit(Err(at_row(header.row, problem))));
        }
        // No row reaches as far as the place that an absent column gets.
        let positions = Vec::from_iter(header.positions.iter().map(|at| at.unwrap_or(usize::MAX)));
        let mut record = Record::default();
        let mut count = 0;
        while records.next(&mut record).map_err(|fault| fault.in_file(file))? {
            if record.row <= header.row || record.has_nothing_at(&positions) {
                continue;
            }
            count += 1;
            if count > self.max_rows {
                let problem = Problem::OverLimit { limit: self.max_rows, what: "rows" };
                return Err(at_row(record.row, problem));
            }
            visit(if record.is_totals() {
                Err(at_row(record.row, Problem::Totals))
            } else {
                Ok(Row {
                    file,
                    columns: self.columns,
                    positions: Some(&positions),
                    record: &record,
                })
            })?;
        }
        Ok(())
    }
}

fn head(bytes: &mut impl Read, count: u64, file: &Path) -> Result<Vec<u8>, InputError> {
    let mut start = Vec::new();
    let read = bytes.take(count).read_to_end(&mut start);
    read.map(|_| start).map_err(|error| Fault::of_file(error).in_file(file))
}

/// The form in which two spellings of a heading are equal.
pub(crate) fn heading(text: &str) -> String {
    folded(text).replace("color", "colour")
}

pub(super) struct Header {
    pub row: u64,
    headings: Vec<String>,
    /// For each column of the layout, its place in a row.
    pub positions: Vec<Option<usize>>,
}

impl Header {
    fn matches(&self) -> usize {
        self.positions.iter().flatten().count()
    }
}

#[cfg(test)]
pub(super) mod tests;

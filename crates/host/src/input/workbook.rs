//! The rows of an xlsx workbook's sheets.

use super::{
    Place, Problem,
    table::{Fault, MAX_CELLS, MAX_ROW_BYTES, Record, Records},
};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::{self, Cursor, Read};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
/// Room for a sheet of a million edits.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

pub(super) struct Workbook(Xlsx<Cursor<Vec<u8>>>);

fn malformed(cause: impl std::fmt::Display) -> Fault {
    Fault::of_file(Problem::malformed("an xlsx workbook", cause))
}

impl Workbook {
    pub fn open(file: impl Read) -> Result<Self, Fault> {
        let too_large = || {
            let what = "MiB in an unpacked workbook";
            Fault::of_file(Problem::OverLimit { limit: MAX_UNPACKED_BYTES >> 20, what })
        };
        let mut bytes = Vec::new();
        file.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut bytes).map_err(Fault::of_file)?;
        if bytes.len() as u64 > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        // The sizes that an archive declares may be false, so unpack it once into nothing.
        let mut archive = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(malformed)?;
        let mut room = MAX_UNPACKED_BYTES;
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(malformed)?.take(room + 1);
            let size = io::copy(&mut part, &mut io::sink()).map_err(malformed)?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
        }
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(malformed)
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Streams a sheet, so that one stray cell far away does not cost the rectangle up to it.
    pub fn rows(&mut self, sheet: &str) -> Result<impl Records + use<'_>, Fault> {
        let mut cells = self.0.worksheet_cells_reader(sheet).map_err(malformed)?;
        let next_cell = move || {
            let cell = cells.next_cell().map_err(malformed)?;
            Ok(cell.map(|cell| {
                let (row, column) = cell.get_position();
                Cell {
                    row: u64::from(row) + 1,
                    column: column as usize,
                    text: text(cell.get_value()),
                }
            }))
        };
        Ok(Sheet { next_cell, ahead: None, ended: false })
    }
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        // Its serial number would pass for a value; a spreadsheet makes 1 May of a typed "1.5".
        DataRef::DateTime(_) => "(a date)".to_owned(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

struct Cell {
    row: u64,
    column: usize,
    text: String,
}

struct Sheet<F> {
    next_cell: F,
    ahead: Option<Cell>,
    ended: bool,
}

impl<F: FnMut() -> Result<Option<Cell>, Fault>> Sheet<F> {
    fn take_cell(&mut self) -> Result<Option<Cell>, Fault> {
        while self.ahead.is_none() && !self.ended {
            let cell = (self.next_cell)()?;
            self.ended = cell.is_none();
            self.ahead = cell.filter(|cell| !cell.text.is_empty() && cell.column < MAX_CELLS);
        }
        Ok(self.ahead.take())
    }
}

impl<F: FnMut() -> Result<Option<Cell>, Fault>> Records for Sheet<F> {
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault> {
        let Some(mut cell) = self.take_cell()? else { return Ok(false) };
        let (row, mut byte_count) = (cell.row, 0);
        record.start(row);
        while cell.row == row {
            byte_count += cell.text.len();
            if byte_count > MAX_ROW_BYTES {
                let (limit, what) = (MAX_ROW_BYTES as u64, "bytes in a row");
                return Err(Fault(Place::Row(row), Problem::OverLimit { limit, what }));
            }
            record.put(cell.column, cell.text.as_bytes());
            match self.take_cell()? {
                Some(next) => cell = next,
                None => return Ok(true),
            }
        }
        self.ahead = Some(cell);
        Ok(true)
    }
}

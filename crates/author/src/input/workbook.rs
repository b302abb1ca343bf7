//! The rows of an xlsx workbook's sheets.

use super::{
    Problem,
    merged::Merged,
    record::{Fault, Flaw, MAX_CELLS, Record, Records, Traits},
};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::{self, Cursor, Read};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
/// Room for a sheet of a million edits.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

pub(super) struct Workbook {
    xlsx: Xlsx<Cursor<Vec<u8>>>,
    /// A program that cannot calculate asks the spreadsheet to, and may store 0 for every result.
    awaits_calculation: bool,
}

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
        let awaits_calculation = archive.by_name("xl/workbook.xml").is_ok_and(|part| {
            let xml = io::read_to_string(part).unwrap_or_default();
            xml.contains(r#"fullCalcOnLoad="1""#) || xml.contains(r#"fullCalcOnLoad="true""#)
        });
        Ok(Self { xlsx: Xlsx::new(Cursor::new(bytes)).map_err(malformed)?, awaits_calculation })
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let sheets = self.xlsx.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Streams a sheet, so that one stray cell far away does not cost the rectangle up to it.
    pub fn rows(&mut self, sheet: &str) -> Result<impl Records + use<'_>, Fault> {
        let merged = self.xlsx.merge_cells_by_sheet_name(sheet).map_err(malformed)?;
        let awaits_calculation = self.awaits_calculation;
        let mut cells = self.xlsx.worksheet_cells_reader(sheet).map_err(malformed)?;
        let next_cell = move || {
            let cell = cells.next_cell_with_formula_metadata().map_err(malformed)?;
            Ok(cell.map(|cell| {
                let is_stand_in = awaits_calculation && cell.value == DataRef::Float(0.0);
                let (text, flaw) = match cell.formula {
                    Some(_) if cell.value == DataRef::Empty || is_stand_in => {
                        (String::new(), Some(Flaw::Uncomputed))
                    }
                    _ => content(cell.value),
                };
                Cell { row: u64::from(cell.pos.0) + 1, column: cell.pos.1 as usize, text, flaw }
            }))
        };
        Ok(Merged::new(Sheet { next_cell, ahead: None, ended: false }, merged))
    }
}

fn content(value: DataRef) -> (String, Option<Flaw>) {
    match value {
        DataRef::Int(number) => (number.to_string(), None),
        DataRef::Float(number) => (number.to_string(), None),
        DataRef::Bool(flag) => (flag.to_string(), None),
        DataRef::SharedString(text) => (text.to_owned(), None),
        DataRef::String(text) => (text, None),
        DataRef::Empty => (String::new(), None),
        // Its serial number would pass for a value; a spreadsheet makes 1 May of a typed "1.5".
        DataRef::DateTime(date) => {
            // A workbook's last day is the 31st of December 9999.
            let is_day = date.is_datetime() && (1.0..2_958_466.0).contains(&date.as_f64());
            let day = is_day.then(|| date.to_ymd_hms_milli()).map(|it| (it.0, it.1, it.2));
            (String::new(), Some(Flaw::Date(day)))
        }
        DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            (String::new(), Some(Flaw::Date(None)))
        }
        DataRef::Error(error) => (error.to_string(), Some(Flaw::Error)),
    }
}

struct Cell {
    row: u64,
    column: usize,
    text: String,
    flaw: Option<Flaw>,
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
            let is_used = |cell: &Cell| !cell.text.is_empty() || cell.flaw.is_some();
            self.ahead = cell.filter(|cell| is_used(cell) && cell.column < MAX_CELLS);
        }
        Ok(self.ahead.take())
    }
}

impl<F: FnMut() -> Result<Option<Cell>, Fault>> Records for Sheet<F> {
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault> {
        let Some(mut cell) = self.take_cell()? else { return Ok(false) };
        let row = cell.row;
        record.start(row);
        while cell.row == row {
            record.put(cell.column, &cell.text, Traits { flaw: cell.flaw, ..Traits::default() })?;
            match self.take_cell()? {
                Some(next) => cell = next,
                None => return Ok(true),
            }
        }
        self.ahead = Some(cell);
        Ok(true)
    }
}

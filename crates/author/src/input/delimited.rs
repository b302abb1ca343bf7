//! The rows of a text table, whatever its separator and line ends.

use super::{
    Place, Problem,
    record::{Fault, MAX_CELLS, MAX_ROW_BYTES, Record, Records, Traits},
};
use csv_core::ReadRecordResult;
use std::io::{BufRead, Read};

pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";

/// The text as UTF-8 and without a byte order mark.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Reads text that ends with a line break. Built on `csv_core`, since `csv` neither bounds a row
/// nor counts empty ones, and errors have to name the row that a spreadsheet shows.
pub(super) struct Delimited<R> {
    text: R,
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    row: u64,
    after_carriage_return: bool,
}

impl<R: BufRead> Delimited<R> {
    pub fn new(text: R, separator: u8) -> Self {
        Self {
            text,
            parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
            bytes: vec![0; MAX_ROW_BYTES],
            ends: vec![0; MAX_CELLS],
            row: 0,
            after_carriage_return: false,
        }
    }

    /// Counts and skips empty lines. Returns whether a row follows.
    fn skip_empty_lines(&mut self) -> std::io::Result<bool> {
        while let Some(&byte) = self.text.fill_buf()?.first() {
            match byte {
                b'\n' if self.after_carriage_return => {}
                b'\n' | b'\r' => self.row += 1,
                _ => return Ok(true),
            }
            self.after_carriage_return = byte == b'\r';
            self.text.consume(1);
        }
        Ok(false)
    }
}

impl Delimited<&[u8]> {
    /// The bytes after the last row that was read.
    pub fn unread(&self) -> usize {
        self.text.len()
    }
}

impl<R: BufRead> Records for Delimited<R> {
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault> {
        if !self.skip_empty_lines().map_err(Fault::of_file)? {
            return Ok(false);
        }
        self.row += 1;
        let place = Place::Row(self.row);
        let (mut byte_count, mut cell_count) = (0, 0);
        loop {
            let input = self.text.fill_buf().map_err(Fault::of_file)?;
            if input.is_empty() {
                return Err(Fault(place, Problem::OpenQuote));
            }
            let (outcome, read, bytes, cells) = self.parser.read_record(
                input,
                &mut self.bytes[byte_count..],
                &mut self.ends[cell_count..],
            );
            self.after_carriage_return = input[..read].ends_with(b"\r");
            self.text.consume(read);
            byte_count += bytes;
            cell_count += cells;
            let (limit, what) = match outcome {
                ReadRecordResult::InputEmpty => continue,
                ReadRecordResult::Record | ReadRecordResult::End => break,
                ReadRecordResult::OutputFull => {
                    (MAX_ROW_BYTES, "bytes in a row; is a quotation mark left open?")
                }
                ReadRecordResult::OutputEndsFull => (MAX_CELLS, "cells in a row"),
            };
            return Err(Fault(place, Problem::OverLimit { limit: limit as u64, what }));
        }
        record.start(self.row);
        let mut start = 0;
        for (index, &end) in self.ends[..cell_count].iter().enumerate() {
            // Text in another encoding can pass for UTF-8 in places, so none of the file is used.
            let Ok(text) = str::from_utf8(&self.bytes[start..end]) else {
                return Err(Fault(place, Problem::NotUtf8));
            };
            record.put(index, text, Traits::default())?;
            start = end;
        }
        Ok(true)
    }
}

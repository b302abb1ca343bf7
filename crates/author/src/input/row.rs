//! A row of a table, whose cells are read by the names of their columns.

use super::{
    InputError, Place, Problem, Value,
    name::unguarded,
    record::{Flaw, Record},
};
use std::path::Path;

/// One row of a table.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) file: &'a Path,
    pub(super) columns: &'a [&'a str],
    /// For each column, its place in the record. Without them, the record is in their order.
    pub(super) positions: Option<&'a [usize]>,
    pub(super) record: &'a Record,
}

/// A row that outlives the reading of its file.
pub(crate) struct KeptRow(Record);

impl KeptRow {
    /// `file` and `columns` are those that it was read with.
    pub fn row<'a>(&'a self, file: &'a Path, columns: &'a [&'a str]) -> Row<'a> {
        Row { file, columns, positions: None, record: &self.0 }
    }
}

impl<'a> Row<'a> {
    /// Its number, as a spreadsheet shows it.
    pub fn number(&self) -> u64 {
        self.record.row
    }

    pub(crate) fn keep(&self) -> KeptRow {
        KeptRow(self.positions.map_or_else(|| self.record.clone(), |at| self.record.narrowed(at)))
    }

    /// Reads the cell of a column of the layout with `parse`, and gives a failure its place.
    pub fn get<T>(
        &self,
        column: &str,
        parse: impl FnOnce(Value<'a>) -> Result<T, Problem>,
    ) -> Result<T, InputError> {
        self.value(column).and_then(parse).map_err(|problem| {
            let place = Place::Cell { row: self.number(), column: column.to_owned() };
            InputError::new(self.file, place, problem)
        })
    }

    fn value(&self, column: &str) -> Result<Value<'a>, Problem> {
        let known = self.columns.iter().position(|name| *name == column);
        let known = known.expect("the column is one of the layout");
        let index = self.positions.map_or(known, |positions| positions[known]);
        let text = self.record.cell(index).trim();
        match self.record.traits(index).flaw.or(is_error_value(text).then_some(Flaw::Error)) {
            None => Ok(Value::new(unguarded(text))),
            Some(Flaw::Uncomputed) => Err(Problem::Uncomputed),
            Some(Flaw::Date(_)) => Err(Problem::Date),
            Some(Flaw::Error) => Err(Problem::FormulaError(text.chars().take(80).collect())),
        }
    }
}

/// Whether a spreadsheet wrote this for a formula that failed. A CSV file has it in the
/// spreadsheet's language: `#REF!` is also `#BEZUG!`, `#¡REF!` and `#ССЫЛКА!`.
fn is_error_value(text: &str) -> bool {
    const NOT_AVAILABLE: [&str; 8] = ["N/A", "NV", "N/D", "N/B", "I/T", "YOK", "Н/Д", "N/DISP"];
    match text.strip_prefix('#') {
        Some(word) => {
            NOT_AVAILABLE.contains(&word)
                || word.ends_with(['!', '?'])
                    && word.contains(char::is_uppercase)
                    && !word.contains(char::is_lowercase)
        }
        None => text.strip_prefix("Err:").is_some_and(|code| matches!(code.parse(), Ok(500..600))),
    }
}

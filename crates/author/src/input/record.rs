//! A row as it lies in a file, before its columns are known.

use super::{InputError, Place, Problem};
use std::{ops::Range, path::Path};

pub(super) const MAX_ROW_BYTES: usize = 64 << 10;
/// As wide as a spreadsheet gets.
pub(super) const MAX_CELLS: usize = 16_385;

/// A problem that does not yet know its file.
pub(super) struct Fault(pub Place, pub Problem);

impl Fault {
    pub fn of_file(problem: impl Into<Problem>) -> Self {
        Self(Place::File, problem.into())
    }

    pub fn in_file(self, file: &Path) -> InputError {
        InputError::new(file, self.0, self.1)
    }
}

/// A source of rows.
pub(super) trait Records {
    /// Reads the next row into `record`, or returns false at the end.
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault>;
}

/// Why a workbook's cell has no value to read. That matters only in a column that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Uncomputed,
    /// With its year, month and day, if it has them.
    Date(Option<(u16, u8, u8)>),
    Error,
}

/// What a workbook tells of a cell beside its text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits {
    pub flaw: Option<Flaw>,
    /// It goes on from the cell to its left, with which it is merged.
    pub joins_left: bool,
    /// It goes on from the cell above it.
    pub joins_above: bool,
}

/// The cells of a row.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub row: u64,
    text: String,
    cells: Vec<(Range<usize>, Traits)>,
}

impl Record {
    pub fn start(&mut self, row: u64) {
        self.row = row;
        self.text.clear();
        self.cells.clear();
    }

    pub fn put(&mut self, index: usize, text: &str, traits: Traits) -> Result<(), Fault> {
        if self.text.len() + text.len() > MAX_ROW_BYTES {
            let (limit, what) = (MAX_ROW_BYTES as u64, "bytes in a row");
            return Err(Fault(Place::Row(self.row), Problem::OverLimit { limit, what }));
        }
        if self.cells.len() <= index {
            self.cells.resize(index + 1, Default::default());
        }
        self.cells[index] = (self.text.len()..self.text.len() + text.len(), traits);
        self.text.push_str(text);
        Ok(())
    }

    /// The same row with only these cells, in this order.
    pub fn narrowed(&self, positions: &[usize]) -> Self {
        let cells = positions.iter().map(|&at| self.cells.get(at).cloned().unwrap_or_default());
        Self { row: self.row, text: self.text.clone(), cells: cells.collect() }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |(range, _)| &self.text[range.clone()])
    }

    pub fn traits(&self, index: usize) -> Traits {
        self.cells.get(index).map(|(_, traits)| *traits).unwrap_or_default()
    }

    pub fn is_blank(&self, index: usize) -> bool {
        self.cell(index).trim().is_empty() && self.traits(index).flaw.is_none()
    }

    /// Whether these cells say nothing new, or the row is a `# comment` or a code fence.
    pub fn has_nothing_at(&self, positions: &[usize]) -> bool {
        let is_void = |index: usize| self.is_blank(index) || self.traits(index).joins_above;
        // A lone cell of a text file is more likely a row with another separator than a note.
        let is_lone = self.width() == 1 && !is_void(0);
        is_comment(self.cell(0)) || !is_lone && positions.iter().all(|&index| is_void(index))
    }

    pub fn is_totals(&self) -> bool {
        let label = self.cell(0).trim();
        let label = label.strip_suffix(':').unwrap_or(label);
        ["total", "totals", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
            && (1..self.width()).any(|index| self.is_blank(index) || self.traits(index).joins_left)
    }

    /// Whether a separator inside a value may have pushed cells to the right: into cells past the
    /// header, or, where the last ones are empty, by a decimal comma such as `0,35`.
    pub fn has_slipped(&self, width: usize, separator: u8) -> bool {
        let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit());
        let splits_a_number = |index: usize| {
            let after = self.cell(index);
            self.cell(index - 1).ends_with(|last: char| last.is_ascii_digit())
                && is_digits(after.strip_suffix('%').unwrap_or(after))
        };
        (width..self.width()).any(|index| !self.is_blank(index))
            || self.width() > width
                && separator == b','
                && !is_name(self.cell(width - 1))
                && (1..width).any(splits_a_number)
    }
}

/// Whether a row that begins with this cell is a `# comment` or a code fence.
pub(super) fn is_comment(first: &str) -> bool {
    first.starts_with("# ") || first.starts_with("```")
}

/// A name in the last column shows that the cells before it are in their places.
fn is_name(cell: &str) -> bool {
    cell.trim().starts_with(|first: char| first.is_ascii_alphabetic() || !first.is_ascii())
}

//! What is wrong with a designer's file, and where.

use std::{fmt, io, path::PathBuf};

/// A fault in a file, with its place.
#[derive(Debug, thiserror::Error)]
#[error("{}{place}: {problem}", file.display())]
#[non_exhaustive]
pub struct InputError {
    /// The file at fault.
    pub file: PathBuf,
    /// Where in it.
    pub place: Place,
    /// What is wrong there.
    pub problem: Box<Problem>,
}

impl InputError {
    /// A fault at a place of a file.
    pub fn new(file: impl Into<PathBuf>, place: Place, problem: impl Into<Problem>) -> Self {
        Self { file: file.into(), place, problem: Box::new(problem.into()) }
    }
}

/// A place in a file. Rows and lines count from 1, as a spreadsheet or an editor shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The file as a whole.
    File,
    /// A row of a table.
    Row(u64),
    /// A cell of a table.
    Cell {
        /// Its row.
        row: u64,
        /// The name of its column.
        column: String,
    },
    /// A character of a text file.
    Text {
        /// Its line.
        line: usize,
        /// Its place in the line.
        column: usize,
        /// The key that is set there, if any.
        key: Option<String>,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => Ok(()),
            Self::Row(row) => write!(f, ", row {row}"),
            Self::Cell { row, column } => write!(f, ", row {row}, column `{column}`"),
            Self::Text { line, column, key } => {
                write!(f, ", line {line}, column {column}")?;
                key.iter().try_for_each(|key| write!(f, ", key `{}`", key.escape_debug()))
            }
        }
    }
}

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file could not be read or written.
    #[error("{0}")]
    Io(io::Error),
    /// The bytes are no text that can be read without guessing.
    #[error("the text is not UTF-8; save the file as UTF-8 (\"CSV UTF-8\" in Excel)")]
    NotUtf8,
    /// The file breaks the rules of its format.
    #[error("cannot be read as {format}: {cause}")]
    Malformed {
        /// What it should have been.
        format: &'static str,
        /// What its reader said.
        cause: String,
    },
    /// The input is past a stated limit.
    #[error("over the limit of {limit} {what}")]
    OverLimit {
        /// The most that is allowed.
        limit: u64,
        /// What is counted.
        what: &'static str,
    },
    /// No row names the table's columns.
    #[error("found no header; one of the first rows must name the columns {0}")]
    NoHeader(String),
    /// The header lacks a column.
    #[error("the column `{column}` is missing{}", hint(.lookalike))]
    MissingColumn {
        /// Its name.
        column: String,
        /// A heading that may be a misspelling of it.
        lookalike: Option<String>,
    },
    /// A quoted cell runs to the end of the file.
    #[error("a quotation mark opens a cell here and is never closed")]
    OpenQuote,
    /// A row is wider than the header, so its cells may have slipped.
    #[error(
        "the row has more cells than the header; write decimals with a point, \
         or put quotation marks round a cell that holds the separator"
    )]
    ExtraCells,
    /// More than one file or sheet could be the table.
    #[error("both `{0}` and `{1}` hold this table; keep one of them")]
    TwoSources(String, String),
    /// Something that has to be there is not.
    #[error("{0} is missing")]
    Missing(String),
    /// A value is empty where one is needed.
    #[error("found nothing, expected {0}")]
    Empty(String),
    /// A row sums up the others.
    #[error("this looks like a row of totals, which is no part of the table; delete it")]
    Totals,
    /// A workbook holds a formula, but not its result.
    #[error(
        "the formula here has no stored result; open the workbook in a spreadsheet, \
         let it calculate, and save it"
    )]
    Uncomputed,
    /// A formula failed, and left this in its cell.
    #[error("found {0}, which is the error of a formula; mend the formula, or type the value")]
    FormulaError(String),
    /// A spreadsheet took what was typed for a date, as it does with `1.5` in some countries.
    #[error(
        "the spreadsheet has made a date or a time of this cell; \
         format it as a number or as text, and type the value again"
    )]
    Date,
    /// A value is not of the kind that belongs there.
    #[error("found {found:?}, expected {expected}")]
    Invalid {
        /// The value as typed.
        found: String,
        /// What belongs there.
        expected: String,
    },
    /// A name that nothing has.
    #[error("unknown {kind} {name:?}; {advice}")]
    Unknown {
        /// What the name should stand for.
        kind: &'static str,
        /// The name as typed.
        name: String,
        /// The nearest valid name, or the valid ones.
        advice: String,
    },
    /// A name that is given twice.
    #[error("duplicate {kind} {name:?}")]
    Duplicate {
        /// What the name stands for.
        kind: &'static str,
        /// The name as typed.
        name: String,
    },
    /// Values that are each well formed break a rule of the engine.
    #[error("{0}")]
    Refused(String),
}

fn hint(lookalike: &Option<String>) -> String {
    lookalike.as_ref().map(|name| format!("; is {name:?} meant to be it?")).unwrap_or_default()
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Problem {
    pub(crate) fn malformed(format: &'static str, cause: impl fmt::Display) -> Self {
        Self::Malformed { format, cause: cause.to_string() }
    }
}

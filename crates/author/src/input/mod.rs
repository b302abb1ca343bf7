//! Reads files as people save and type them, and says what is wrong with them, and where.

mod delimited;
mod error;
mod grid;
mod merged;
mod name;
mod record;
mod row;
mod style;
mod table;
mod value;
mod workbook;

pub use error::{InputError, Place, Problem};
// For the `terrella` command. Any release may change them.
#[doc(hidden)]
pub use {
    name::{Names, csv_text},
    row::Row,
    table::Layout,
    value::Value,
};

pub(crate) use {
    delimited::{SEPARATORS, decoded},
    grid::{Grid, GridRow, check_size, joined, split},
    name::{folded, guarded, unguarded},
    row::KeptRow,
    style::Style,
    table::heading,
};

#[cfg(test)]
pub(crate) use table::tests::workbook as test_workbook;

//! Reads files as people save and type them, and says what is wrong with them, and where.

mod delimited;
mod error;
mod merged;
mod name;
mod record;
mod row;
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

pub(crate) use {delimited::decoded, name::folded, row::KeptRow};

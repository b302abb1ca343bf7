//! Files as people save and type them: tables in CSV or xlsx, and the values in their cells.

mod delimited;
mod error;
mod name;
mod table;
mod value;
mod workbook;

pub use error::{InputError, Place, Problem};
pub use name::{Names, csv_text};
pub use table::{Layout, Row};
pub use value::Value;

pub(crate) use delimited::decoded;

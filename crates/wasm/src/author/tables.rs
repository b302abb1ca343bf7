//! A folder's tables as cells.

use super::{
    files::{Changes, Files, refusal},
    list,
};
use crate::Result;
use terrella_author::blueprint::edit::{self, Table, TableEdit, TableTitle};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The tables that the folder's edition reads, whether or not it has their files.
#[wasm_bindgen(js_name = listTables)]
pub fn list_tables(files: &Files) -> Result<Vec<Ts<TableTitle>>> {
    list(edit::tables(files.read()?.folder()))
}

/// A table's cells as they were typed. It throws only if the file cannot be taken apart into cells.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(files: &Files, name: &str) -> Result<Ts<Table>> {
    Ok(edit::table(files.read()?.folder(), name).map_err(refusal)?.into_ts()?)
}

/// Changes a table, and keeps its titles, comments, separator and own columns. It makes all of the
/// edits or throws. A workbook becomes CSV, and is kept under another name.
#[wasm_bindgen(js_name = editTable)]
pub fn edit_table(files: &Files, name: &str, edits: Vec<Ts<TableEdit>>) -> Result<Changes> {
    let edits = edits.iter().map(|edit| Ok(edit.to_rust()?)).collect::<Result<Vec<_>>>()?;
    edit::edit_table(files.read()?.folder(), name, &edits).map(Changes::of).map_err(refusal)
}

/// The text to put on the clipboard for these cells. A spreadsheet runs none of them as a formula.
#[wasm_bindgen(js_name = copiedCells)]
pub fn copied_cells(
    #[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue,
) -> Result<String> {
    Ok(edit::copied(&serde_wasm_bindgen::from_value::<Vec<_>>(rows)?))
}

//! The designer's own columns, which `blueprint.toml` lists for the game.

use super::document::Document;
use crate::input::{Problem, Value, folded};
use terrella::blueprint::{MAX_NAME_BYTES, MAX_OWN_CELL_BYTES, MAX_OWN_COLUMNS, TableName};

const TEXT_COLUMNS: &str = "text_columns";
const NUMBER_COLUMNS: &str = "number_columns";
pub(super) const SECTIONS: [&str; 2] = [TEXT_COLUMNS, NUMBER_COLUMNS];

pub(super) struct Listed {
    pub table: TableName,
    pub name: String,
    pub holds_numbers: bool,
}

impl Listed {
    /// A cell as the blueprint stores it, whichever way it was typed or saved.
    pub fn cell(&self, value: Value) -> Result<String, Problem> {
        if self.holds_numbers {
            Ok(value.integer(i32::MIN.into()..=i32::MAX.into())?.to_string())
        } else if value.text().len() > MAX_OWN_CELL_BYTES {
            Err(Problem::OverLimit { limit: MAX_OWN_CELL_BYTES as u64, what: "bytes in a cell" })
        } else if value.text().contains('\0') {
            Err(value.invalid("a text without a NUL, at which it would end in C"))
        } else {
            Ok(value.composed().replace("\r\n", "\n").replace('\r', "\n"))
        }
    }
}

pub(super) fn listed(document: &Document, tables: &[TableName]) -> Vec<Listed> {
    let keys = Vec::from_iter(tables.iter().map(|table| table.name()));
    let mut all: Vec<Listed> = Vec::new();
    for section in SECTIONS.iter().filter_map(|name| document.section(name, &keys)) {
        for &table in tables {
            for name in section.list(table.name(), column_name) {
                let problem = if all.len() == MAX_OWN_COLUMNS {
                    Problem::OverLimit { limit: MAX_OWN_COLUMNS as u64, what: "own columns" }
                } else if all
                    .iter()
                    .any(|it| it.table == table && folded(&it.name) == folded(&name))
                {
                    Problem::Duplicate { kind: "column", name }
                } else {
                    all.push(Listed { table, name, holds_numbers: section.name == NUMBER_COLUMNS });
                    continue;
                };
                section.refuse(table.name(), problem);
                break;
            }
        }
    }
    all
}

fn column_name(value: Value) -> Result<String, Problem> {
    let name = value.name()?;
    if name.len() > MAX_NAME_BYTES {
        return Err(value.invalid(format!("a name of at most {MAX_NAME_BYTES} bytes")));
    }
    Ok(name)
}

//! Cells on the clipboard, as spreadsheets put them there and take them.

use super::open::OpenTable;
use crate::input::{GridRow, Problem, SEPARATORS, guarded, joined, split, unguarded};

const TAB: u8 = b'\t';
/// How far down a pasted header may lie, under titles.
const HEADER_ROWS: usize = 10;

/// The text to put on the clipboard for these cells. None of them runs as a formula.
pub fn copied(rows: &[Vec<String>]) -> String {
    let line =
        |row: &Vec<String>| joined(&Vec::from_iter(row.iter().map(|it| guarded(it).into())), TAB);
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

impl OpenTable {
    /// Whether most of a pasted row names columns. A lone cell has to name the one that it is for.
    fn is_header(&self, row: &GridRow, target: usize) -> bool {
        let filled = row.cells.iter().filter(|cell| !cell.trim().is_empty());
        let columns = Vec::from_iter(filled.map(|cell| self.column_named(unguarded(cell))));
        let named = columns.iter().flatten().count();
        columns == [Some(target)] && row.cells.len() == 1
            || named >= 2 && 2 * named >= columns.len()
    }

    /// The rows below a pasted header, and that header. With one, the text may be CSV too.
    fn under_header(&self, text: &str, target: usize) -> Option<(GridRow, Vec<GridRow>)> {
        [TAB].into_iter().chain(SEPARATORS).find_map(|separator| {
            let mut rows = split(text, separator).ok()?;
            // Only a title, which has one cell, may stand above it.
            let is_title = |row: &GridRow| row.cells.iter().skip(1).all(|cell| cell.is_empty());
            let first = rows.iter().take(HEADER_ROWS).position(|row| !is_title(row)).unwrap_or(0);
            let below = rows.split_off((first + 1).min(rows.len()));
            rows.pop()
                .filter(|row| !below.is_empty() && self.is_header(row, target))
                .zip(Some(below))
        })
    }

    /// Writes over the cells from this one on, and adds the rows that are missing. Under a header,
    /// the columns go by their names, and new ones are added. Comments are stepped over.
    pub fn paste(&mut self, mut index: usize, column: usize, text: &str) -> Result<(), Problem> {
        let text = text.trim_start_matches('\u{feff}');
        let (header, rows) = match self.under_header(text, column) {
            Some((header, rows)) => (Some(header), rows),
            None => (None, split(text, TAB)?),
        };
        let has_text = |row: &&GridRow| row.cells.iter().any(|cell| !cell.trim().is_empty());
        if rows.iter().filter(has_text).filter(|row| !row.is_comment()).count()
            > self.schema.max_rows
        {
            return Err(Problem::OverLimit { limit: self.schema.max_rows as u64, what: "rows" });
        }
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut targets = Vec::new();
        for at in 0..width {
            let target = match header.as_ref().map(|row| unguarded(row.cell(at).trim())) {
                None => Some(column.saturating_add(at)).filter(|&it| it < self.headings().len()),
                Some("") => None,
                Some(name) => {
                    Some(self.column_named(name).map_or_else(|| self.add_column(name), Ok)?)
                }
            };
            if target.is_some() && targets.contains(&target) {
                let name = self.heading(target.unwrap_or_default()).to_owned();
                return Err(Problem::Duplicate { kind: "column", name });
            }
            if target.is_none() && rows.iter().any(|row| !row.cell(at).trim().is_empty()) {
                return Err(Problem::Refused(format!(
                    "column {} of the paste has no place in the table; \
                     paste further left, or copy the cells with a heading above each column",
                    at + 1
                )));
            }
            targets.push(target);
        }
        for row in rows {
            let is_comment = |index| self.grid.rows.get(index).is_some_and(GridRow::is_comment);
            if is_comment(index) && !has_text(&&row) {
                // These cells were copied from beside that comment.
            } else if row.is_comment() && (column == 0 || header.is_some()) {
                self.row_index(index + 1)?;
                if self.grid.rows.get(index).is_none_or(|it| it.cell(0) != row.cell(0)) {
                    self.insert_row(index);
                }
                let at = index.min(self.grid.rows.len() - 1);
                self.grid.rows[at].cells =
                    row.cells.iter().map(|it| guarded(unguarded(it)).into()).collect();
            } else {
                index += (index..).take_while(|&index| is_comment(index)).count();
                self.row_index(index + 1)?;
                for (at, target) in targets.iter().enumerate() {
                    target
                        .map_or(Ok(()), |to| self.set(index, to, unguarded(row.cell(at).trim())))?;
                }
            }
            index += 1;
        }
        Ok(())
    }
}

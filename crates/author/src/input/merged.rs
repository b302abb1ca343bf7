//! Merged cells, read as they look: each that a range covers has the value of its first.

use super::{
    Place, Problem,
    record::{Fault, Flaw, MAX_CELLS, Record, Records, Traits},
};
use calamine::Dimensions;

/// A range costs a few bytes however much it covers, so the size of the file does not bound this.
const MAX_MERGED_CELLS: u64 = 10_000_000;

/// A range that reaches down to the row that is being read.
struct Open {
    range: Dimensions,
    text: String,
    flaw: Option<Flaw>,
}

/// The rows of a sheet with its merged ranges filled in.
pub(super) struct Merged<R> {
    records: R,
    /// The ranges that have not begun, the next one last.
    waiting: Vec<Dimensions>,
    open: Vec<Open>,
    filled_cells: u64,
}

impl<R> Merged<R> {
    pub fn new(records: R, mut ranges: Vec<Dimensions>) -> Self {
        ranges.retain(|range| range.start.1 <= range.end.1 && (range.end.1 as usize) < MAX_CELLS);
        ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
        Self { records, waiting: ranges, open: Vec::new(), filled_cells: 0 }
    }
}

impl<R: Records> Records for Merged<R> {
    fn next(&mut self, record: &mut Record) -> Result<bool, Fault> {
        if !self.records.next(record)? {
            return Ok(false);
        }
        // Ranges count their rows from 0.
        let row = (record.row - 1) as u32;
        while let Some(range) = self.waiting.pop_if(|range| range.start.0 <= row) {
            // If its first row has gone by unseen, that row was empty.
            let first = (range.start.0 == row).then_some(range.start.1 as usize);
            let text = first.map_or("", |first| record.cell(first)).to_owned();
            self.open.push(Open { range, text, flaw: first.and_then(|at| record.traits(at).flaw) });
        }
        self.open.retain(|open| open.range.end.0 >= row);
        for Open { range, text, flaw } in &self.open {
            let (top, left) = range.start;
            self.filled_cells += u64::from(range.end.1 - left) + 1;
            if self.filled_cells > MAX_MERGED_CELLS {
                let problem = Problem::OverLimit { limit: MAX_MERGED_CELLS, what: "merged cells" };
                return Err(Fault(Place::Row(record.row), problem));
            }
            for column in (left..=range.end.1).filter(|&column| (row, column) != range.start) {
                let traits =
                    Traits { flaw: *flaw, joins_left: column > left, joins_above: row > top };
                record.put(column as usize, text, traits)?;
            }
        }
        Ok(true)
    }
}

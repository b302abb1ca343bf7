//! Places what the core's check of the rows finds, and leaves out what only follows from a fault
//! that is listed already.

use super::{
    faults::Faults,
    sheet::Sheet,
    tables::{SPAN_COLUMNS, Tables},
};
use crate::input::{InputError, Place, Problem};
use terrella::blueprint::{Axis, RowFault, TableName, ZoneDef};

/// A fault of a row, as the core gives it.
#[derive(Clone, Copy)]
pub(super) struct Breach {
    pub table: TableName,
    pub index: usize,
    pub field: &'static str,
    pub fault: RowFault,
}

impl Breach {
    /// Whether mending this would also mend a later one. Each zone along a gap notices it.
    fn is_like(&self, other: &Self) -> bool {
        let is_same_gap = matches!(self.fault, RowFault::Gap { .. }) && self.fault == other.fault;
        let is_same_row = (self.table, self.index) == (other.table, other.index);
        // The range of the greatest size is counted from the least.
        let is_same_field =
            self.field == other.field || [self.field, other.field] == ["min_size", "max_size"];
        is_same_gap || is_same_row && is_same_field
    }

    /// Whether the core judged a stand-in, and not what the designer typed.
    fn is_moot(&self, sheet: &Sheet) -> bool {
        let doubts = |index: usize| sheet.doubts(index, |_| true);
        match self.fault {
            RowFault::Unknown(TableName::Loot) => doubts(self.index),
            RowFault::DungeonLacksPiece | RowFault::UnlikePieces => !sheet.is_sound(),
            // Every other name was looked up when it was read.
            RowFault::Unknown(_) => true,
            RowFault::Gap { .. } => !sheet.is_sound(),
            RowFault::NotAir => !sheet.is_whole() || doubts(self.index),
            RowFault::Duplicate(other) | RowFault::Overlap(other) => {
                doubts(self.index) || doubts(other.into())
            }
            // The other half of the pair may be the row that could not be read.
            RowFault::UnpairedDoor => !sheet.is_sound(),
            RowFault::BadSpan | RowFault::NoIngredient => doubts(self.index),
            // The range of a size or a count depends on these columns.
            _ => sheet.doubts(self.index, |column| {
                [self.field, "shape", "min_size", "result", "model", "setting", "item"]
                    .contains(&column)
            }),
        }
    }

    fn cause(&self, sheet: &Sheet) -> String {
        match self.fault {
            RowFault::Duplicate(other) => format!("it repeats row {}", sheet.number(other.into())),
            RowFault::Overlap(other) => {
                format!("its ranges overlap those of row {}", sheet.number(other.into()))
            }
            RowFault::NotAir => {
                "the table needs a block `air` that is not solid, opaque or liquid and drops \
                 nothing"
                    .into()
            }
            fault => fault.to_string(),
        }
    }

    /// The column of its field. The core names a zone's axis, which has two.
    fn column(&self, sheet: &Sheet, zones: &[ZoneDef]) -> Option<&'static str> {
        let Some(axis) = Axis::ALL.iter().position(|axis| axis.name() == self.field) else {
            return Some(self.field).filter(|field| sheet.columns.contains(field));
        };
        let span = zones.get(self.index)?.spans[axis];
        let is_upper = match self.fault {
            RowFault::Gap { at, .. } => at == span.below,
            RowFault::Overlap(other) => {
                span.below < zones.get(usize::from(other))?.spans[axis].below
            }
            _ => true,
        };
        Some(SPAN_COLUMNS[axis][usize::from(is_upper)])
    }
}

pub(super) struct Rules<'a> {
    tables: &'a Tables<'a>,
    zones: &'a [ZoneDef],
    faults: &'a Faults,
    listed: Vec<Breach>,
}

impl<'a> Rules<'a> {
    pub fn new(tables: &'a Tables<'a>, zones: &'a [ZoneDef], faults: &'a Faults) -> Self {
        Self { tables, zones, faults, listed: Vec::new() }
    }

    pub fn refuse(&mut self, breach: Breach) {
        let sheet = self.tables.sheet(breach.table);
        if self.faults.is_full()
            || breach.is_moot(sheet)
            || self.listed.iter().any(|other| other.is_like(&breach))
        {
            return;
        }
        let place = sheet.place(breach.index, breach.column(sheet, self.zones));
        self.faults.add(InputError::new(&sheet.file, place, Problem::Refused(breach.cause(sheet))));
        self.listed.push(breach);
    }

    /// Refuses a table that needs a row and has none.
    pub fn refuse_empty(&self, table: TableName) {
        let sheet = self.tables.sheet(table);
        if sheet.is_whole() {
            let problem = Problem::Refused("the table needs at least one row".into());
            self.faults.add(InputError::new(&sheet.file, Place::File, problem));
        }
    }
}

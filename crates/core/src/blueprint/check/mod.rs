//! Refuses every blueprint that the generator could not honour.

mod places;
mod tables;
mod zones;

use super::{
    Blueprint, BlueprintError, ItemId, MAX_NAME_BYTES, RowFault, Setting, SettingFault, Table,
    TableName, table::Row,
};
use crate::{BlockId, WORLD_LIMIT};

/// Takes every fault.
pub(super) type Report<'a> = &'a mut dyn FnMut(BlueprintError);

/// Keeps the first fault. Going on past it costs far less code than a `?` after every rule.
pub(super) struct Checker<'a, 'r> {
    table: TableName,
    row: usize,
    error: Option<BlueprintError>,
    /// With this, the check goes on to the end.
    report: Option<Report<'r>>,
    /// Set by each fault, for a rule that makes sense only if some before it held.
    pub has_refused: bool,
    pub blueprint: Blueprint<'a>,
}

pub(super) fn blueprint(
    blueprint: &Blueprint,
    report: Option<Report>,
) -> Result<(), BlueprintError> {
    let (table, blueprint) = (TableName::Blocks, *blueprint);
    let mut checker = Checker { table, row: 0, error: None, report, has_refused: false, blueprint };
    checker.blocks();
    checker.settings();
    checker.biomes();
    zones::zones(&mut checker);
    checker.resources();
    checker.items();
    checker.controls();
    places::places(&mut checker);
    checker.error.map_or(Ok(()), Err)
}

impl<'a> Checker<'a, '_> {
    pub fn is_sound(&self) -> bool {
        self.error.is_none()
    }

    #[inline(never)]
    pub fn refuse(&mut self, error: BlueprintError) {
        self.has_refused = true;
        match &mut self.report {
            Some(report) => report(error),
            None => _ = self.error.get_or_insert(error),
        }
    }

    /// Checks each row of a table in turn, until a fault is found.
    pub fn each<T: Row<'a>>(
        &mut self,
        name: TableName,
        table: Table<'a, T>,
        mut check: impl FnMut(&mut Self, T),
    ) {
        let mut row = 0;
        while self.enter(name, row, table.rows.len(), T::BYTES) {
            match table.get(row) {
                Some(value) => check(self, value),
                None => self.refuse(BlueprintError::Damaged),
            }
            row += 1;
        }
    }

    /// Moves on to a row, if the table has it.
    #[inline(never)]
    fn enter(
        &mut self,
        table: TableName,
        row: usize,
        table_bytes: usize,
        row_bytes: usize,
    ) -> bool {
        let is_needed = matches!(table, TableName::Blocks | TableName::Biomes | TableName::Zones);
        if table_bytes > table.max_rows() * row_bytes || is_needed && table_bytes == 0 {
            self.refuse(BlueprintError::RowCount(table));
        }
        (self.table, self.row) = (table, row);
        self.is_sound() && row * row_bytes < table_bytes
    }

    /// The index of the row that is being checked.
    pub fn row(&self) -> usize {
        self.row
    }

    #[inline(never)]
    pub fn fault(&mut self, row: usize, field: &'static str, fault: RowFault) {
        self.refuse(BlueprintError::Row { table: self.table, row: row as u16, field, fault });
    }

    #[inline(never)]
    pub fn require(&mut self, holds: bool, field: &'static str, fault: RowFault) {
        if !holds {
            self.fault(self.row, field, fault);
        }
    }

    #[inline(never)]
    pub fn within(&mut self, field: &'static str, value: i32, least: i32, most: i32) {
        self.require((least..=most).contains(&value), field, RowFault::OutOfRange { least, most });
    }

    #[inline(never)]
    pub fn points_into(&mut self, table: TableName, field: &'static str, row: usize) {
        let rows = match table {
            TableName::Blocks => self.blueprint.blocks().len(),
            TableName::Biomes => self.blueprint.biomes().len(),
            _ => self.blueprint.items().len(),
        };
        self.require(row < rows, field, RowFault::Unknown(table));
    }

    #[inline(never)]
    fn solid_block(&mut self, field: &'static str, id: BlockId) {
        self.points_into(TableName::Blocks, field, id.index());
        self.require(self.is_solid(id.index()), field, RowFault::NotSolid);
    }

    fn is_solid(&self, row: usize) -> bool {
        self.blueprint.blocks().get(row).is_some_and(|block| block.solid)
    }

    #[inline(never)]
    fn item(&mut self, field: &'static str, id: Option<ItemId>) {
        if let Some(id) = id {
            self.points_into(TableName::Items, field, id.index());
        }
    }

    /// Checks a name, and that `repeats` holds for no earlier row.
    #[inline(never)]
    pub fn name(&mut self, name: &str, repeats: &dyn Fn(usize) -> bool) {
        let is_plain = !name.bytes().any(|byte| byte.is_ascii_control());
        self.require(
            is_plain && (1..=MAX_NAME_BYTES).contains(&name.len()),
            "name",
            RowFault::BadName,
        );
        if let Some(earlier) = (0..self.row).find(|&earlier| repeats(earlier)) {
            self.fault(self.row, "name", RowFault::Duplicate(earlier as u16));
        }
    }

    #[inline(never)]
    fn place(&mut self, x: i32, z: i32) {
        self.within("x", x, -WORLD_LIMIT, WORLD_LIMIT);
        self.within("z", z, -WORLD_LIMIT, WORLD_LIMIT);
    }

    #[inline(never)]
    pub fn require_of(&mut self, setting: Setting, holds: bool, fault: SettingFault) {
        if !holds {
            self.refuse(BlueprintError::Setting { setting, fault });
        }
    }
}

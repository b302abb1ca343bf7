//! Refuses rules that could not be followed as they read.

use super::{Behaviour, CropDef, DropDef, RuleColumn, RuleRow, RuleUnit, RulesDef};
use crate::blueprint::{BlockDef, BlueprintError, EntityKind, ItemDef, RowFault, TableName};

struct Checker<'c> {
    blocks: &'c [BlockDef<'c>],
    items: &'c [ItemDef<'c>],
    report: &'c mut dyn FnMut(BlueprintError),
}

/// What is wrong with a row as a whole: the field to blame, and why.
type Verdict = Option<(&'static str, &'static str)>;

fn unless(holds: bool, field: &'static str, why: &'static str) -> Verdict {
    (!holds).then_some((field, why))
}

impl Checker<'_> {
    fn fault_of(&self, column: &RuleColumn, cell: u16) -> Option<RowFault> {
        let (table, rows) = match column.unit {
            RuleUnit::Block => (TableName::Blocks, self.blocks.len()),
            RuleUnit::Item => (TableName::Items, self.items.len()),
            _ => {
                let (least, most) = (column.least.into(), column.most.into());
                let is_within = (column.least..=column.most).contains(&cell);
                return (!is_within).then_some(RowFault::OutOfRange { least, most });
            }
        };
        (usize::from(cell) >= rows && column.default != Some(cell))
            .then_some(RowFault::Unknown(table))
    }

    /// `judge` sees only rows whose cells are all sound.
    fn table<T: RuleRow>(&mut self, rows: &[T], judge: impl Fn(&T) -> Verdict) {
        if rows.len() > T::TABLE.max_rows() {
            return (self.report)(BlueprintError::RowCount(T::TABLE));
        }
        for (index, row) in rows.iter().enumerate() {
            let mut columns = T::COLUMNS.iter().enumerate();
            let twin = rows[..index].iter().position(|other| other.cell(0) == row.cell(0));
            let twin = twin.filter(|_| T::TABLE != TableName::Drops);
            let fault = columns
                .find_map(|(at, column)| Some((column.name, self.fault_of(column, row.cell(at))?)))
                .or(twin.map(|twin| (T::COLUMNS[0].name, RowFault::Duplicate(twin as u16))))
                .or_else(|| judge(row).map(|(field, why)| (field, RowFault::Rule(why))));
            if let Some((field, fault)) = fault {
                let (table, row) = (T::TABLE, index as u16);
                (self.report)(BlueprintError::Row { table, row, field, fault });
            }
        }
    }
}

/// Whether the stages from this one on come to an end in time.
fn ripens(crops: &[CropDef], first: &CropDef) -> bool {
    let next =
        |stage: &&CropDef| crops.iter().find(|it| stage.trunk == 0 && it.block == stage.next);
    core::iter::successors(Some(first), next).nth(CropDef::MOST_STAGES).is_none()
}

impl CropDef {
    /// The most stages that follow each other.
    pub const MOST_STAGES: usize = 16;
}

impl DropDef {
    /// The most rows of one block or creature.
    pub const MOST_ROWS: usize = 8;
}

pub(in crate::blueprint) fn check(
    rules: &RulesDef<'_>,
    (blocks, items): (&[BlockDef<'_>], &[ItemDef<'_>]),
    report: &mut dyn FnMut(BlueprintError),
) {
    let mut checker = Checker { blocks, items, report };
    checker.table(rules.materials, |row| {
        let is_chest = blocks[row.block.index()].entity == EntityKind::Chest;
        let is_moved = row.behaviour == Behaviour::Falls;
        unless(row.block.index() > 0, "block", "air has no material")
            .or(unless(
                is_chest || row.behaviour != Behaviour::Furnace,
                "behaviour",
                "a furnace needs `chest` as its entity in the blocks table",
            ))
            .or(unless(
                !is_moved || blocks[row.block.index()].entity == EntityKind::None,
                "behaviour",
                "a chest or a sign cannot fall",
            ))
    });
    checker.table(rules.liquids, |row| {
        let is_solid = row.hardens_to.is_none_or(|block| blocks[block.index()].solid);
        unless(blocks[row.block.index()].liquid, "block", "the block must be liquid")
            .or(unless(is_solid, "hardens_to", "the block must be solid"))
            .or(unless(
                row.full.is_some() == row.empty.is_some(),
                "empty",
                "give both the full and the empty item, or neither",
            ))
    });
    checker.table(rules.crops, |row| {
        unless(row.block.index() > 0, "block", "air does not grow")
            .or(unless(ripens(rules.crops, row), "next", "the stages must end within 16"))
            .or(unless(row.crown.is_none() || row.trunk > 0, "trunk", "a crown needs a trunk"))
    });
    checker.table(rules.gear, |row| {
        let is_single = items[row.item.index()].stack == 1;
        unless(row.uses == 0 || is_single, "uses", "an item that wears out must stack to 1")
    });
    checker.table(rules.drops, |row| {
        let is_known = |name| rules.creatures.iter().any(|creature| creature.name == name);
        let counts = row.max_count == 0 || row.min_count <= row.max_count;
        let earlier = rules.drops.iter().take_while(|other| !core::ptr::eq(*other, row));
        let alike = earlier.filter(|it| (it.block, it.creature) == (row.block, row.creature));
        let has_room = alike.count() < DropDef::MOST_ROWS;
        unless(row.block.is_some() != row.creature.is_some(), "block", "name a block or a creature")
            .or(unless(row.creature.is_none_or(is_known), "creature", "there is no such creature"))
            .or(unless(counts, "max_count", "it must not be below min_count"))
            .or(unless(has_room, "item", "one block or creature has at most 8 rows"))
    });
    checker.table(rules.smelting, |row| {
        unless(row.item != row.result, "result", "it must differ from the item")
    });
    checker.table(rules.creatures, |_| None);
}

//! The tables by which a world lives.
//!
//! Their section holds the tables in the order of [`TableName::RULES`], each after its length as a
//! `u32`. Every cell is a `u16`. Reading is safe on any bytes, so a game links no check of them.

mod check;
mod rows;
mod schema;

pub(super) use check::check;
pub use rows::*;
pub use schema::{RuleColumn, RuleRow, RuleTable, RuleUnit};

use super::tagged::{Tag, take_counted};
use super::writer::{Writer, each};
use super::{Blueprint, TableName};

/// The rule tables of a blueprint, before they are encoded.
///
/// It may gain fields, so end a literal with `..RulesDef::NONE`.
#[derive(Clone, Copy, Debug)]
pub struct RulesDef<'a> {
    /// How blocks are dug, and how they behave.
    pub materials: &'a [MaterialDef],
    /// The liquids that flow.
    pub liquids: &'a [LiquidDef],
    /// What grows.
    pub crops: &'a [CropDef],
    /// Tools, weapons, food and fuel.
    pub gear: &'a [GearDef],
    /// What blocks and creatures leave.
    pub drops: &'a [DropDef],
    /// What a furnace makes.
    pub smelting: &'a [SmeltDef],
    /// What walks about.
    pub creatures: &'a [CreatureDef],
}

impl RulesDef<'_> {
    /// No rule at all.
    pub const NONE: Self = Self {
        materials: &[],
        liquids: &[],
        crops: &[],
        gear: &[],
        drops: &[],
        smelting: &[],
        creatures: &[],
    };

    /// How many rows each of [`TableName::RULES`] has.
    pub(super) const fn lens(&self) -> [usize; TableName::RULES.len()] {
        let Self { materials, liquids, crops, gear, drops, smelting, creatures } = *self;
        [
            materials.len(),
            liquids.len(),
            crops.len(),
            gear.len(),
            drops.len(),
            smelting.len(),
            creatures.len(),
        ]
    }

    pub(super) const fn write(&self, writer: &mut Writer<'_>) {
        if matches!(self.lens(), [0, 0, 0, 0, 0, 0, 0]) {
            return;
        }
        let section = writer.begin_tagged();
        macro_rules! write_tables {
            ($($table:ident),+) => {$(
                let start = writer.begin_counted();
                each!(row in self.$table => { each!(cell in row.to_cells() => { writer.u16(*cell) }); });
                writer.put(start, &((writer.len - start - 4) as u32).to_le_bytes());
            )+};
        }
        write_tables!(materials, liquids, crops, gear, drops, smelting, creatures);
        writer.end_tagged(section, Tag::Rules);
    }
}

/// The rule tables of a blueprint, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a>(&'a [u8]);

impl<'a> Blueprint<'a> {
    /// Its rule tables, which are empty in a blueprint that has none.
    pub fn rules(&self) -> Rules<'a> {
        Rules(self.tagged(Tag::Rules))
    }
}

impl<'a> Rules<'a> {
    /// The table that holds rows of this type: `rules.table::<CreatureDef>()`.
    pub fn table<T: RuleRow>(self) -> RuleTable<'a, T> {
        RuleTable::new(self.bytes_of(T::TABLE))
    }

    /// The row of a table whose first column names this block or item.
    pub fn row<T: RuleRow>(self, id: usize) -> Option<T> {
        self.table().find(id)
    }

    #[inline(never)]
    fn bytes_of(self, table: TableName) -> &'a [u8] {
        let (mut rest, index) = (self.0, table as usize - TableName::RULES[0] as usize);
        core::iter::from_fn(|| take_counted(&mut rest)).nth(index).unwrap_or_default()
    }
}

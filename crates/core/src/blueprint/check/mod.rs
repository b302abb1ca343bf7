//! Refuses every blueprint that the generator could not honour.

mod places;
mod zones;

use super::{
    Blueprint, BlueprintError, MAX_IMAGE_SIDE, MAX_NAME_BYTES, RowFault, SETTING_BYTES, Section,
    Setting, SettingFault, Table, TableName, WHOLE, rows::*, settings, table::Row,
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

    fn settings(&mut self) {
        use Setting::*;
        const ASCENDING: [[Setting; 2]; 7] = [
            [Highest, Height],
            [WaterLevel, Height],
            [Base, Height],
            [Lowest, Highest],
            [Lowest, WaterLevel],
            [OceanBelow, PlainBelow],
            [PlainBelow, HillBelow],
        ];
        let blueprint = self.blueprint;
        let (entries, rest) = blueprint.section(Section::Settings).as_chunks::<SETTING_BYTES>();
        if entries.iter().any(|entry| usize::from(entry[0]) >= Setting::ALL.len()) {
            return self.refuse(BlueprintError::Newer);
        } else if !rest.is_empty() || entries.len() > Setting::ALL.len() {
            return self.refuse(BlueprintError::Damaged);
        }
        self.require_of(
            Height,
            matches!(blueprint.setting(Height), 64 | 128 | 256),
            SettingFault::NotAHeight,
        );
        for &setting in Setting::ALL {
            let value = blueprint.setting(setting);
            self.require_of(setting, setting.range().contains(&value), SettingFault::OutOfRange);
            if setting.is_block() {
                self.require_of(
                    setting,
                    (value as usize) < blueprint.blocks().len(),
                    SettingFault::UnknownBlock,
                );
                let is_floor = matches!(setting, StoneBlock | RoadBlock);
                self.require_of(
                    setting,
                    !is_floor || self.is_solid(value as usize),
                    SettingFault::NotSolid,
                );
            }
        }
        for (setting, newest) in [
            (Landform, settings::Landform::Planet as i32),
            (PatchFrom, settings::PatchFrom::Slope as i32),
        ] {
            let is_known = blueprint.setting(setting) != newest || blueprint.setting(Edition) >= 2;
            self.require_of(setting, is_known, SettingFault::NeedsEdition);
        }
        let is_endless = blueprint.setting(WorldWidth) == 0;
        let is_whole = is_endless == (blueprint.setting(WorldDepth) == 0);
        self.require_of(WorldWidth, is_whole, SettingFault::OutOfRange);
        for &[low, high] in &ASCENDING {
            self.require_of(
                low,
                blueprint.setting(low) < blueprint.setting(high),
                SettingFault::NotBelow(high),
            );
        }
    }

    fn blocks(&mut self) {
        let table = self.blueprint.blocks();
        self.each(TableName::Blocks, table, |checker, block| {
            checker.name(block.name, &|other| {
                table.get(other).is_some_and(|other| other.name == block.name)
            });
            let is_air = block.name == "air" && !(block.solid || block.opaque || block.liquid);
            let is_empty = block.drop.is_none() && block.entity == EntityKind::None;
            checker.require(checker.row > 0 || is_air && is_empty, "name", RowFault::NotAir);
            checker.item("drop", block.drop);
        });
    }

    fn biomes(&mut self) {
        let table = self.blueprint.biomes();
        self.each(TableName::Biomes, table, |checker, biome| {
            checker.name(biome.name, &|other| {
                table.get(other).is_some_and(|other| other.name == biome.name)
            });
            checker.solid_block("top", biome.top);
            checker.solid_block("bed", biome.bed);
            checker.solid_block("soil", biome.soil);
            checker.within("lift", biome.lift.into(), -32, 32);
        });
    }

    fn resources(&mut self) {
        let table = self.blueprint.resources();
        let kind = |row: ResourceDef| (row.biome, row.shape, row.block, row.crown);
        self.each(TableName::Resources, table, |checker, resource| {
            let repeats =
                |other: ResourceDef| other.name == resource.name && kind(other) == kind(resource);
            checker.name(resource.name, &|other| table.get(other).is_some_and(repeats));
            checker.points_into(
                TableName::Biomes,
                "biome",
                resource.biome.unwrap_or_default().index(),
            );
            checker.points_into(TableName::Blocks, "block", resource.block.index());
            checker.points_into(TableName::Blocks, "crown", resource.crown.index());
            // A wide crown starts above a walker's head.
            let (least, min_size) =
                (if resource.shape.is_wide() { 4 } else { 1 }, resource.min_size.into());
            checker.within("min_size", min_size, least, 32);
            checker.within("max_size", resource.max_size.into(), min_size, min_size + 7);
        });
        for biome in 0..self.blueprint.biomes().len().min(TableName::Biomes.max_rows()) {
            let (mut surface, mut wide, mut veins) = (0, 0, 0);
            // Only the row that tips a biome over is at fault.
            self.has_refused = false;
            self.each(TableName::Resources, table.unnamed(), |checker, resource| {
                if !checker.has_refused && resource.biome.is_none_or(|other| other.index() == biome)
                {
                    let share = i32::from(resource.share);
                    *if resource.shape == Shape::Vein { &mut veins } else { &mut surface } += share;
                    wide += if resource.shape.is_wide() { share } else { 0 };
                    checker.require(
                        surface.max(veins) <= WHOLE,
                        "share",
                        RowFault::SharesOverWhole,
                    );
                    checker.require(wide <= WHOLE / 16, "share", RowFault::TreesTooDense);
                }
            });
        }
    }

    fn items(&mut self) {
        let table = self.blueprint.items();
        self.each(TableName::Items, table, |checker, item| {
            checker.name(item.name, &|other| {
                table.get(other).is_some_and(|other| other.name == item.name)
            });
            checker.within("stack", item.stack.into(), 1, 255);
            checker.points_into(
                TableName::Blocks,
                "places",
                item.places.unwrap_or_default().index(),
            );
        });
        self.each(TableName::Recipes, self.blueprint.recipes(), |checker, recipe| {
            checker.item("result", Some(recipe.result));
            let stack = table.get(recipe.result.index()).map_or(0, |item| item.stack);
            checker.within("count", recipe.count.into(), 1, stack.into());
            checker.require(
                recipe.grid.iter().any(Option::is_some),
                "grid",
                RowFault::NoIngredient,
            );
            recipe.grid.iter().for_each(|&slot| checker.item("grid", slot));
        });
    }

    fn controls(&mut self) {
        let table = self.blueprint.pins();
        self.each(TableName::Pins, table, |checker, pin| {
            let repeats =
                |other: PinDef| other.name == pin.name || (other.x, other.z) == (pin.x, pin.z);
            checker.name(pin.name, &|other| table.get(other).is_some_and(repeats));
            checker.place(pin.x, pin.z);
        });
        self.each(TableName::Images, self.blueprint.control_images(), |checker, image| {
            checker.place(image.x, image.z);
            checker.within("width", image.width.into(), 1, MAX_IMAGE_SIDE.into());
            checker.within("rows", image.rows.into(), 1, MAX_IMAGE_SIDE.into());
            checker.within("scale", image.scale as i32, WHOLE / 8, WHOLE * 1024);
            checker.within("influence", image.influence.into(), 0, WHOLE);
            checker.within("fade", image.fade.into(), 0, 16_384);
            if image.kind == ImageKind::Biome {
                let last = image.pixels.iter().fold(1, |last, &pixel| last.max(pixel));
                checker.points_into(TableName::Biomes, "pixels", usize::from(last) - 1);
            }
        });
    }
}

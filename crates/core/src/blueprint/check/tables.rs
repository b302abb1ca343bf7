//! The rules of the settings, and of the tables that every blueprint has.

use super::Checker;
use crate::blueprint::{
    BlueprintError, MAX_IMAGE_SIDE, RowFault, SETTING_BYTES, Section, Setting, SettingFault,
    TableName, WHOLE, rows::*, settings,
};

impl Checker<'_, '_> {
    pub(super) fn settings(&mut self) {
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

    pub(super) fn blocks(&mut self) {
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

    pub(super) fn biomes(&mut self) {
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

    pub(super) fn resources(&mut self) {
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

    pub(super) fn items(&mut self) {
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

    pub(super) fn controls(&mut self) {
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

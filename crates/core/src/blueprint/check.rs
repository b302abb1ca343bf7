//! Refuses every blueprint that the generator could not honour.

use super::{
    Blueprint, BlueprintError, MAX_IMAGE_SIDE, RowFault, SETTING_BYTES, Section, Setting,
    SettingFault, Table, TableName, WHOLE, rows::*, table::Row, zone_check,
};
use crate::{BlockId, WORLD_LIMIT};

pub(super) type Checked = Result<(), BlueprintError>;

/// The row that is being checked.
#[derive(Clone, Copy)]
pub(super) struct At(pub TableName, pub usize);

impl At {
    pub(super) fn fault(self, field: &'static str, fault: RowFault) -> BlueprintError {
        BlueprintError::Row { table: self.0, row: self.1 as u16, field, fault }
    }

    #[inline(never)]
    pub(super) fn require(self, holds: bool, field: &'static str, fault: RowFault) -> Checked {
        if holds { Ok(()) } else { Err(self.fault(field, fault)) }
    }

    #[inline(never)]
    fn within(self, field: &'static str, value: i32, least: i32, most: i32) -> Checked {
        self.require((least..=most).contains(&value), field, RowFault::OutOfRange { least, most })
    }

    #[inline(never)]
    fn block(
        self,
        blueprint: &Blueprint,
        field: &'static str,
        id: BlockId,
        solid: bool,
    ) -> Checked {
        match blueprint.block(id) {
            Some(block) => self.require(block.solid || !solid, field, RowFault::NotSolid),
            None => Err(self.fault(field, RowFault::Unknown(TableName::Blocks))),
        }
    }

    #[inline(never)]
    fn item(self, blueprint: &Blueprint, field: &'static str, id: Option<ItemId>) -> Checked {
        let known = id.is_none_or(|id| blueprint.item(id).is_some());
        self.require(known, field, RowFault::Unknown(TableName::Items))
    }

    /// Checks a name, and that `repeats` holds for no earlier row.
    #[inline(never)]
    fn name(self, name: &str, repeats: &dyn Fn(usize) -> bool) -> Checked {
        let fits = (1..=super::MAX_NAME_BYTES).contains(&name.len());
        self.require(
            fits && !name.bytes().any(|byte| byte.is_ascii_control()),
            "name",
            RowFault::BadName,
        )?;
        match (0..self.1).find(|&earlier| repeats(earlier)) {
            Some(earlier) => Err(self.fault("name", RowFault::Duplicate(earlier as u16))),
            None => Ok(()),
        }
    }
}

pub(super) fn blueprint(blueprint: &Blueprint) -> Checked {
    readable(blueprint.blocks(), TableName::Blocks)?;
    readable(blueprint.biomes(), TableName::Biomes)?;
    readable(blueprint.zones(), TableName::Zones)?;
    readable(blueprint.resources(), TableName::Resources)?;
    readable(blueprint.items(), TableName::Items)?;
    readable(blueprint.recipes(), TableName::Recipes)?;
    readable(blueprint.pins(), TableName::Pins)?;
    readable(blueprint.control_images(), TableName::Images)?;
    blocks(blueprint)?;
    settings(blueprint)?;
    biomes(blueprint)?;
    zone_check::zones(blueprint)?;
    resources(blueprint)?;
    items(blueprint)?;
    controls(blueprint)
}

fn readable<'a, T: Row<'a>>(table: Table<'a, T>, name: TableName) -> Checked {
    let needed = matches!(name, TableName::Blocks | TableName::Biomes | TableName::Zones);
    if table.rows.len() > name.max_rows() * T::BYTES || needed && table.is_empty() {
        return Err(BlueprintError::RowCount(name));
    }
    let whole = table.iter().count() * T::BYTES == table.rows.len();
    if whole { Ok(()) } else { Err(BlueprintError::Damaged) }
}

fn settings(blueprint: &Blueprint) -> Checked {
    use Setting::*;
    let (entries, rest) = blueprint.section(Section::Settings).as_chunks::<SETTING_BYTES>();
    if entries.iter().any(|entry| usize::from(entry[0]) >= Setting::ALL.len()) {
        return Err(BlueprintError::Newer);
    }
    if !rest.is_empty() || entries.len() > Setting::ALL.len() {
        return Err(BlueprintError::Damaged);
    }
    let refuse = |setting, fault| Err(BlueprintError::Setting { setting, fault });
    if ![64, 128, 256].contains(&blueprint.setting(Height)) {
        return refuse(Height, SettingFault::NotAHeight);
    }
    for &setting in Setting::ALL {
        let value = blueprint.setting(setting);
        if !setting.range().contains(&value) {
            return refuse(setting, SettingFault::OutOfRange);
        }
        if setting.is_block() {
            match blueprint.blocks().get(value as usize) {
                None => return refuse(setting, SettingFault::UnknownBlock),
                Some(block) if !block.solid && matches!(setting, StoneBlock | RoadBlock) => {
                    return refuse(setting, SettingFault::NotSolid);
                }
                Some(_) => {}
            }
        }
    }
    let ascending = [
        (Highest, Height),
        (WaterLevel, Height),
        (Base, Height),
        (Lowest, Highest),
        (Lowest, WaterLevel),
        (OceanBelow, PlainBelow),
        (PlainBelow, HillBelow),
    ];
    match ascending.iter().find(|(low, high)| blueprint.setting(*low) >= blueprint.setting(*high)) {
        Some(&(low, high)) => refuse(low, SettingFault::NotBelow(high)),
        None => Ok(()),
    }
}

fn blocks(blueprint: &Blueprint) -> Checked {
    let table = blueprint.blocks();
    for (row, block) in table.iter().enumerate() {
        let at = At(TableName::Blocks, row);
        at.name(block.name, &|other| {
            table.get(other).is_some_and(|other| other.name == block.name)
        })?;
        let is_air = block.name == "air" && !(block.solid || block.opaque || block.liquid);
        let is_empty = block.drop.is_none() && block.entity == EntityKind::None;
        at.require(row > 0 || is_air && is_empty, "name", RowFault::NotAir)?;
        at.item(blueprint, "drop", block.drop)?;
    }
    Ok(())
}

fn biomes(blueprint: &Blueprint) -> Checked {
    let table = blueprint.biomes();
    for (row, biome) in table.iter().enumerate() {
        let at = At(TableName::Biomes, row);
        at.name(biome.name, &|other| {
            table.get(other).is_some_and(|other| other.name == biome.name)
        })?;
        for (field, block) in [("top", biome.top), ("bed", biome.bed), ("soil", biome.soil)] {
            at.block(blueprint, field, block, true)?;
        }
        at.within("lift", biome.lift.into(), -32, 32)?;
    }
    Ok(())
}

fn resources(blueprint: &Blueprint) -> Checked {
    let table = blueprint.resources();
    let kind = |row: ResourceDef| (row.biome, row.shape, row.block, row.crown);
    for (row, resource) in table.iter().enumerate() {
        let at = At(TableName::Resources, row);
        let repeats =
            |other: ResourceDef| other.name == resource.name && kind(other) == kind(resource);
        at.name(resource.name, &|other| table.get(other).is_some_and(repeats))?;
        let known = resource.biome.is_none_or(|biome| blueprint.biome(biome).is_some());
        at.require(known, "biome", RowFault::Unknown(TableName::Biomes))?;
        at.block(blueprint, "block", resource.block, false)?;
        at.block(blueprint, "crown", resource.crown, false)?;
        // A wide crown starts above a walker's head.
        let least = if resource.shape.is_wide() { 4 } else { 1 };
        let min_size = resource.min_size.into();
        at.within("min_size", min_size, least, 32)?;
        at.within("max_size", resource.max_size.into(), min_size, min_size + 7)?;
    }
    for biome in 0..blueprint.biomes().len() {
        let (mut surface, mut wide, mut veins) = (0, 0, 0);
        for (row, resource) in table.unnamed().iter().enumerate() {
            if resource.biome.is_some_and(|other| other.index() != biome) {
                continue;
            }
            let share = i32::from(resource.share);
            *if resource.shape == Shape::Vein { &mut veins } else { &mut surface } += share;
            wide += if resource.shape.is_wide() { share } else { 0 };
            let at = At(TableName::Resources, row);
            at.require(surface.max(veins) <= WHOLE, "share", RowFault::SharesOverWhole)?;
            at.require(wide <= WHOLE / 16, "share", RowFault::TreesTooDense)?;
        }
    }
    Ok(())
}

fn items(blueprint: &Blueprint) -> Checked {
    let table = blueprint.items();
    for (row, item) in table.iter().enumerate() {
        let at = At(TableName::Items, row);
        at.name(item.name, &|other| table.get(other).is_some_and(|other| other.name == item.name))?;
        at.within("stack", item.stack.into(), 1, 255)?;
        at.block(blueprint, "places", item.places.unwrap_or(BlockId::AIR), false)?;
    }
    for (row, recipe) in blueprint.recipes().iter().enumerate() {
        let at = At(TableName::Recipes, row);
        at.item(blueprint, "result", Some(recipe.result))?;
        let stack = blueprint.item(recipe.result).map_or(0, |item| item.stack);
        at.within("count", recipe.count.into(), 1, stack.into())?;
        at.require(recipe.grid != [None; 9], "grid", RowFault::NoIngredient)?;
        for slot in recipe.grid {
            at.item(blueprint, "grid", slot)?;
        }
    }
    Ok(())
}

fn controls(blueprint: &Blueprint) -> Checked {
    let place = |at: At, x, z| {
        at.within("x", x, -WORLD_LIMIT, WORLD_LIMIT)?;
        at.within("z", z, -WORLD_LIMIT, WORLD_LIMIT)
    };
    let table = blueprint.pins();
    for (row, pin) in table.iter().enumerate() {
        let at = At(TableName::Pins, row);
        let repeats =
            |other: PinDef| other.name == pin.name || (other.x, other.z) == (pin.x, pin.z);
        at.name(pin.name, &|other| table.get(other).is_some_and(repeats))?;
        place(at, pin.x, pin.z)?;
    }
    for (row, image) in blueprint.control_images().iter().enumerate() {
        let at = At(TableName::Images, row);
        place(at, image.x, image.z)?;
        at.within("width", image.width.into(), 1, MAX_IMAGE_SIDE.into())?;
        at.within("rows", image.rows.into(), 1, MAX_IMAGE_SIDE.into())?;
        at.within("scale", image.scale as i32, WHOLE / 8, WHOLE * 1024)?;
        at.within("influence", image.influence.into(), 0, WHOLE)?;
        at.within("fade", image.fade.into(), 0, 16_384)?;
        if image.kind == ImageKind::Biome {
            let biomes = blueprint.biomes().len();
            let known = image.pixels.iter().all(|&pixel| usize::from(pixel) <= biomes);
            at.require(known, "pixels", RowFault::Unknown(TableName::Biomes))?;
        }
    }
    Ok(())
}

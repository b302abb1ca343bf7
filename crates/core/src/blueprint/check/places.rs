//! Refuses structures that the generator could not honour.

use super::Checker;
use crate::blueprint::{BlueprintError, RowFault, Setting, SettingFault, TableName, WHOLE};
use crate::blueprint::{
    MAX_BUILDING_SIDE, MAX_MODEL_BYTES, MAX_MODEL_SIDE, MAX_ROOM_SIDE, Model, Placement, Places,
    Side, StructureDef, VoxelKind,
};
use crate::column::FEATURE_REACH;

#[inline(never)]
pub(super) fn places(checker: &mut Checker) {
    let blueprint = checker.blueprint;
    if !blueprint.has_places() {
        return;
    }
    let places = blueprint.places();
    let is_known = blueprint.setting(Setting::Edition) >= 2;
    checker.require_of(Setting::Edition, is_known, SettingFault::NeedsEdition);
    if places.model_bytes() > MAX_MODEL_BYTES {
        checker.refuse(BlueprintError::ModelsTooLarge);
    }
    checker.each(TableName::Structures, places.structures(), |checker, structure| {
        checker.name(structure.name, &|_| false);
        for &biome in structure.biomes {
            checker.points_into(TableName::Biomes, "biome", biome.into());
        }
        checker.within("weight", structure.weight.into(), 1, 255);
        if structure.placement.is_scattered() {
            checker.within("spacing", structure.spacing.into(), 16, 60_000);
        }
        loot(checker, &places, structure.loot, "loot");
        match places.model(structure.model).filter(Model::is_whole) {
            Some(model) => self::model(checker, &places, &structure, &model),
            None => checker.require(false, "model", RowFault::BadModel),
        }
    });
    checker.each(TableName::Loot, places.loot(), |checker, loot| {
        checker.name(loot.name, &|_| false);
        checker.points_into(TableName::Items, "item", loot.item.index());
        checker.within("chance", loot.chance.into(), 0, WHOLE);
        let stack = blueprint.item(loot.item).map_or(255, |item| item.stack.into());
        checker.within("min_count", loot.min_count.into(), 1, stack);
        checker.within("max_count", loot.max_count.into(), loot.min_count.into(), stack);
    });
    checker.each(TableName::Pins, places.pins(), |checker, pin| {
        let is_known = pin.structure.is_none_or(|row| places.piece(row).is_some());
        checker.require(is_known, "structure", RowFault::Unknown(TableName::Structures));
    });
}

fn loot(checker: &mut Checker, places: &Places, name: &str, field: &'static str) {
    let is_known = name.is_empty() || places.loot().iter().any(|row| row.name == name);
    checker.require(is_known, field, RowFault::Unknown(TableName::Loot));
}

fn model(checker: &mut Checker, places: &Places, structure: &StructureDef, model: &Model) {
    let [width, height, depth] = model.size();
    let most = match structure.placement {
        Placement::Tree => 2 * FEATURE_REACH as u8 + 1,
        placement if placement.is_of_town() => MAX_BUILDING_SIDE,
        placement if placement.is_of_dungeon() => MAX_ROOM_SIDE,
        _ => MAX_MODEL_SIDE,
    };
    let fits = [width, depth].iter().all(|side| (1..=most).contains(side));
    checker.require(fits, "model", RowFault::ModelTooWide(most));
    let tallest = match structure.placement {
        Placement::Landing | Placement::Room => MAX_ROOM_SIDE,
        // The bottom layer of the world stays.
        _ => (checker.blueprint.height().blocks() - 1).min(MAX_MODEL_SIDE.into()) as u8,
    };
    checker.require((1..=tallest).contains(&height), "model", RowFault::ModelTooTall(tallest));
    checker.within("sink", structure.sink.into(), 0, height.into());
    for voxel in model.legend() {
        checker.points_into(TableName::Blocks, "model", voxel.block.index());
        let block = checker.blueprint.block(voxel.block).filter(|_| voxel.kind != VoxelKind::Keep);
        if block.is_some_and(|block| block.entity == crate::blueprint::EntityKind::Chest) {
            loot(checker, places, voxel.text, "model");
        }
    }
    if structure.placement.is_of_dungeon() {
        dungeon_piece(checker, places, model);
    }
}

/// A dungeon's rooms lie on a grid, and each cell of it needs a piece whatever its neighbours are.
fn dungeon_piece(checker: &mut Checker, places: &Places, model: &Model) {
    let namesake = places.namesake(checker.row() as u8);
    let pieces = |wanted: Placement| {
        let rows =
            places.outline().filter(move |&(_, it, first)| it == wanted && Some(first) == namesake);
        rows.filter_map(|(row, ..)| Some(places.piece(row)?.1))
    };
    let joins_all = |model: Model| Side::ALL.iter().all(|&side| model.joins(side));
    let is_whole = pieces(Placement::Entrance).next().is_some()
        && pieces(Placement::Stairs).next().is_some()
        && pieces(Placement::Landing).next().is_some_and(joins_all)
        && pieces(Placement::Room).any(joins_all);
    checker.require(is_whole, "role", RowFault::DungeonLacksPiece);
    let side = pieces(Placement::Landing).next().map(|landing| landing.size()[0]);
    let [width, _, depth] = model.size();
    let is_alike = width == depth && side.is_none_or(|side| side == width);
    checker.require(is_alike, "model", RowFault::UnlikePieces);
}

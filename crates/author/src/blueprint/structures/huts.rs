//! The houses of a second-edition folder that has none of its own, built of its `wall_block` and
//! `roof_block`.

use super::row::Structure;
use crate::blueprint::models::{Models, OwnedModel};
use std::path::PathBuf;
use terrella::blueprint::{CellKind, EntityKind, Placement, Setting, Source, StructureDef};

/// The width and depth of each house, and how often it is chosen.
const HOUSES: [([usize; 2], u8); 3] = [([5, 5], 2), ([7, 5], 4), ([7, 9], 2)];
const WALL_BLOCKS: usize = 3;

fn layers([width, depth]: [usize; 2]) -> String {
    let symbol = |x: usize, y: usize, z: usize| {
        let inset = x.min(width - 1 - x).min(z).min(depth - 1 - z);
        let (is_middle, is_door) =
            (x == width / 2 || z == depth / 2, x == width / 2 && z == depth - 1);
        match y.checked_sub(WALL_BLOCKS) {
            Some(rise) => {
                if inset >= rise {
                    'r'
                } else {
                    '-'
                }
            }
            None if inset > 0 => '.',
            None if is_door && y < 2 => 'D',
            None if is_middle && y == 1 => '.',
            None => 'w',
        }
    };
    let layer = |y| {
        let rows =
            (0..depth).flat_map(move |z| (0..width).map(move |x| symbol(x, y, z)).chain(['\n']));
        format!("layer\n{}", String::from_iter(rows))
    };
    (0..WALL_BLOCKS + width.min(depth).div_ceil(2)).map(layer).collect()
}

/// Their rows, and that of a sign if there is a block for one. A world without towns gets none.
pub(super) fn rows(source: &Source, models: &mut Models) -> Vec<Structure> {
    let has_towns = source.settings.get(Setting::Towns) != 0
        || source.pins.iter().any(|pin| pin.kind == CellKind::Town);
    let name = |setting| {
        source.blocks.get(source.settings.get(setting) as usize).map_or("", |block| block.name)
    };
    let legend = format!(
        "w = {}\nr = {}\nD = air door\n",
        name(Setting::WallBlock),
        name(Setting::RoofBlock)
    );
    let houses =
        HOUSES.map(|(size, weight)| (legend.clone() + &layers(size), Placement::House, weight));
    let sign = source.blocks.iter().find(|block| block.entity == EntityKind::Sign);
    let sign = sign.map(|block| (format!("S = {}\nlayer\nS", block.name), Placement::Sign, 1));
    // A fault of the blocks' table, or a folder that is full of models, is reported where it lies.
    let row = |(text, placement, weight): (String, Placement, u8)| {
        let file = PathBuf::from(placement.name());
        let model = OwnedModel::from_text(&file, &text, &models.blocks).ok()?;
        let plain = Structure::plain(placement.name(), models.add(file, model).ok()?, placement);
        Some(Structure { def: StructureDef { weight, ..plain.def }, ..plain })
    };
    houses.into_iter().chain(sign).filter(|_| has_towns).filter_map(row).collect()
}

//! A world that is thick with small structures, so that every session meets their chests and signs.

use terrella::Face;
use terrella::blueprint::{
    LootDef, ModelDef, Placement, PlacesDef, Setting, Source, StructureDef, TownSize, Voxel,
    VoxelKind,
};

/// What stands for it among the names of the presets, and the preset that it is made from.
pub const CAMPS: &str = "camps";
pub(crate) const BASE: &str = "patchwork";

/// A chest in the ground under another, a sign with a text and one with its place's name.
const VOXELS: &[u8] = b"#C#---\
                        SCN.#.";

/// Adds the camps, of the blocks and items that this release has.
pub(crate) fn with_camps(mut source: Source<'static>) -> Source<'static> {
    let voxel = |symbol, name: &str, text: &'static str| {
        let row = |name| source.blocks.iter().position(|block| block.name == name);
        let block =
            row(name).or(row("stone")).and_then(terrella::BlockId::new).expect("stone stays");
        Voxel {
            symbol,
            kind: VoxelKind::Block,
            block,
            facing: (!text.is_empty()).then_some(Face::West),
            text,
        }
    };
    let legend = vec![
        Voxel { kind: VoxelKind::Keep, ..voxel(b'-', "air", "") },
        voxel(b'.', "air", ""),
        voxel(b'#', "planks", ""),
        voxel(b'C', "chest", "supplies"),
        voxel(b'S', "sign", "Camp"),
        voxel(b'N', "sign", ""),
    ];
    let loot = [("log", 10_000), ("coal", 5_000)].map(|(item, chance)| {
        let row =
            source.items.iter().position(|row| row.name == item).expect("no update removes it");
        LootDef {
            name: "supplies",
            item: terrella::blueprint::ItemId(row as u16),
            chance,
            min_count: 1,
            max_count: 9,
        }
    });
    let models =
        vec![ModelDef { name: "camp", size: [3, 2, 2], legend: legend.leak(), voxels: VOXELS }];
    let structures = &[StructureDef {
        name: "camp",
        model: 0,
        placement: Placement::Wild,
        biomes: &[],
        spacing: 16,
        weight: 1,
        least_town: TownSize::Hamlet,
        sink: 1,
        loot: "",
    }];
    source.settings.set(Setting::Edition, 2);
    let places =
        PlacesDef { structures, models: models.leak(), loot: loot.to_vec().leak(), pins: &[] };
    Source { places, ..source }
}

//! The models of `planet`. Each file holds its layers from the bottom up, with the north at the top.

use super::kit::AIR;
use super::planet_kit::block;
use crate::Face::{self, *};
use crate::blueprint::{ModelDef, Voxel, VoxelKind};

const fn plain(symbol: u8, name: &str) -> Voxel<'static> {
    Voxel { symbol, kind: VoxelKind::Block, block: block(name), facing: None, text: "" }
}

const fn facing(symbol: u8, name: &str, facing: Face) -> Voxel<'static> {
    Voxel { facing: Some(facing), ..plain(symbol, name) }
}

const fn mark(symbol: u8, kind: VoxelKind, text: &'static str) -> Voxel<'static> {
    Voxel { symbol, kind, block: AIR, facing: None, text }
}

const LEGEND: &[Voxel] = &[
    mark(b'-', VoxelKind::Keep, ""),
    plain(b'.', "air"),
    plain(b'a', "adobe"),
    plain(b'c', "cobblestone"),
    plain(b'd', "dirt"),
    plain(b'e', "leaves"),
    plain(b'f', "fence"),
    plain(b'g', "gravel"),
    plain(b'k', "dark_planks"),
    plain(b'l', "log"),
    plain(b'm', "mossy_bricks"),
    plain(b'n', "sandstone"),
    plain(b'o', "wool"),
    plain(b'p', "planks"),
    plain(b'r', "roof_tiles"),
    plain(b's', "stone_bricks"),
    plain(b't', "thatch"),
    plain(b'w', "plaster"),
    plain(b'$', "gold_ore"),
    plain(b'~', "water"),
    plain(b',', "farmland"),
    plain(b'"', "wheat"),
    plain(b'Y', "flower"),
    plain(b'+', "pane"),
    plain(b'*', "lantern"),
    plain(b'=', "stone_slab"),
    plain(b'_', "sandstone_slab"),
    plain(b'P', "plank_slab"),
    plain(b'R', "roof_slab"),
    facing(b'U', "plank_slab", Up),
    facing(b'2', "plank_stairs", South),
    facing(b'5', "stone_stairs", North),
    facing(b'6', "stone_stairs", South),
    facing(b'7', "stone_stairs", West),
    facing(b'8', "stone_stairs", East),
    facing(b'A', "roof_stairs", North),
    facing(b'B', "roof_stairs", South),
    facing(b'E', "roof_stairs", West),
    facing(b'F', "roof_stairs", East),
    facing(b'G', "thatch_stairs", North),
    facing(b'H', "thatch_stairs", South),
    facing(b'I', "thatch_stairs", West),
    facing(b'J', "thatch_stairs", East),
    facing(b'K', "dark_stairs", North),
    facing(b'L', "dark_stairs", South),
    facing(b'M', "dark_stairs", West),
    facing(b'N', "dark_stairs", East),
    facing(b'i', "torch", Up),
    facing(b'^', "torch", North),
    facing(b'v', "torch", South),
    facing(b'<', "torch", West),
    facing(b'>', "torch", East),
    facing(b'#', "ladder", East),
    facing(b'S', "sign", South),
    facing(b'C', "chest", South),
    Voxel { text: "treasure", ..facing(b'T', "chest", South) },
    Voxel { kind: VoxelKind::Door, ..facing(b'D', "door", North) },
    mark(b'O', VoxelKind::Door, ""),
    Voxel { kind: VoxelKind::Connector, ..plain(b'X', "stone_bricks") },
    mark(b'@', VoxelKind::Creature, "villager"),
    mark(b'&', VoxelKind::Creature, "sheep"),
    mark(b'!', VoxelKind::Creature, "skeleton"),
];

/// The width, height and depth of the layers in a file, which an empty line parts.
const fn size_of(text: &[u8]) -> [usize; 3] {
    let (mut width, mut depth) = (0, 0);
    while text[width] != b'\n' {
        width += 1;
    }
    while depth * (width + 1) < text.len() && text[depth * (width + 1)] != b'\n' {
        depth += 1;
    }
    [width, (text.len() + 1) / (depth * (width + 1) + 1), depth]
}

const fn without_line_ends<const N: usize>(text: &[u8]) -> [u8; N] {
    let ([width, _, depth], mut voxels, mut row) = (size_of(text), [0; N], 0);
    while row * width < N {
        let line = text.split_at(row * (width + 1) + row / depth).1.split_at(width).0;
        voxels.split_at_mut(row * width).1.split_at_mut(width).0.copy_from_slice(line);
        row += 1;
    }
    voxels
}

macro_rules! models {
    ($($name:ident)+) => {
        /// The indices of [`MODELS`].
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub enum Named { $($name),+ }

        pub const MODELS: &[ModelDef] = &[$({
            const TEXT: &[u8] = include_bytes!(concat!("models/", stringify!($name), ".txt"));
            const SIZE: [usize; 3] = size_of(TEXT);
            const VOXELS: [u8; SIZE[0] * SIZE[1] * SIZE[2]] = without_line_ends(TEXT);
            let size = [SIZE[0] as u8, SIZE[1] as u8, SIZE[2] as u8];
            ModelDef { name: stringify!($name), size, legend: LEGEND, voxels: &VOXELS }
        }),+];
    };
}

// In the order in which the structures name them, as a folder gives them.
models! {
    dungeon_gate dungeon_stairs dungeon_landing dungeon_crossing dungeon_corridor dungeon_bend
    dungeon_hall dungeon_store dungeon_cistern dungeon_tomb dungeon_vault
    pyramid temple shipwreck crypt ruin watchtower stone_circle lighthouse shrine palm
    cottage house farmhouse town_house merchant_house inn chapel cabin lodge longhouse
    adobe_house adobe_tower_house domed_hall round_hut great_hut porch_house shed stall
    well fountain wheat_field garden pasture pier signpost wall wall_tower sand_wall sand_wall_tower
}

//! Blocks with shapes: how they are described, meshed, met and built.

mod bodies;
mod building;
mod meshes;
mod oracle;
mod styles;

use std::sync::LazyLock;
use terrella::blueprint::{Blueprint, presets};
use terrella::{Block, BlockPos, Face};

const PLANET: Blueprint = presets::PLANET.blueprint();

/// One block of every shape, and of every kind of cube.
static KINDS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let names = "stone leaves glass water plank_slab stone_slab plank_stairs flower torch fence \
                 pane ladder door open_door lantern sign";
    names.split(' ').map(block).collect()
});

fn block(name: &str) -> Block {
    PLANET.block_id(name).unwrap().into()
}

fn turned(name: &str, facing: Face) -> Block {
    block(name).with_facing(facing)
}

fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z).unwrap()
}

fn add(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

//! Lowers flowing liquid to its level. The mesher makes whole blocks of it.

use super::corner::Corner;
use terrella::mesh::{FineVertex, Quad};
use terrella::{Block, ChunkPos, World};

const BLOCK: u16 = FineVertex::BLOCK;

/// The height of the liquid, in sixteenths, at the corner where four blocks of a layer meet. It is the
/// highest of theirs, so that neighbours agree and still liquid never has to move.
fn level_at(world: &World<'_>, chunk: ChunkPos, [x, y, z]: [u16; 3]) -> u16 {
    let liquid = |dx: i32, dy: i32, dz: i32| {
        let pos =
            chunk.corner().at(0).offset(i32::from(x) + dx, i32::from(y) + dy, i32::from(z) + dz);
        world
            .block(pos.ok()?)
            .filter(|&it: &Block| world.block_def(it.id()).liquid || it.is_waterlogged())
    };
    let levels = [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter().filter_map(|(dx, dz)| {
        let block = liquid(dx, 0, dz)?;
        let is_full = block.flow() == 0 || block.is_waterlogged() || liquid(dx, 1, dz).is_some();
        Some(if is_full { BLOCK } else { 2 * u16::from(block.flow()) - 1 })
    });
    levels.max().unwrap_or(BLOCK)
}

/// Cuts a quad of flowing liquid into its blocks' faces, whose upper corners lie at the liquid's level.
pub fn lowered(
    world: &World<'_>,
    chunk: ChunkPos,
    quad: Quad,
    corners: [Corner; 4],
) -> Vec<[Corner; 4]> {
    let [first, second, _, fourth] = corners.map(Corner::position);
    let blocks =
        |to: [u16; 3]| (0..3).map(|axis| to[axis].abs_diff(first[axis])).sum::<u16>() / BLOCK;
    let (along, across, floor) =
        (blocks(second), blocks(fourth), u16::from(quad.position().y) * BLOCK);
    let cells = (0..along)
        .flat_map(|u| (0..across).map(move |v| [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)]));
    let corner = |(u, v): (u16, u16)| {
        let [u, v] = [f32::from(u) / f32::from(along), f32::from(v) / f32::from(across)];
        let corner =
            corners[0].towards(corners[1], u).towards(corners[3].towards(corners[2], u), v);
        let [x, y, z] = corner.position();
        if y == floor {
            return corner;
        }
        corner.at_height(y - BLOCK + level_at(world, chunk, [x / BLOCK, y / BLOCK - 1, z / BLOCK]))
    };
    cells.map(|cell| cell.map(corner)).collect()
}

//! The light of the model's blocks, by a plain flood fill.

use super::{Atlas, Land};
use crate::release::Glossary;
use std::collections::VecDeque;
use terrella::{Block, BlockId, ChunkPos, DimensionView, Face, LocalColumn, light::Light};

/// Columns along a side of 3 × 3 chunks.
const SIDE: i32 = 48;

/// What a block does to light.
#[derive(Clone, Copy, Default)]
struct Kind {
    is_open: bool,
    lets_sky_through: bool,
    lamp: u8,
}

impl Land {
    /// The light of a chunk's blocks, column by column. Chunks that are not resident are like rock.
    pub fn light(
        &self,
        (view, glossary): (DimensionView, &Glossary),
        atlas: &Atlas,
        chunk: ChunkPos,
    ) -> Vec<Light> {
        // What a block that the game has dropped is like depends on the save, so the world is asked.
        let (palette, mut kinds) = (view.palette(), [Kind::default(); BlockId::COUNT]);
        for id in (0..palette.block_count()).filter_map(BlockId::new) {
            let (def, lamp) = (palette.block_def(id), palette.block_style(id).light);
            kinds[glossary.block(id.into()).id().index()] =
                Kind { is_open: !def.opaque, lets_sky_through: !def.opaque && !def.liquid, lamp };
        }
        let height = palette.height().blocks();
        let mut blocks = Vec::new();
        for (x, z) in (0..SIDE * SIDE).map(|index| (index % SIDE - 16, index / SIDE - 16)) {
            match chunk.offset(x >> 4, z >> 4).ok().filter(|&near| view.is_resident(near)) {
                Some(near) => {
                    let at = LocalColumn::wrapping(x, z);
                    // The last chunks have columns beyond the world's edge, which nobody can change.
                    let column: Vec<Block> = match near.column(at) {
                        Ok(column) => self.column(atlas, column),
                        Err(_) => atlas.page(near, &self.cleared).column(at).to_vec(),
                    };
                    blocks.extend(column.iter().map(|block| kinds[block.id().index()]));
                }
                None => blocks.resize(blocks.len() + height, Kind::default()),
            }
        }
        let sky = blocks.chunks(height).flat_map(|column| {
            let roof = column.iter().rposition(|kind| !kind.lets_sky_through);
            (0..height).map(move |y| if Some(y) > roof { Light::FULL } else { 0 })
        });
        let sky = spread(&blocks, height, sky.collect());
        let lamp = spread(&blocks, height, blocks.iter().map(|kind| kind.lamp).collect());
        let first = |at: LocalColumn| {
            ((i32::from(at.z()) + 16) * SIDE + i32::from(at.x()) + 16) as usize * height
        };
        let indices = LocalColumn::all().flat_map(|at| first(at)..first(at) + height);
        indices.map(|index| Light { sky: sky[index], lamp: lamp[index] }).collect()
    }
}

fn spread(blocks: &[Kind], height: usize, mut levels: Vec<u8>) -> Vec<u8> {
    let height = height as i32;
    let mut queue: VecDeque<_> = (0..levels.len()).filter(|&index| levels[index] > 1).collect();
    while let Some(from) = queue.pop_front() {
        let (column, y) = (from as i32 / height, from as i32 % height);
        for [dx, dy, dz] in Face::ALL.map(Face::normal) {
            let (x, y, z) = (column % SIDE + dx, y + dy, column / SIDE + dz);
            let is_inside =
                (0..SIDE).contains(&x) && (0..SIDE).contains(&z) && (0..height).contains(&y);
            let to = ((z * SIDE + x) * height + y) as usize;
            if is_inside && blocks[to].is_open && levels[to] + 1 < levels[from] {
                levels[to] = levels[from] - 1;
                queue.push_back(to);
            }
        }
    }
    levels
}

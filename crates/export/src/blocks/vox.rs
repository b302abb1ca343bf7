//! The blocks of an area as a MagicaVoxel scene, whose x is east, y north and z up.

use super::{Heights, chunk_row};
use crate::{
    area::Area,
    error::{Error, Result},
    job::{Job, Steps, buffered_spool, unspool},
    parallel,
    world::World,
};
use std::io::Write;
use terrella::{Block, BlockId, LocalColumn, chunk::Chunk};

/// The editor's world is about twice this wide, and the file counts its bytes in 31 bits.
const MAX_VOX_SIDE_COLUMNS: u32 = 1024;
/// The most voxels along a side of one model.
const PIECE: u32 = 256;
const VERSION: u32 = 150;
const NONE: u32 = u32::MAX;

/// The block of each palette index. Where all fit, an index is the block's id in every export.
struct Colours(Vec<BlockId>);

impl Colours {
    fn new(world: &World) -> Self {
        let count = Some(world.palette.block_count()).filter(|&count| count <= 256).unwrap_or(1);
        Self((0..count).filter_map(BlockId::new).collect())
    }

    fn index(&mut self, id: BlockId) -> Result<u8> {
        let index = if self.0.get(id.index()) == Some(&id) {
            id.index()
        } else {
            self.0.iter().position(|&known| known == id).unwrap_or_else(|| {
                self.0.push(id);
                self.0.len() - 1
            })
        };
        index.try_into().map_err(|_| Error::TooManyBlockKinds)
    }

    /// The file's first colour is that of index 1.
    fn bytes(&self, world: &World) -> Vec<u8> {
        let colours = (1..=256).map(|index| {
            let colour = self.0.get(index).map(|&id| world.palette.block_def(id).colour);
            let [red, green, blue] = colour.unwrap_or_default();
            [red, green, blue, u8::MAX]
        });
        colours.flatten().collect()
    }
}

/// A MagicaVoxel scene, in models of up to 256 voxels a side.
pub fn write_vox(
    world: &World,
    area: Area,
    heights: Heights,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    let area = area.within(MAX_VOX_SIDE_COLUMNS, "a .vox")?;
    let (mut colours, mut body) = (Colours::new(world), buffered_spool(job)?);
    let (mut pivots, mut body_bytes) = (Vec::new(), 0);
    let mut add = |kind: &[u8; 4], content: &[u8]| {
        body_bytes += 12 + content.len() as u32;
        body.write_all(&[kind, &words(&[content.len() as u32, 0])[..]].concat())?;
        body.write_all(content)
    };
    let starts = |side: u32| (0..side).step_by(PIECE as usize);
    let corners = Vec::from_iter(
        starts(area.depth()).flat_map(|z| starts(area.width()).map(move |x| [x, z])),
    );
    let rows = u64::from(area.depth()) * u64::from(area.width().div_ceil(PIECE));
    let mut steps = Steps::begin(job, rows)?;
    for [east, south] in corners {
        let [width, depth] = [area.width() - east, area.depth() - south].map(|it| it.min(PIECE));
        let first = area.first.offset(east as i32, south as i32)?;
        let piece = Area { first, last: first.offset(width as i32 - 1, depth as i32 - 1)? };
        let voxels = voxels(world, piece, heights, &mut colours, &mut steps)?;
        let Some(height) = voxels.iter().map(|voxel| u32::from(voxel[2]) + 1).max() else {
            continue;
        };
        add(b"SIZE", &words(&[width, depth, height]))?;
        add(b"XYZI", &[&words(&[voxels.len() as u32]), voxels.as_flattened()].concat())?;
        // A model is placed by its middle, and the scene's middle goes over the editor's origin.
        let north = area.depth() - south - depth;
        let along =
            |start: u32, side: u32, whole: u32| (start + side / 2) as i32 - whole as i32 / 2;
        let [x, y] = [along(east, width, area.width()), along(north, depth, area.depth())];
        pivots.push(format!("{x} {y} {}", height / 2));
    }
    if pivots.is_empty() {
        return Err(Error::OnlyAir);
    }

    // Node 0 holds the group 1, which holds a transform and its shape for each model.
    let transforms = Vec::from_iter((0..pivots.len() as u32).map(|model| 2 + 2 * model));
    add(b"nTRN", &words(&[0, 0, 1, NONE, NONE, 1, 0]))?;
    add(b"nGRP", &words(&[&[1, 0, transforms.len() as u32], &transforms[..]].concat()))?;
    for ((model, node), pivot) in (0..).zip(transforms).zip(pivots) {
        let frame = [text("_t"), text(&pivot)].concat();
        add(b"nTRN", &[words(&[node, 0, node + 1, NONE, 0, 1, 1]), frame].concat())?;
        add(b"nSHP", &words(&[node + 1, 0, 1, model, 0]))?;
    }
    add(b"LAYR", &words(&[0, 0, NONE]))?;
    add(b"RGBA", &colours.bytes(world))?;
    out.write_all(&[b"VOX ", &words(&[VERSION])[..], b"MAIN", &words(&[0, body_bytes])].concat())?;
    Ok(unspool(body, out)?)
}

/// The x, y, z and palette index of each block of a piece that is not air.
fn voxels(
    world: &World,
    piece: Area,
    heights: Heights,
    colours: &mut Colours,
    steps: &mut Steps,
) -> Result<Vec<[u8; 4]>> {
    let of_chunk = |chunk: &Chunk| {
        let (mut found, mut blocks) =
            (Vec::new(), vec![Block::AIR; world.blueprint.height().blocks()]);
        let columns = LocalColumn::all().flat_map(|local| chunk.pos().column(local));
        for at in columns.filter(|&at| piece.contains(at)) {
            world.fill_column(chunk, at.local(), &mut blocks);
            heights.clear_others(&mut blocks);
            let [east, north] =
                [at.x() - piece.first.x(), piece.last.z() - at.z()].map(|it| it as u8);
            let filled = (0..=u8::MAX).zip(&blocks).filter(|(_, block)| block.id() != BlockId::AIR);
            found.extend(filled.map(|(y, block)| ([east, north, y - heights.lowest], block.id())));
        }
        found
    };
    let mut voxels = Vec::new();
    for z in piece.first.chunk().z()..=piece.last.chunk().z() {
        let found = parallel::map(&chunk_row(world, piece, z)?, of_chunk);
        for ([x, y, z], id) in found.into_iter().flatten() {
            voxels.push([x, y, z, colours.index(id)?]);
        }
        let rows = (16 * z).max(piece.first.z())..=(16 * z + 15).min(piece.last.z());
        steps.advance(rows.count() as u64)?;
    }
    Ok(voxels)
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u32]), text.as_bytes()].concat()
}

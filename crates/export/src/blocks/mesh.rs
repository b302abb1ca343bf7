//! The blocks of an area as a closed glTF model, with a material for each kind.

use super::{BATCH_CHUNKS, Heights, chunk_row, within_limit};
use crate::{
    area::Area,
    error::Result,
    gltf::{Finish, Material, Model, Paint, Vertex},
    job::{Job, Steps},
    parallel,
    world::World,
};
use std::{
    collections::{HashMap, HashSet},
    io::Write,
};
use terrella::{
    Block, BlockId, CHUNK_SIDE, ChunkPos,
    blueprint::BlockStyle,
    chunk::Chunk,
    mesh::{FineVertex, Mesher, Options, Quad},
};

const BLOCK: i32 = FineVertex::BLOCK as i32;

/// The x, y and z of a point in sixteenths of a block, and then its place in a texture.
type Point = [i32; 5];

/// A quad with a point wherever a corner of another lies on its sides, so that no crack can open.
struct Polygon {
    block: BlockId,
    points: Vec<Point>,
}

/// The visible faces as a closed glTF model. Outside the area and the heights there is air.
pub fn write_glb(
    world: &World,
    area: Area,
    heights: Heights,
    job: &dyn Job,
    out: &mut dyn Write,
) -> Result<()> {
    let area = within_limit(area)?;
    let (north, south) = (area.first.chunk().z(), area.last.chunk().z());
    let row = |z| if z <= south { chunk_row(world, area, z) } else { Ok(Vec::new()) };
    let mut rows = [Vec::new(), Vec::new(), row(north)?];
    let (mut model, mut parts) = (Model::new(job)?, HashMap::new());
    let mut steps = Steps::begin(job, u64::from(south.abs_diff(north)) + 1)?;
    for z in north..=south {
        rows.rotate_left(1);
        rows[2] = row(z + 1)?;
        for batch in rows[1].chunks(BATCH_CHUNKS) {
            let meshes = parallel::map(batch, |chunk| {
                polygons(&quads(world, area, heights, &rows, chunk.pos()))
            });
            for (chunk, polygons) in batch.iter().zip(meshes) {
                let corner = chunk.pos().corner();
                let offset = [corner.x() - area.first.x(), 0, corner.z() - area.first.z()];
                for polygon in polygons {
                    let part = *parts
                        .entry(polygon.block)
                        .or_insert_with(|| model.add_part(material(world, polygon.block)));
                    model.push_polygon(part, &polygon.vertices(offset))?;
                }
            }
        }
        steps.advance(1)?;
    }
    model.write(area.first, out)
}

fn material(world: &World, id: BlockId) -> Material {
    let (block, style) = (world.palette.block_def(id), world.palette.block_style(id));
    let glow = f32::from(style.light) / f32::from(BlockStyle::MAX_LIGHT);
    Material {
        name: block.name.to_owned(),
        is_water: block.liquid,
        is_blended: block.liquid || style.blended,
        finish: Finish::Plain { colour: block.colour, glow },
    }
}

/// The quads of a chunk in the middle one of three rows.
fn quads(
    world: &World,
    area: Area,
    heights: Heights,
    rows: &[Vec<Chunk>; 3],
    pos: ChunkPos,
) -> Vec<Quad> {
    let mut workspace = vec![0; Mesher::workspace_words(world.blueprint.height())];
    let mut mesher = world.palette.mesher(&mut workspace).expect("it is sized for this");
    let mut columns = |x: i32, z: i32, blocks: &mut [Block]| {
        match pos.corner().offset(x, z) {
            Ok(at) if area.contains(at) => {
                let row = &rows[(at.chunk().z() - pos.z() + 1) as usize];
                let chunk = &row[(at.chunk().x() - area.first.chunk().x()) as usize];
                world.fill_column(chunk, at.local(), blocks);
                heights.clear_others(blocks);
            }
            _ => blocks.fill(Block::AIR),
        }
        true
    };
    let mut quads = Vec::new();
    mesher.mesh(Options { underside: true, ..Options::DEFAULT }, &mut columns, |quad| {
        quads.push(quad)
    });
    quads
}

fn polygons(quads: &[Quad]) -> Vec<Polygon> {
    let corners = |quad: &Quad| {
        quad.fine_vertices().map(|FineVertex { position: [x, y, z], uv: [u, v], .. }| {
            [x, y, z, u, v].map(i32::from)
        })
    };
    let taken: HashSet<[i32; 3]> =
        quads.iter().flat_map(corners).map(|at| [at[0], at[1], at[2]]).collect();
    // The next chunk's corners are not known, so both take every point of the border between them.
    let is_on_border = |at: i32| at % (CHUNK_SIDE as i32 * BLOCK) == 0;
    let is_taken =
        |&[x, y, z, ..]: &Point| is_on_border(x) || is_on_border(z) || taken.contains(&[x, y, z]);
    let polygons = quads.iter().map(|quad| {
        let (corners, mut points) = (corners(quad), Vec::new());
        for (side, from) in corners.into_iter().enumerate() {
            let to = corners[(side + 1) % 4];
            let blocks = (0..3).map(|axis| (to[axis] - from[axis]).abs() / BLOCK).fold(1, i32::max);
            let between = (1..blocks).map(|step| {
                std::array::from_fn(|at| from[at] + (to[at] - from[at]) * step / blocks)
            });
            points.push(from);
            points.extend(between.filter(is_taken));
        }
        Polygon { block: quad.block().id(), points }
    });
    polygons.collect()
}

impl Polygon {
    /// `offset` is in blocks.
    fn vertices(&self, offset: [i32; 3]) -> Vec<Vertex> {
        let side = |to: &Point| [0, 1, 2].map(|axis| (to[axis] - self.points[0][axis]) as f32);
        let (first, last) = (side(&self.points[1]), side(&self.points[self.points.len() - 1]));
        let normal = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| first[a] * last[b] - first[b] * last[a]);
        let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
        let blocks = |sixteenths: i32| sixteenths as f32 / BLOCK as f32;
        let vertices = self.points.iter().map(|point| Vertex {
            position: [0, 1, 2].map(|axis| offset[axis] as f32 + blocks(point[axis])),
            normal: normal.map(|part| part / length),
            paint: Paint::Texture([point[3], point[4]].map(blocks)),
        });
        vertices.collect()
    }
}

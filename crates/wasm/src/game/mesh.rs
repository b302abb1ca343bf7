//! Lit meshes, as arrays that a GPU takes.

use super::World;
use super::opening::options_of;
use super::position::{Position, chunk_at, readable_block};
use crate::Result;
use js_sys::{Float32Array, Int8Array, Uint8Array, Uint16Array, Uint32Array};
use self_cell::{MutBorrow, self_cell};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use terrella::Palette;
use terrella::light::{Lighter, LitQuad, LitVertex};
use terrella::mesh::{FineVertex, List, Mesher, Options, Quad};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The lighter reads each chunk once if it remembers so many for each ring of the square.
const CHUNKS_PER_RING: usize = 24;
const MAX_REMEMBERED_CHUNKS: usize = 512;

/// What a mesh leaves out or adds.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct MeshOptions {
    /// Whether vertices get ambient occlusion, which takes more of them. It is on by default.
    occlusion: Option<bool>,
    /// Leaves out the faces that the sky's light does not reach, for a view from above. Water and
    /// what lies under it stay.
    skip_caves: Option<bool>,
}

/// The triangles of a chunk, in the order in which they are drawn. Cull back faces in all four.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChunkMesh {
    /// Opaque blocks, slabs and stairs.
    opaque: Geometry,
    /// Leaves, plants and doors: discard the pixels where the texture is transparent.
    cut_out: Geometry,
    /// Liquids, to be blended.
    water: Geometry,
    /// Glass and panes, to be blended.
    blended: Geometry,
}

/// Indexed triangles. Each array has a buffer of its own, which can be transferred.
#[derive(Serialize, Tsify)]
pub struct Geometry {
    /// x, y and z of each vertex, in blocks from the chunk's lowest corner.
    #[serde(with = "preserve")]
    positions: Float32Array,
    /// x, y and z, from -127 to 127. A plant's point up, so that it is lit like the ground.
    #[serde(with = "preserve")]
    normals: Int8Array,
    /// To the right and down from a texture's top left corner. The texture repeats at each whole number.
    #[serde(with = "preserve")]
    uvs: Float32Array,
    /// Red, green and blue of the block's kind, in sRGB.
    #[serde(with = "preserve")]
    colours: Uint8Array,
    /// The sky's light, lamp light and ambient occlusion, each from 0 (none) to 255.
    #[serde(with = "preserve")]
    light: Uint8Array,
    /// The block's id, and the index of one of its kind's `textures`.
    #[serde(with = "preserve")]
    blocks: Uint16Array,
    /// Three vertices a triangle, counter-clockwise from outside.
    #[serde(with = "preserve")]
    indices: Uint32Array,
}

/// The light in a block, from 0 to 15.
#[derive(Serialize, Tsify)]
pub struct Light {
    /// From the sky, as at noon.
    sky: u8,
    /// From blocks that shine.
    lamp: u8,
}

struct Tools<'a> {
    mesher: Mesher<'a>,
    lighter: Lighter<'a>,
}

self_cell!(
    /// A mesher and a lighter with their memory.
    pub struct Workbench {
        owner: MutBorrow<Vec<u32>>,
        #[not_covariant]
        dependent: Tools,
    }
);

impl Workbench {
    fn for_world(world: &terrella::World<'_>) -> Self {
        let remembered =
            (CHUNKS_PER_RING * usize::from(world.radius())).clamp(9, MAX_REMEMBERED_CHUNKS);
        let mesher_words = Mesher::workspace_words(world.height());
        let words = mesher_words + Lighter::workspace_words(world.height(), remembered);
        Self::new(MutBorrow::new(vec![0; words]), |memory| {
            let (first, rest) = memory.borrow_mut().split_at_mut(mesher_words);
            let (mesher, lighter) = (world.palette().mesher(first), world.palette().lighter(rest));
            Tools { mesher: mesher.expect("it is sized"), lighter: lighter.expect("it is sized") }
        })
    }
}

#[wasm_bindgen]
impl World {
    /// The nearest chunk whose mesh is missing or out of date, and which awaits no neighbour.
    /// It is named again only after another change.
    #[wasm_bindgen(js_name = takeStaleMesh)]
    pub fn take_stale_mesh(&mut self) -> Result<Option<Ts<Position>>> {
        let chunk = self.owned.write(|world| {
            world.set_lit(true);
            world.take_stale_mesh()
        });
        Ok(chunk.map(|chunk| Position::from(chunk).into_ts()).transpose()?)
    }

    /// The lit mesh of a chunk, if it is resident.
    pub fn mesh(
        &mut self,
        cx: f64,
        cz: f64,
        options: Option<Ts<MeshOptions>>,
    ) -> Result<Option<Ts<ChunkMesh>>> {
        let (chunk, MeshOptions { occlusion, skip_caves }) =
            (chunk_at(cx, cz)?, options_of(options)?);
        let options = Options { occlusion: occlusion.unwrap_or(true), ..Options::DEFAULT };
        let mesh = self.with_tools(|world, Tools { mesher, lighter }| {
            let view = world.chunk(chunk)?;
            let (blocks, mut quads) = (&mut world.surroundings(chunk), Vec::new());
            let light = lighter.light(blocks);
            mesher.mesh(options, blocks, |quad| light.shade(quad, |piece| quads.push(piece)));
            if skip_caves == Some(true) {
                quads.retain(|lit| !is_in_cave(lit, view.generated()));
            }
            let of = |list| Geometry::of(LitQuad::of_list(&quads, list), world.palette());
            Some(ChunkMesh {
                opaque: of(List::Opaque),
                cut_out: of(List::CutOut),
                water: of(List::Water),
                blended: of(List::Blended),
            })
        });
        Ok(mesh.map(|mesh| mesh.into_ts()).transpose()?)
    }

    /// The light in a block, if its chunk is resident. This lights the whole chunk, unless it was
    /// the last one to be lit.
    pub fn light(&mut self, x: f64, y: f64, z: f64) -> Result<Option<Ts<Light>>> {
        let place = readable_block(x, y, z)?;
        let light = self.with_tools(|world, tools| world.light(&mut tools.lighter, place?));
        Ok(light.map(|at| Light { sky: at.sky, lamp: at.lamp }.into_ts()).transpose()?)
    }

    fn with_tools<T>(&mut self, work: impl FnOnce(&terrella::World<'_>, &mut Tools<'_>) -> T) -> T {
        self.owned.read(|world| {
            let workbench = self.workbench.get_or_insert_with(|| Workbench::for_world(world));
            workbench.with_dependent_mut(|_, tools| work(world, tools))
        })
    }
}

/// Whether a quad has no light from the sky, and lies wholly below the top block of every column.
/// The bed of a deep sea and the inside of a house are dark too, and are not caves.
fn is_in_cave(lit: &LitQuad, chunk: &terrella::chunk::Chunk) -> bool {
    let (at, [width, height, depth]) = (lit.quad.position(), lit.quad.size());
    let (x, z, top) = (at.column.x(), at.column.z(), u16::from(at.y) + u16::from(height));
    let mut columns = (z..z + depth).flat_map(|z| (x..x + width).map(move |x| (x, z)));
    lit.corners.iter().all(|corner| corner.sky == 0)
        && columns.all(|(x, z)| {
            let column = chunk.column(terrella::LocalColumn::wrapping(x.into(), z.into()));
            top + CAVE_ROOF < column.height().into()
        })
}

/// A dark face this near the ground's top may be the side of a step in a sea's bed.
const CAVE_ROOF: u16 = 3;

impl Geometry {
    fn of(quads: &[LitQuad], palette: &Palette<'_>) -> Self {
        let vertices = Vec::from_iter(quads.iter().flat_map(|lit| lit.vertices()));
        let blocks = |sixteenths: u16| f32::from(sixteenths) / f32::from(FineVertex::BLOCK);
        let shade = |LitVertex { vertex, light }: &LitVertex| {
            [light.sky, light.lamp, vertex.occlusion * 85]
        };
        let normal = |lit: &LitQuad| [lit.quad.face().normal().map(|part| part as i8 * 127); 4];
        let colour = |lit: &LitQuad| [palette.block_def(lit.quad.block().id()).colour; 4];
        let block =
            |lit: &LitQuad| [[lit.quad.block().id().index() as u16, lit.quad.texture() as u16]; 4];
        Self {
            positions: array(vertices.iter().map(|at| at.vertex.position.map(blocks))),
            normals: array(quads.iter().flat_map(normal)),
            uvs: array(vertices.iter().map(|at| at.vertex.uv.map(blocks))),
            colours: array(quads.iter().flat_map(colour)),
            light: array(vertices.iter().map(shade)),
            blocks: array(quads.iter().flat_map(block)),
            indices: quad_indices(quads.len()),
        }
    }
}

/// A typed array with a few numbers for each vertex.
pub fn array<T, A, const N: usize>(vertices: impl Iterator<Item = [T; N]>) -> A
where
    A: for<'s> From<&'s [T]>,
{
    Vec::from_iter(vertices).as_flattened().into()
}

/// Two triangles for each four vertices.
pub fn quad_indices(quads: usize) -> Uint32Array {
    array((0..quads as u32).map(|quad| Quad::INDICES.map(|corner| quad * 4 + u32::from(corner))))
}

//! Meshes of a world's chunks.

use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, array_mut, budgeted, buffer, call, value};
use crate::status::{Status, TerrellaStatus};
use crate::tile::{TerrellaBlock, TerrellaPlace};
use crate::world::{TerrellaWorld, world, world_mut};
use bytemuck::{Pod, Zeroable};
use core::ffi::c_void;
use terrella::mesh::{FineVertex, Mesher, Options, Quad};
use terrella::{ChunkPos, DimensionId, WorldHeight};

/// Leaves out the faces that cannot be seen.
pub const TERRELLA_MESH_CULL: u32 = 1;
/// Joins equal faces of one plane into larger quads.
pub const TERRELLA_MESH_MERGE: u32 = 2;
/// Works out ambient occlusion.
pub const TERRELLA_MESH_OCCLUSION: u32 = 4;
/// Keeps the faces below the bottom layer.
pub const TERRELLA_MESH_UNDERSIDE: u32 = 8;
/// Culling and merging.
pub const TERRELLA_MESH_DEFAULT: u32 = 3;

/// Meshes chunks, one at a time.
pub struct TerrellaMesher {
    mesher: Mesher<'static>,
    chunk: Option<ChunkPos>,
    dimension: DimensionId,
}

impl Handle for TerrellaMesher {
    const TAG: u32 = u32::from_le_bytes(*b"TrMs");
}

/// A rectangle of equal block faces, in 8 bytes. `terrella_quad_corners` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaQuad {
    opaque: [u16; 4],
}

/// The quads that one call wrote: first the solid ones, then the see-through ones of liquids.
#[repr(C)]
pub struct TerrellaBatch {
    pub solid: usize,
    pub water: usize,
    /// False if the buffer was full or the budget spent: take the quads and call again.
    pub done: bool,
}

/// A corner of a quad.
#[repr(C)]
pub struct TerrellaVertex {
    /// x, y and z in blocks from the chunk's lowest corner.
    pub position: [u16; 3],
    /// Blocks along the quad's sides, for a texture that repeats.
    pub uv: [u8; 2],
    /// The block that the quad shows.
    pub block: TerrellaBlock,
    /// A `TerrellaFace`.
    pub face: u8,
    /// From 0 in the open to 3 in a corner.
    pub occlusion: u8,
}

/// How a quad is drawn. A mesh gives its quads list after list, in this order.
#[repr(u8)]
pub enum TerrellaList {
    Opaque,
    /// Leave out the pixels where the texture is transparent.
    CutOut,
    /// Glass: blend it last, from far to near.
    Blended,
    Water,
}

/// A corner of a quad, in sixteenths of a block.
#[repr(C)]
pub struct TerrellaFineVertex {
    /// x, y and z from the chunk's lowest corner.
    pub position: [u16; 3],
    /// To the right and down from a texture's top left corner. The texture repeats every 16.
    pub uv: [u16; 2],
    /// From 0 in the open to 3 in a corner.
    pub occlusion: u8,
}

/// All that it takes to draw a quad, be it of a cube or of a shape.
#[repr(C)]
pub struct TerrellaFineQuad {
    /// Counter-clockwise seen from outside. The triangles are 0, 1, 2 and 0, 2, 3.
    pub corners: [TerrellaFineVertex; 4],
    /// The block that it shows.
    pub block: TerrellaBlock,
    /// A `TerrellaFace`.
    pub face: u8,
    /// A `TerrellaList`.
    pub list: u8,
    /// A `TerrellaTexture`.
    pub texture: u8,
}

impl TerrellaFineQuad {
    pub(crate) fn of(quad: Quad, corners: [FineVertex; 4]) -> Self {
        Self {
            corners: corners.map(|FineVertex { position, uv, occlusion }| TerrellaFineVertex {
                position,
                uv,
                occlusion,
            }),
            block: quad.block().bits(),
            face: quad.face() as u8,
            list: quad.list() as u8,
            texture: quad.texture() as u8,
        }
    }
}

/// The memory that a mesher needs for a world of this height.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_mesher_bytes(height: u16) -> usize {
    handle_bytes::<TerrellaMesher>(Mesher::workspace_words(height_of(height)))
}

/// The lowest world that holds so many blocks.
pub(crate) fn height_of(blocks: u16) -> WorldHeight {
    match blocks {
        ..=64 => WorldHeight::H64,
        65..=128 => WorldHeight::H128,
        _ => WorldHeight::H256,
    }
}

/// Sets a mesher up in `memory`, for the world's blocks and the selected viewer's dimension. It needs
/// no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_mesher_new(
    memory: *mut c_void,
    bytes: usize,
    world: *const TerrellaWorld,
    mesher: *mut *mut TerrellaMesher,
) -> TerrellaStatus {
    unsafe {
        answer(mesher, || {
            let (world, mut arena) = (self::world(world)?, Arena::new(memory, bytes, 0)?);
            let mesher = world.palette().mesher(arena.take_words());
            let mesher = mesher.map_err(|_| Status::ShortBuffer)?;
            Ok(arena.finish(TerrellaMesher {
                mesher,
                chunk: None,
                dimension: world.dimension_id(),
            }))
        })
    }
}

/// Takes the nearest chunk whose mesh is missing or out of date and whose neighbours have arrived,
/// or gives `TERRELLA_STATUS_NOT_FOUND`. An edit from now on makes it stale again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_take_stale_mesh(
    world: *mut TerrellaWorld,
    chunk: *mut TerrellaPlace,
) -> TerrellaStatus {
    unsafe {
        answer(chunk, || Ok(world_mut(world)?.take_stale_mesh().ok_or(Status::NotFound)?.into()))
    }
}

/// Whether any viewer has a mesh that is missing or out of date.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_has_stale_meshes(
    world: *const TerrellaWorld,
    has_stale: *mut bool,
) -> TerrellaStatus {
    unsafe { answer(has_stale, || Ok(self::world(world)?.has_stale_meshes())) }
}

/// Makes every mesh stale, as after a change of options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_mark_all_meshes_stale(
    world: *mut TerrellaWorld,
) -> TerrellaStatus {
    call(|| unsafe { world_mut(world) }.map(|world| world.mark_all_meshes_stale()))
}

/// Starts on a chunk, and drops the one under way. `options` are `TERRELLA_MESH_` bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_mesher_begin(
    mesher: *mut TerrellaMesher,
    chunk_x: i32,
    chunk_z: i32,
    options: u32,
) -> TerrellaStatus {
    call(|| {
        let this = unsafe { TerrellaMesher::get_mut(mesher) }?;
        if options >= 2 * TERRELLA_MESH_UNDERSIDE {
            return Err(Status::BadArgument);
        }
        this.chunk = Some(ChunkPos::new(chunk_x, chunk_z)?);
        this.mesher.begin(Options {
            cull: options & TERRELLA_MESH_CULL != 0,
            merge: options & TERRELLA_MESH_MERGE != 0,
            occlusion: options & TERRELLA_MESH_OCCLUSION != 0,
            underside: options & TERRELLA_MESH_UNDERSIDE != 0,
        });
        Ok(())
    })
}

/// Goes on until the mesh is whole, `quads` is full or the budget is spent. A chunk that has left
/// meanwhile gives `TERRELLA_STATUS_NOT_RESIDENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_mesher_resume(
    mesher: *mut TerrellaMesher,
    world: *mut TerrellaWorld,
    quads: *mut TerrellaQuad,
    capacity: usize,
    budget_units: *mut u32,
    batch: *mut TerrellaBatch,
) -> TerrellaStatus {
    unsafe {
        answer(batch, || {
            let (this, world) = (TerrellaMesher::get_mut(mesher)?, world_mut(world)?);
            if this.dimension != world.dimension_id() {
                return Err(Status::WrongDimension);
            }
            buffer(quads, capacity, 1)?;
            let out = bytemuck::cast_slice_mut(array_mut(quads, capacity)?);
            let chunk =
                this.chunk.filter(|&pos| world.is_resident(pos)).ok_or(Status::NotResident)?;
            let batch = budgeted(budget_units, |budget| {
                this.mesher.resume(&mut world.surroundings(chunk), out, budget)
            })?;
            world.count_quads(batch.len());
            let (solid, water) = (batch.solid.len(), batch.water.len());
            Ok(TerrellaBatch { solid, water, done: batch.progress.is_done() })
        })
    }
}

/// Reads a quad, with the place of a shape's face in its block and with its texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_quad_fine(
    quad: *const TerrellaQuad,
    fine: *mut TerrellaFineQuad,
) -> TerrellaStatus {
    unsafe {
        answer(fine, || {
            let quad: Quad = bytemuck::cast(*value(quad)?);
            Ok(TerrellaFineQuad::of(quad, quad.fine_vertices()))
        })
    }
}

/// Writes a quad's four corners, counter-clockwise seen from outside. Its triangles are 0, 1, 2 and
/// 0, 2, 3. They are in whole blocks, so shapes need `terrella_quad_fine`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_quad_corners(
    quad: *const TerrellaQuad,
    corners: *mut TerrellaVertex,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let quad: Quad = bytemuck::cast(*value(quad)?);
        let (block, face) = (quad.block().bits(), quad.face() as u8);
        for (out, it) in buffer(corners, capacity, 4)?.iter_mut().zip(quad.vertices()) {
            *out = TerrellaVertex {
                position: it.position,
                uv: it.uv,
                block,
                face,
                occlusion: it.occlusion,
            };
        }
        Ok(())
    })
}

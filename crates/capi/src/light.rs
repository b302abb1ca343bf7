//! The light of a world's chunks.

use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, array, array_mut, budgeted, call, value};
use crate::mesh::{TerrellaFineQuad, TerrellaQuad, height_of};
use crate::status::{Result, Status, TerrellaStatus};
use crate::world::{TerrellaWorld, world, world_mut};
use bytemuck::{Pod, Zeroable};
use core::ffi::c_void;
use terrella::light::{Lighter, LitQuad};
use terrella::{BlockPos, ChunkPos, DimensionId, World};

/// The most lit quads that one quad is cut into.
pub const TERRELLA_MOST_PIECES: usize = 1024;

/// Lights chunks, one at a time.
pub struct TerrellaLighter {
    lighter: Lighter<'static>,
    /// The chunk that was begun.
    chunk: Option<ChunkPos>,
    dimension: DimensionId,
}

impl Handle for TerrellaLighter {
    const TAG: u32 = u32::from_le_bytes(*b"TrLi");
}

impl TerrellaLighter {
    fn check(&self, world: &World<'_>) -> Result {
        if self.dimension == world.dimension_id() { Ok(()) } else { Err(Status::WrongDimension) }
    }
}

/// Sky light at noon, and lamp light: from 0 to 15 in a block, and from 0 to 255 at a corner.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaLight {
    pub sky: u8,
    pub lamp: u8,
}

/// A quad with the light at its corners, in 16 bytes. `terrella_lit_quad_fine` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TerrellaLitQuad {
    pub quad: TerrellaQuad,
    pub corners: [TerrellaLight; 4],
}

/// All that it takes to draw a lit quad.
#[repr(C)]
pub struct TerrellaFineLitQuad {
    pub quad: TerrellaFineQuad,
    /// The light at each of its corners.
    pub light: [TerrellaLight; 4],
}

/// How far `terrella_lighter_shade` has come.
#[repr(C)]
pub struct TerrellaShaded {
    /// How many quads it has read.
    pub quads: usize,
    /// How many lit quads it has written for them.
    pub pieces: usize,
}

/// The memory that a lighter needs to remember so many chunks, from 9 to 1,024.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_lighter_bytes(height: u16, remembered_chunks: usize) -> usize {
    handle_bytes::<TerrellaLighter>(Lighter::workspace_words(height_of(height), remembered_chunks))
}

/// Sets a lighter up in `memory`, for the selected viewer's dimension. It needs no closing. From now
/// on the world is lit; see `terrella_world_set_lit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_lighter_new(
    memory: *mut c_void,
    bytes: usize,
    world: *mut TerrellaWorld,
    lighter: *mut *mut TerrellaLighter,
) -> TerrellaStatus {
    unsafe {
        answer(lighter, || {
            let (world, mut arena) = (world_mut(world)?, Arena::new(memory, bytes, 0)?);
            let lighter = world.lighter(arena.take_words()).map_err(|_| Status::ShortBuffer)?;
            Ok(arena.finish(TerrellaLighter {
                lighter,
                chunk: None,
                dimension: world.dimension_id(),
            }))
        })
    }
}

/// Says whether meshes carry light. If they do, an edit also makes stale those that its light can
/// reach. A change makes every mesh stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_lit(
    world: *mut TerrellaWorld,
    is_lit: bool,
) -> TerrellaStatus {
    call(|| unsafe { world_mut(world) }.map(|world| world.set_lit(is_lit)))
}

/// The light in a block. It lights the whole chunk, unless that was the lighter's last one and nothing
/// near it has changed, and drops what the lighter had begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_light(
    world: *const TerrellaWorld,
    lighter: *mut TerrellaLighter,
    x: i32,
    y: i32,
    z: i32,
    light: *mut TerrellaLight,
) -> TerrellaStatus {
    unsafe {
        answer(light, || {
            let (world, this) = (self::world(world)?, TerrellaLighter::get_mut(lighter)?);
            this.check(world)?;
            let light = world
                .light(&mut this.lighter, BlockPos::new(x, y, z)?)
                .ok_or(Status::NotResident)?;
            this.chunk = None;
            Ok(TerrellaLight { sky: light.sky, lamp: light.lamp })
        })
    }
}

/// Starts on a chunk, and drops the one under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_lighter_begin(
    lighter: *mut TerrellaLighter,
    chunk_x: i32,
    chunk_z: i32,
) -> TerrellaStatus {
    call(|| {
        let this = unsafe { TerrellaLighter::get_mut(lighter) }?;
        this.chunk = Some(ChunkPos::new(chunk_x, chunk_z)?);
        this.lighter.begin();
        Ok(())
    })
}

/// Goes on until the light is whole or the budget is spent. If no chunk is begun, or it has left
/// meanwhile, this gives `TERRELLA_STATUS_NOT_RESIDENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_lighter_resume(
    lighter: *mut TerrellaLighter,
    world: *const TerrellaWorld,
    budget_units: *mut u32,
    done: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(done, || {
            let (this, world) = (TerrellaLighter::get_mut(lighter)?, self::world(world)?);
            this.check(world)?;
            let chunk =
                this.chunk.filter(|&pos| world.is_resident(pos)).ok_or(Status::NotResident)?;
            budgeted(budget_units, |budget| {
                this.lighter.resume(&mut world.surroundings(chunk), budget).is_done()
            })
        })
    }
}

/// Cuts quads of the begun chunk's mesh where their light changes, in their order and as many as fit.
/// Room for `TERRELLA_MOST_PIECES` always fits one. Until the light is whole, this gives
/// `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_lighter_shade(
    lighter: *const TerrellaLighter,
    quads: *const TerrellaQuad,
    count: usize,
    pieces: *mut TerrellaLitQuad,
    capacity: usize,
    shaded: *mut TerrellaShaded,
) -> TerrellaStatus {
    unsafe {
        answer(shaded, || {
            let this = TerrellaLighter::get(lighter)?;
            let light = this.chunk.and(this.lighter.finished()).ok_or(Status::NotFound)?;
            let (out, mut shaded) =
                (array_mut(pieces, capacity)?, TerrellaShaded { quads: 0, pieces: 0 });
            for &quad in array(quads, count)? {
                let mut end = shaded.pieces;
                light.shade(bytemuck::cast(quad), |piece| {
                    if let Some(place) = out.get_mut(end) {
                        *place = bytemuck::cast(piece);
                    }
                    end += 1;
                });
                match shaded.quads {
                    _ if end <= out.len() => {
                        shaded = TerrellaShaded { quads: shaded.quads + 1, pieces: end }
                    }
                    0 => return Err(Status::ShortBuffer),
                    _ => break,
                }
            }
            Ok(shaded)
        })
    }
}

/// Reads a lit quad, as `terrella_quad_fine` does one without light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_lit_quad_fine(
    quad: *const TerrellaLitQuad,
    fine: *mut TerrellaFineLitQuad,
) -> TerrellaStatus {
    unsafe {
        answer(fine, || {
            let lit: LitQuad = bytemuck::cast(*value(quad)?);
            let corners = lit.vertices();
            let quad = TerrellaFineQuad::of(lit.quad, corners.map(|corner| corner.vertex));
            Ok(TerrellaFineLitQuad {
                quad,
                light: corners.map(|corner| bytemuck::cast(corner.light)),
            })
        })
    }
}

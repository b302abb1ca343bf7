//! Coarse terrain beyond the resident chunks.

use crate::blueprint::TerrellaBlueprint;
use crate::generator::TerrellaGenerator;
use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, budgeted, buffer, call};
use crate::status::{Status, TerrellaStatus};
use core::ffi::c_void;
use terrella::horizon::{Config, Horizon, Near, ROW_FACETS, TRACT_CELLS, Vertex};
use terrella::{ChunkPos, ColumnPos, Seed};

/// The rows of a tract, which are meshed one at a time.
pub const TERRELLA_TRACT_ROWS: u8 = 16;
/// The most facets in one row.
pub const TERRELLA_ROW_FACETS: usize = 224;

const _: () = assert!(TERRELLA_TRACT_ROWS as usize == TRACT_CELLS);
const _: () = assert!(TERRELLA_ROW_FACETS == ROW_FACETS);

/// Rings of coarse terrain around a viewer. They are made of tracts, each in a numbered slot.
pub struct TerrellaHorizon(Horizon<'static>);

impl Handle for TerrellaHorizon {
    const TAG: u32 = u32::from_le_bytes(*b"TrHz");
}

/// What a vertex of the horizon shows.
#[repr(u8)]
pub enum TerrellaSurface {
    Land,
    Water,
    Tree,
    Wall,
    Roof,
}

/// A corner of a facet.
#[repr(C)]
pub struct TerrellaFarVertex {
    /// x, y and z in blocks from the tract's corner.
    pub position: [i16; 3],
    /// The way that the surface faces, scaled so that its longest part is 127.
    pub normal: [i8; 3],
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// A `TerrellaSurface`.
    pub surface: u8,
}

/// Four corners, counter-clockwise seen from outside.
#[repr(C)]
pub struct TerrellaFacet {
    pub corners: [TerrellaFarVertex; 4],
}

/// A slot whose mesh has changed.
#[repr(C)]
pub struct TerrellaTract {
    pub slot: usize,
    /// The block at which its mesh is drawn.
    pub x: i32,
    pub z: i32,
    /// The blocks along a side, or 0 if the slot is empty now.
    pub side: u16,
}

/// How many tracts a horizon holds, or 0 unless `reach` is 1 to 16,384 blocks and `detail` 1 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_horizon_slots(reach: u16, detail: u8) -> usize {
    Config { reach, detail }.slots()
}

/// The memory that a horizon needs.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_horizon_bytes(reach: u16, detail: u8) -> usize {
    handle_bytes::<TerrellaHorizon>(Config { reach, detail }.words())
}

/// Sets a horizon up in `memory`, around the origin. It covers `reach` blocks to each side, and its
/// finest ring 128 times `detail`. A desktop takes 4096 and 2. It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_horizon_new(
    memory: *mut c_void,
    bytes: usize,
    reach: u16,
    detail: u8,
    seed: i64,
    blueprint: *const TerrellaBlueprint,
    horizon: *mut *mut TerrellaHorizon,
) -> TerrellaStatus {
    unsafe {
        answer(horizon, || {
            let (blueprint, config) =
                (TerrellaBlueprint::get(blueprint)?, Config { reach, detail });
            let mut arena = Arena::new(memory, bytes, terrella_horizon_bytes(reach, detail))?;
            let horizon = Horizon::new(arena.take_words(), config, Seed(seed), blueprint);
            Ok(arena.finish(TerrellaHorizon(horizon.map_err(|_| Status::BadArgument)?)))
        })
    }
}

/// Centres the rings on the viewer at (x, z), and samples what they lack within a budget. The
/// generator has to be of the horizon's seed and blueprint. `done` says whether nothing is lacking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_horizon_tick(
    horizon: *mut TerrellaHorizon,
    generator: *mut TerrellaGenerator,
    x: i32,
    z: i32,
    budget_units: *mut u32,
    done: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(done, || {
            let (TerrellaHorizon(horizon), viewer) =
                (TerrellaHorizon::get_mut(horizon)?, ColumnPos::new(x, z)?);
            let generator = &mut TerrellaGenerator::get_mut(generator)?.generator;
            budgeted(budget_units, |budget| {
                horizon.move_to(viewer);
                horizon.resume(generator, budget).is_done()
            })
        })
    }
}

/// Leaves out a rectangle of chunks around the viewer, which the game draws itself. If a last chunk
/// lies before the first, nothing is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_horizon_set_near(
    horizon: *mut TerrellaHorizon,
    first_x: i32,
    first_z: i32,
    last_x: i32,
    last_z: i32,
) -> TerrellaStatus {
    call(|| {
        let (first, last) = (ChunkPos::new(first_x, first_z)?, ChunkPos::new(last_x, last_z)?);
        unsafe { TerrellaHorizon::get_mut(horizon) }?.0.set_near(Some(Near { first, last }));
        Ok(())
    })
}

/// Takes a slot whose mesh has changed, or gives `TERRELLA_STATUS_NOT_FOUND`. Replace all such meshes
/// before drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_horizon_take_stale(
    horizon: *mut TerrellaHorizon,
    tract: *mut TerrellaTract,
) -> TerrellaStatus {
    unsafe {
        answer(tract, || {
            let TerrellaHorizon(horizon) = TerrellaHorizon::get_mut(horizon)?;
            let slot = horizon.take_stale().ok_or(Status::NotFound)?;
            let place = horizon.tract(slot).map(|tract| (tract.corner(), tract.side()));
            let (corner, side) = place.unwrap_or_default();
            Ok(TerrellaTract { slot, x: corner.x(), z: corner.z(), side })
        })
    }
}

/// Writes the facets of one of a slot's `TERRELLA_TRACT_ROWS` rows, and their count. An empty slot has
/// none. `capacity` has to be at least `TERRELLA_ROW_FACETS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_horizon_mesh_row(
    horizon: *const TerrellaHorizon,
    slot: usize,
    row: u8,
    facets: *mut TerrellaFacet,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    let vertex = |Vertex { position, normal, colour, surface }| TerrellaFarVertex {
        position,
        normal,
        colour,
        surface: surface as u8,
    };
    unsafe {
        answer(count, || {
            let TerrellaHorizon(horizon) = TerrellaHorizon::get(horizon)?;
            if row >= TERRELLA_TRACT_ROWS {
                return Err(Status::BadArgument);
            }
            let mut free = buffer(facets, capacity, ROW_FACETS)?.iter_mut();
            horizon.mesh_row(slot, row.into(), |facet| {
                if let Some(out) = free.next() {
                    out.corners = facet.map(vertex);
                }
            });
            Ok(ROW_FACETS - free.len())
        })
    }
}

//! A world's frames, commits and counters.

pub mod batch;
pub mod blocks;
pub mod config;
pub mod events;
pub mod items;
pub mod open;
pub mod records;
pub mod room;
pub mod salvage;
pub mod search;
pub mod survey;
pub mod viewers;

use crate::blueprint::TerrellaBlueprint;
use crate::handle::Handle;
use crate::memory::{answer, budgeted, call};
use crate::sized::{self, growing};
use crate::status::{Result, TerrellaStatus};
use crate::tile::{TerrellaPlace, target_of};
use terrella::{ChunkPos, ChunkState, ColumnPos, OpenError, World};
use viewers::TerrellaViewer;

/// An endless world: the chunks around its players, their edits, and the save. Calls that name no viewer
/// or dimension act for the selected viewer.
// It holds the whole result of opening, since taking the world out would copy it over the stack.
pub struct TerrellaWorld(Opened);

type Opened = core::result::Result<World<'static>, OpenError>;

impl Handle for TerrellaWorld {
    const TAG: u32 = u32::from_le_bytes(*b"TrWd");
}

pub(crate) unsafe fn world<'a>(handle: *const TerrellaWorld) -> Result<&'a World<'static>> {
    unsafe { TerrellaWorld::get(handle) }?.0.as_ref().or(Err(TerrellaStatus::BadHandle))
}

pub(crate) unsafe fn world_mut<'a>(handle: *mut TerrellaWorld) -> Result<&'a mut World<'static>> {
    unsafe { TerrellaWorld::get_mut(handle) }?.0.as_mut().or(Err(TerrellaStatus::BadHandle))
}

/// What a world is, and how it stands. The terrain, the square and the height are the selected viewer's.
#[repr(C)]
pub struct TerrellaWorldInfo {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    pub seed: i64,
    /// The game's blueprint, whose rows the ids of blocks and items are.
    pub blueprint: TerrellaBlueprint,
    /// The one that the world was created with, whose rows biomes and features are. Both may point
    /// into the world's memory.
    pub terrain_blueprint: TerrellaBlueprint,
    /// The chunk in the middle of the resident square.
    pub centre: TerrellaPlace,
    pub height: u16,
    pub radius: u8,
    /// Whether no chunk is queued.
    pub loaded: bool,
    /// Whether the medium holds the world as it is now.
    pub saved: bool,
    /// Whether a commit is being written.
    pub saving: bool,
    /// Whether opening left out a commit that was begun and not finished.
    pub dropped_commit: bool,
    /// The dimension that the selected viewer is in.
    pub dimension: u8,
    /// The selected viewer.
    pub viewer: TerrellaViewer,
    /// The play clock: the time passed to all ticks, over all sessions. Each commit saves it.
    pub clock_ms: u64,
}

growing!(TerrellaWorldInfo: seed blueprint terrain_blueprint centre height radius loaded saved
    saving dropped_commit dimension viewer clock_ms);

/// The figures for a debug panel. Totals count from when the world was opened, and wrap around.
#[repr(C)]
pub struct TerrellaCounters {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    pub written_bytes: u64,
    /// What the medium can take on top of all accepted edits; 0 without a medium.
    pub room_bytes: u32,
    pub resident: u32,
    pub queued: u32,
    /// Chunks whose saved edits do not fit into memory or are damaged.
    pub not_loaded: u32,
    pub generated: u32,
    pub work_units: u32,
    pub quads: u32,
    /// Edits in memory.
    pub edits: u32,
    /// How many more fit.
    pub edit_room: u32,
    pub commits_begun: u32,
    pub commits: u32,
    /// What all slots together take of the medium.
    pub used_bytes: u32,
}

growing!(TerrellaCounters: written_bytes room_bytes resident queued not_loaded generated
    work_units quads edits edit_room commits_begun commits used_bytes);

/// Whether a chunk is there to be read and edited, or why not.
#[repr(u8)]
pub enum TerrellaChunkState {
    Outside,
    Queued,
    Resident,
    /// Its saved edits do not fit into memory beside those of nearer chunks.
    NoRoom,
    Damaged,
}

/// Does one frame's work: follows the player at (x, z), loads the nearest chunks and saves when it
/// is time. It stops within `*budget_units`, and leaves there what remains.
///
/// All that the game changes between two ticks is saved together or not at all. After an error
/// nothing is lost and play can go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_tick(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
    elapsed_ms: u32,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, player) = (world_mut(world)?, ColumnPos::new(x, z)?);
        Ok(budgeted(budget_units, |budget| world.tick(player, elapsed_ms, budget))??)
    })
}

/// Centres the square on the player at (x, z) and loads all of it, without a budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_load_around(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.load_around(ColumnPos::new(x, z)?)?))
}

/// Has the next tick begin a commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_request_commit(
    world: *mut TerrellaWorld,
) -> TerrellaStatus {
    call(|| unsafe { world_mut(world) }.map(World::request_commit))
}

/// Saves everything now, without a budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_commit(world: *mut TerrellaWorld) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.commit()?))
}

/// Saves everything and ends the world, whose memory is then the game's again. If saving fails, the
/// world stays open. Reusing the memory without closing is like a power cut.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_close(world: *mut TerrellaWorld) -> TerrellaStatus {
    call(|| unsafe {
        world_mut(world)?.commit()?;
        TerrellaWorld::tag(world).write(0);
        Ok(())
    })
}

/// What it is, and how it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_info(
    world: *const TerrellaWorld,
    info: *mut TerrellaWorldInfo,
) -> TerrellaStatus {
    let describe = |world: &World<'static>| TerrellaWorldInfo {
        size: size_of::<TerrellaWorldInfo>() as u32,
        seed: world.seed().0,
        blueprint: TerrellaBlueprint::new(world.blueprint()),
        terrain_blueprint: TerrellaBlueprint::new(world.terrain_blueprint()),
        centre: world.centre().into(),
        height: world.height() as u16,
        radius: world.radius(),
        loaded: world.is_loaded(),
        saved: world.is_saved(),
        saving: world.is_saving(),
        dropped_commit: world.dropped_commit(),
        dimension: world.dimension_id().0,
        viewer: bytemuck::cast(world.selected()),
        clock_ms: world.clock_ms(),
    };
    unsafe { sized::answer(info, || self::world(world).map(describe)) }
}

/// The world's figures for a debug panel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_counters(
    world: *const TerrellaWorld,
    counters: *mut TerrellaCounters,
) -> TerrellaStatus {
    let convert = |it: terrella::Counters| TerrellaCounters {
        size: size_of::<TerrellaCounters>() as u32,
        written_bytes: it.written_bytes,
        room_bytes: it.room_bytes.unwrap_or(0),
        resident: it.resident,
        queued: it.queued,
        not_loaded: it.not_loaded,
        generated: it.generated,
        work_units: it.work_units,
        quads: it.quads,
        edits: it.edits,
        edit_room: it.edit_room,
        commits_begun: it.commits_begun,
        commits: it.commits,
        used_bytes: it.used_bytes,
    };
    unsafe { sized::answer(counters, || self::world(world).map(World::counters).map(convert)) }
}

/// Whether a chunk is there, or why not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_chunk_state(
    world: *const TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
    state: *mut TerrellaChunkState,
) -> TerrellaStatus {
    unsafe {
        answer(state, || {
            Ok(match self::world(world)?.chunk_state(ChunkPos::new(chunk_x, chunk_z)?) {
                ChunkState::Outside => TerrellaChunkState::Outside,
                ChunkState::Queued => TerrellaChunkState::Queued,
                ChunkState::Resident => TerrellaChunkState::Resident,
                ChunkState::NoRoom => TerrellaChunkState::NoRoom,
                ChunkState::Damaged => TerrellaChunkState::Damaged,
            })
        })
    }
}

/// The spawn point: dry, open land near the origin. It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_spawn(
    world: *mut TerrellaWorld,
    spawn: *mut TerrellaPlace,
) -> TerrellaStatus {
    unsafe { answer(spawn, || Ok(world_mut(world)?.spawn()?.into())) }
}

/// The nearest `TerrellaTarget` within `max_blocks` of (x, z). It takes no budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_locate(
    world: *mut TerrellaWorld,
    target: u16,
    x: i32,
    z: i32,
    max_blocks: u32,
    found: *mut TerrellaPlace,
) -> TerrellaStatus {
    unsafe {
        answer(found, || {
            let (target, near) = (target_of(target)?, ColumnPos::new(x, z)?);
            Ok(world_mut(world)?.locate(target, near, max_blocks)?.into())
        })
    }
}

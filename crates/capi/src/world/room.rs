//! Giving room in the save back.

use super::{TerrellaWorld, world_mut};
use crate::handle::{Arena, Handle, handle_bytes};
use crate::memory::{answer, array_mut, budgeted, call};
use crate::status::TerrellaStatus;
use crate::tile::TerrellaPlace;
use core::ffi::c_void;
use core::mem::MaybeUninit;
use terrella::{ChunkPos, ChunkUse, ColumnPos, Regrowth};

/// The memory for a `TerrellaRegrowth`.
pub const TERRELLA_REGROWTH_BYTES: usize = 160;

const _: () = assert!(handle_bytes::<TerrellaRegrowth>(0) <= TERRELLA_REGROWTH_BYTES);

/// How far the search for features that are due has come.
pub struct TerrellaRegrowth(Regrowth);

impl Handle for TerrellaRegrowth {
    const TAG: u32 = u32::from_le_bytes(*b"TrRg");
}

/// What one chunk takes of the medium.
#[repr(C)]
pub struct TerrellaChunkUse {
    pub chunk: TerrellaPlace,
    /// What `terrella_world_reset_chunk` would give back at most.
    pub bytes: u32,
    pub dimension: u8,
}

// The core ranks its own entries in the game's array, where they are then converted.
const _: () = assert!(
    size_of::<TerrellaChunkUse>() == size_of::<ChunkUse>()
        && align_of::<TerrellaChunkUse>() == align_of::<ChunkUse>()
);

/// Brings back the feature that was cleared on a column, and frees its bytes. It gives
/// `TERRELLA_STATUS_OCCUPIED` if the player has built or dug where it would stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_restore_feature(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.restore_feature(ColumnPos::new(x, z)?)?))
}

/// Puts a chunk back to generated terrain, and destroys its chests' items and the game's data in it.
/// It need not be resident, and a full medium never refuses this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_reset_chunk(
    world: *mut TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.reset_chunk(ChunkPos::new(chunk_x, chunk_z)?)?))
}

/// Writes the chunks that take the most of the medium, largest first and in all dimensions, and how
/// many those are. It takes no budget, and may overwrite all of `chunks`, even if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_largest_chunks(
    world: *mut TerrellaWorld,
    chunks: *mut TerrellaChunkUse,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let world = world_mut(world)?;
            let ranking = array_mut(chunks.cast::<MaybeUninit<ChunkUse>>(), capacity)?;
            ranking.fill(MaybeUninit::new(ChunkUse::default()));
            let count = world.largest_chunks(ranking.assume_init_mut())?;
            for place in (0..count).map(|index| chunks.add(index)) {
                let ChunkUse { dimension, chunk, bytes, .. } = place.cast::<ChunkUse>().read();
                place.write(TerrellaChunkUse {
                    chunk: chunk.into(),
                    bytes,
                    dimension: dimension.0,
                });
            }
            Ok(count)
        })
    }
}

/// Clears a feature until so many seconds of the play clock have passed. Then `terrella_world_regrow`
/// brings it back, and its bytes are free again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_clear_feature_for(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
    seconds: u32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.clear_feature_for(ColumnPos::new(x, z)?, seconds)?))
}

/// Sets regrowth up in `TERRELLA_REGROWTH_BYTES` of `memory`. Do so each time that a world is opened.
/// It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_regrowth_new(
    memory: *mut c_void,
    bytes: usize,
    regrowth: *mut *mut TerrellaRegrowth,
) -> TerrellaStatus {
    unsafe {
        answer(regrowth, || {
            let arena = Arena::new(memory, bytes, TERRELLA_REGROWTH_BYTES)?;
            Ok(arena.finish(TerrellaRegrowth(Regrowth::new())))
        })
    }
}

/// Brings back the features whose time has come, also far from any viewer. Call it after each tick
/// with what is left of the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_regrow(
    world: *mut TerrellaWorld,
    regrowth: *mut TerrellaRegrowth,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, state) = (world_mut(world)?, TerrellaRegrowth::get_mut(regrowth)?);
        Ok(budgeted(budget_units, |budget| world.regrow(&mut state.0, budget))??)
    })
}

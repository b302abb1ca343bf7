//! A search for a place that is spread over frames.

use super::{TerrellaWorld, world_mut};
use crate::handle::{Arena, Handle, bytes_for, handle_bytes};
use crate::memory::{answer, budgeted};
use crate::status::TerrellaStatus;
use crate::tile::{TerrellaPlace, target_of};
use core::ffi::c_void;
use terrella::chunk::Chunk;
use terrella::terrain::Search;
use terrella::{ColumnPos, Progress};

/// The memory for a `TerrellaSearch`.
pub const TERRELLA_SEARCH_BYTES: usize = 2048;

const _: () =
    assert!(handle_bytes::<TerrellaSearch>(0) + bytes_for::<Chunk>() <= TERRELLA_SEARCH_BYTES);

/// A search that is under way.
pub struct TerrellaSearch {
    search: Search,
    scratch: &'static mut Chunk,
}

impl Handle for TerrellaSearch {
    const TAG: u32 = u32::from_le_bytes(*b"TrSe");
}

/// How far a search has come.
#[repr(C)]
pub struct TerrellaSearchProgress {
    /// What it has found, once it is done.
    pub place: TerrellaPlace,
    pub done: bool,
}

/// Sets a search up in `TERRELLA_SEARCH_BYTES` of `memory`, for the nearest `TerrellaTarget` within
/// `max_blocks` of (x, z). It needs no closing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_search_new(
    memory: *mut c_void,
    bytes: usize,
    target: u16,
    x: i32,
    z: i32,
    max_blocks: u32,
    search: *mut *mut TerrellaSearch,
) -> TerrellaStatus {
    unsafe {
        answer(search, || {
            let search = Search::new(target_of(target)?, ColumnPos::new(x, z)?, max_blocks);
            let mut arena = Arena::new(memory, bytes, TERRELLA_SEARCH_BYTES)?;
            let scratch = arena.take(Chunk::EMPTY)?;
            Ok(arena.finish(TerrellaSearch { search, scratch }))
        })
    }
}

/// Goes on with a search in the selected viewer's dimension, within a budget. It ends with what
/// `terrella_world_locate` gives, which may be `NOT_FOUND`.
///
/// Searching and loading share the generator, so search while the world is loaded, or in place of ticks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_search_resume(
    search: *mut TerrellaSearch,
    world: *mut TerrellaWorld,
    budget_units: *mut u32,
    progress: *mut TerrellaSearchProgress,
) -> TerrellaStatus {
    unsafe {
        answer(progress, || {
            let (world, TerrellaSearch { search, scratch }) =
                (world_mut(world)?, TerrellaSearch::get_mut(search)?);
            let (place, done) = match budgeted(budget_units, |budget| {
                world.resume_search(search, scratch, budget)
            })? {
                Progress::Done(place) => (place?, true),
                Progress::Pending => (ColumnPos::ORIGIN, false),
            };
            Ok(TerrellaSearchProgress { place: place.into(), done })
        })
    }
}

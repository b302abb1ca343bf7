//! Listing, copying and erasing the slots of a medium, without opening a world.
//!
//! Each call mounts the medium afresh, so none can act on what a world has since overwritten.

use crate::medium::{Callbacks, TerrellaMedium};
use crate::memory::{answer, array_mut, call, read_out};
use crate::status::{Result, Status, TerrellaStatus};
use core::ffi::c_void;
use terrella::{SlotInfo, Slots};

/// The slots of a medium. They share its room.
pub const TERRELLA_SLOTS: usize = 8;

const _: () = assert!(TERRELLA_SLOTS == terrella::SLOTS as usize);

/// What a slot holds. An empty one is all zeros.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TerrellaSlotInfo {
    pub seed: i64,
    /// Its play clock.
    pub clock_ms: u64,
    /// Its chunks with edits or data, in all dimensions.
    pub chunks: u32,
    /// What it takes of the medium.
    pub used_bytes: u32,
    /// How many dimensions it has, counted from the first to the last.
    pub dimensions: u8,
    /// Whether it holds a save.
    pub used: bool,
    /// Whether its seed is lost, so that it can only be erased.
    pub seed_lost: bool,
}

impl From<SlotInfo> for TerrellaSlotInfo {
    fn from(SlotInfo { seed, clock_ms, dimensions, chunks, used_bytes, .. }: SlotInfo) -> Self {
        let (seed, seed_lost) = (seed.map_or(0, |seed| seed.0), seed.is_none());
        Self { seed, clock_ms, chunks, used_bytes, dimensions, used: true, seed_lost }
    }
}

/// What a medium holds.
#[repr(C)]
pub struct TerrellaSlotList {
    pub slots: [TerrellaSlotInfo; TERRELLA_SLOTS],
    /// What the slots can still take between them.
    pub room_bytes: u32,
}

/// Lent memory as an index. Its first word is cleared, which ends any handle that lived there.
unsafe fn index<'a>(memory: *mut c_void, bytes: usize) -> Result<&'a mut [u32]> {
    let words = unsafe { array_mut(memory.cast::<u32>(), bytes / 4) }?;
    let Some((tag, rest)) = words.split_first_mut() else { return Ok(&mut []) };
    *tag = 0;
    Ok(rest)
}

unsafe fn with_slots<T>(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    job: impl FnOnce(&mut Slots<'_>) -> Result<T>,
) -> Result<T> {
    let medium = &mut unsafe { Callbacks::new(medium) }?;
    job(&mut Slots::open(unsafe { index(memory, bytes) }?, medium)?)
}

/// What each slot holds.
///
/// Every `terrella_slots_` call checks the whole medium and takes no budget. It uses `memory` as an
/// index meanwhile: any size works, even 0, and a world's is ample. No world may be open on the medium.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_slots_list(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    list: *mut TerrellaSlotList,
) -> TerrellaStatus {
    let describe = |slots: &mut Slots<'_>| {
        let mut list =
            TerrellaSlotList { slots: Default::default(), room_bytes: slots.room_bytes() };
        for (info, slot) in list.slots.iter_mut().zip(0..) {
            *info = slots.info(slot)?.map(Into::into).unwrap_or_default();
        }
        Ok(list)
    };
    unsafe { answer(list, || with_slots(memory, bytes, medium, describe)) }
}

/// `terrella_world_record` for a slot. Keep what a menu shows, such as a name, in one small record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_slots_record(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    slot: u8,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe {
        with_slots(memory, bytes, medium, |slots| {
            read_out(into, capacity, length, &mut |out| Ok(slots.record(slot, id, out)?))
        })
    })
}

/// Makes the empty slot `to` a copy of `from`. A power cut leaves it done or not begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_slots_copy(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    from: u8,
    to: u8,
) -> TerrellaStatus {
    call(|| unsafe { with_slots(memory, bytes, medium, |slots| Ok(slots.copy(from, to)?)) })
}

/// Makes the empty slot `to` a copy of the slot `from` of `source`, which is another medium.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_slots_copy_from(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    source: *const TerrellaMedium,
    from: u8,
    to: u8,
) -> TerrellaStatus {
    call(|| unsafe {
        let (medium, source) = (&mut Callbacks::new(medium)?, &mut Callbacks::new(source)?);
        if medium.is_same(source) {
            return Err(Status::Overlap);
        }
        let index = index(memory, bytes)?;
        let (ours, theirs) = index.split_at_mut(index.len() / 2);
        Ok(Slots::open(ours, medium)?.copy_from(&mut Slots::open(theirs, source)?, from, to)?)
    })
}

/// Empties a slot, and gives its room to the others. A power cut leaves it done or not begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_slots_erase(
    memory: *mut c_void,
    bytes: usize,
    medium: *const TerrellaMedium,
    slot: u8,
) -> TerrellaStatus {
    call(|| unsafe { with_slots(memory, bytes, medium, |slots| Ok(slots.erase(slot)?)) })
}

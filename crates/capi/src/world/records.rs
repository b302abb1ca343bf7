//! The game's own records, and its data in chunks.

use super::{TerrellaWorld, world, world_mut};
use crate::memory::{array, buffer, call, read_out, value, value_mut};
use crate::status::{Result, Status, TerrellaStatus};
use core::ffi::c_void;
use core::ptr;
use terrella::{ChunkPos, EditError, Records};

/// The most data that a chunk keeps under one id.
pub const TERRELLA_CHUNK_DATA_BYTES: usize = 32768;

const _: () = assert!(TERRELLA_CHUNK_DATA_BYTES == terrella::CHUNK_DATA_BYTES);

/// The game's records, as a migration sees them. A pointer to them lasts only for that callback.
pub struct TerrellaRecords(Records<'static>);

/// Changes `records`, which begin as a copy of `old`, from `old_version` to the present one, and
/// says whether that worked.
pub type TerrellaMigrate = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        old_version: u16,
        old: *const TerrellaRecords,
        records: *mut TerrellaRecords,
    ) -> bool,
>;

const _: () = assert!(size_of::<TerrellaRecords>() == size_of::<Records<'_>>());

pub(super) unsafe fn copy_out(
    record: Option<&[u8]>,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> Result {
    let (length, record) = (unsafe { value_mut(length) }?, record.ok_or(Status::NotFound)?);
    *length = record.len();
    unsafe { buffer(into.cast(), capacity, record.len()) }.map(|out| out.copy_from_slice(record))
}

/// Copies a record out. `*length` is set for a buffer that is too short as well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_record(
    world: *const TerrellaWorld,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe { copy_out(self::world(world)?.record(id), into, capacity, length) })
}

/// Adds or replaces a record. It is copied, and saved in one commit with this frame's edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_record(
    world: *mut TerrellaWorld,
    id: u8,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe { Ok(world_mut(world)?.set_record(id, array(bytes.cast(), length)?)?) })
}

/// Removes a record, if it is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_remove_record(
    world: *mut TerrellaWorld,
    id: u8,
) -> TerrellaStatus {
    call(|| unsafe { world_mut(world) }.map(|world| world.remove_record(id)))
}

/// Copies out the game's data under `id` in a chunk, like a record. A chunk that is not resident is
/// read from the save at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_chunk_data(
    world: *mut TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, chunk) = (world_mut(world)?, ChunkPos::new(chunk_x, chunk_z)?);
        read_out(into, capacity, length, &mut |out| {
            Ok(Some(world.chunk_data(chunk, id, out)?).filter(|&len| len > 0))
        })
    })
}

/// Keeps bytes of the game's under `id` in a chunk, or removes them if `length` is 0. The chunk need
/// not be resident.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_chunk_data(
    world: *mut TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
    id: u8,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, chunk) = (world_mut(world)?, ChunkPos::new(chunk_x, chunk_z)?);
        Ok(world.set_chunk_data(chunk, id, array(bytes.cast(), length)?)?)
    })
}

/// Brings the records to `version`; call it after opening, before setting any. `migrate` runs if
/// there are records of an earlier version. If it fails, they stay as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_update_records(
    world: *mut TerrellaWorld,
    version: u16,
    migrate: TerrellaMigrate,
    context: *mut c_void,
) -> TerrellaStatus {
    call(|| {
        let (world, migrate) = (unsafe { world_mut(world) }?, migrate.ok_or(Status::Null)?);
        let mut cancelled = false;
        let result = world.update_records(version, &mut |old, new| {
            let (old_version, old, new) = (old.version(), ptr::from_ref(old), ptr::from_mut(new));
            cancelled = !unsafe { migrate(context, old_version, old.cast(), new.cast()) };
            // Any error makes the world put the old records back.
            if cancelled { Err(EditError::RecordsFull) } else { Ok(()) }
        });
        if cancelled { Err(Status::Cancelled) } else { Ok(result?) }
    })
}

/// `terrella_world_record`, within a migration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_records_get(
    records: *const TerrellaRecords,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe { copy_out(value(records)?.0.get(id), into, capacity, length) })
}

/// `terrella_world_set_record`, within a migration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_records_set(
    records: *mut TerrellaRecords,
    id: u8,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe { Ok(value_mut(records)?.0.set(id, array(bytes.cast(), length)?)?) })
}

/// `terrella_world_remove_record`, within a migration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_records_remove(
    records: *mut TerrellaRecords,
    id: u8,
) -> TerrellaStatus {
    call(|| unsafe { value_mut(records) }.map(|records| records.0.remove(id)))
}

//! The calls that read within a batch. They see its changes so far.

use super::{TerrellaTransaction, transaction};
use crate::item::TerrellaStack;
use crate::memory::{answer, call, read_out};
use crate::status::{Status, TerrellaStatus};
use crate::tile::{TerrellaBlock, TerrellaTile};
use crate::world::items::copy_chest;
use crate::world::records::copy_out;
use core::ffi::c_void;
use terrella::{Block, BlockPos, ChunkPos, ColumnPos};

/// `terrella_world_block`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_block(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
    block: *mut TerrellaBlock,
) -> TerrellaStatus {
    unsafe {
        answer(block, || {
            let found = transaction(batch)?.view().block(BlockPos::new(x, y, z)?);
            found.map(Block::bits).ok_or(Status::NotResident)
        })
    }
}

/// `terrella_world_tile`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_tile(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
    tile: *mut TerrellaTile,
) -> TerrellaStatus {
    unsafe {
        answer(tile, || {
            let found = transaction(batch)?.view().tile(ColumnPos::new(x, z)?);
            Ok(found.ok_or(Status::NotResident)?.into())
        })
    }
}

/// `terrella_world_chest`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_chest(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
    slots: *mut TerrellaStack,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        copy_chest(transaction(batch)?.view(), BlockPos::new(x, y, z)?, slots, capacity)
    })
}

/// `terrella_world_record`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_record(
    batch: *mut TerrellaTransaction,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe { copy_out(transaction(batch)?.record(id), into, capacity, length) })
}

/// `terrella_world_chunk_data`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_chunk_data(
    batch: *mut TerrellaTransaction,
    chunk_x: i32,
    chunk_z: i32,
    id: u8,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (batch, chunk) = (transaction(batch)?, ChunkPos::new(chunk_x, chunk_z)?);
        read_out(into, capacity, length, &mut |out| {
            Ok(Some(batch.chunk_data(chunk, id, out)?).filter(|&len| len > 0))
        })
    })
}

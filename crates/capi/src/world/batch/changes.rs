//! The calls that change the world within a batch.

use super::{TerrellaTransaction, change};
use crate::item::{TerrellaStack, stacks};
use crate::memory::{self, array};
use crate::status::TerrellaStatus;
use crate::tile::TerrellaBlock;
use core::ffi::{c_char, c_void};
use terrella::{Block, BlockPos, ChunkPos, ColumnPos};

/// `terrella_world_set_block`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_block(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| Ok(it.set_block(BlockPos::new(x, y, z)?, Block::from_bits(block))?))
    }
}

/// `terrella_world_reset_block`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_reset_block(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.reset_block(BlockPos::new(x, y, z)?)?)) }
}

/// `terrella_world_swing_door`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_swing_door(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.swing_door(BlockPos::new(x, y, z)?)?)) }
}

/// `terrella_world_fill`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_fill(
    batch: *mut TerrellaTransaction,
    x0: i32,
    y0: i32,
    z0: i32,
    x1: i32,
    y1: i32,
    z1: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| {
            Ok(it.fill(
                BlockPos::new(x0, y0, z0)?,
                BlockPos::new(x1, y1, z1)?,
                Block::from_bits(block),
            )?)
        })
    }
}

/// `terrella_world_set_top`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_top(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.set_top(ColumnPos::new(x, z)?, Block::from_bits(block))?)) }
}

/// `terrella_world_set_object`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_object(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| Ok(it.set_object(ColumnPos::new(x, z)?, Block::from_bits(block))?))
    }
}

/// `terrella_world_clear_feature`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_clear_feature(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.clear_feature(ColumnPos::new(x, z)?)?)) }
}

/// `terrella_world_clear_feature_for`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_clear_feature_for(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
    seconds: u32,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.clear_feature_for(ColumnPos::new(x, z)?, seconds)?)) }
}

/// `terrella_world_restore_feature`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_restore_feature(
    batch: *mut TerrellaTransaction,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.restore_feature(ColumnPos::new(x, z)?)?)) }
}

/// `terrella_world_set_chest`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_chest(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
    slots: *const TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| Ok(it.set_chest(BlockPos::new(x, y, z)?, stacks(slots, slot_count)?)?))
    }
}

/// `terrella_world_set_sign`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_sign(
    batch: *mut TerrellaTransaction,
    x: i32,
    y: i32,
    z: i32,
    text: *const c_char,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.set_sign(BlockPos::new(x, y, z)?, memory::text(text)?)?)) }
}

/// `terrella_world_set_chunk_data`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_chunk_data(
    batch: *mut TerrellaTransaction,
    chunk_x: i32,
    chunk_z: i32,
    id: u8,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| {
            Ok(it.set_chunk_data(
                ChunkPos::new(chunk_x, chunk_z)?,
                id,
                array(bytes.cast(), length)?,
            )?)
        })
    }
}

/// `terrella_world_set_record`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_record(
    batch: *mut TerrellaTransaction,
    id: u8,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.set_record(id, array(bytes.cast(), length)?)?)) }
}

/// `terrella_world_set_inventory`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_set_inventory(
    batch: *mut TerrellaTransaction,
    record: u8,
    slots: *const TerrellaStack,
    slot_count: usize,
) -> TerrellaStatus {
    unsafe { change(batch, |it| Ok(it.set_inventory(record, stacks(slots, slot_count)?)?)) }
}

/// `terrella_world_remove_record`, within a batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_batch_remove_record(
    batch: *mut TerrellaTransaction,
    id: u8,
) -> TerrellaStatus {
    unsafe {
        change(batch, |it| {
            it.remove_record(id);
            Ok(())
        })
    }
}

//! Reading and editing blocks and tiles.

use super::{TerrellaWorld, world, world_mut};
use crate::blueprint::TerrellaBlockInfo;
use crate::memory::{answer, array_mut, buffer, call, text};
use crate::status::{Status, TerrellaStatus};
use crate::tile::{TerrellaBlock, TerrellaTile};
use core::ffi::{c_char, c_void};
use terrella::{Block, BlockPos, ChunkPos, ColumnPos, Tile};

/// A rectangle of tiles.
#[repr(C)]
pub struct TerrellaRect {
    pub x: i32,
    pub z: i32,
    pub width: u16,
    pub depth: u16,
}

/// Says whether a neighbour continues a tile.
pub type TerrellaJoins = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        tile: *const TerrellaTile,
        neighbour: *const TerrellaTile,
    ) -> bool,
>;

/// The block of exactly this name, be it the game's or only the save's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_block_id(
    world: *const TerrellaWorld,
    name: *const c_char,
    id: *mut u16,
) -> TerrellaStatus {
    unsafe {
        answer(id, || {
            Ok(self::world(world)?.block_id(text(name)?).ok_or(Status::NotFound)?.index() as u16)
        })
    }
}

/// What a block is, even one that only the save knows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_block_info(
    world: *const TerrellaWorld,
    block: TerrellaBlock,
    info: *mut TerrellaBlockInfo,
) -> TerrellaStatus {
    unsafe {
        answer(info, || Ok(self::world(world)?.block_def(Block::from_bits(block).id()).into()))
    }
}

/// One block. Above the world's top, up to 255, there is air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_block(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    block: *mut TerrellaBlock,
) -> TerrellaStatus {
    unsafe {
        answer(block, || {
            self::world(world)?
                .block(BlockPos::new(x, y, z)?)
                .map(Block::bits)
                .ok_or(Status::NotResident)
        })
    }
}

/// Writes the blocks of a chunk: (x, y, z) lies at (z * 16 + x) * height + y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_chunk_blocks(
    world: *const TerrellaWorld,
    chunk_x: i32,
    chunk_z: i32,
    blocks: *mut TerrellaBlock,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let world = self::world(world)?;
        let out =
            bytemuck::cast_slice_mut(buffer(blocks, capacity, world.height().chunk_blocks())?);
        world
            .chunk(ChunkPos::new(chunk_x, chunk_z)?)
            .map(|view| view.fill(out))
            .ok_or(Status::NotResident)
    })
}

/// Writes `count` blocks of a column, from (x, y, z) up. Above the world's top, up to 255, there is air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_column_blocks(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    blocks: *mut TerrellaBlock,
    count: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (world, from) = (self::world(world)?, BlockPos::new(x, y, z)?);
        if count > usize::from(u8::MAX - from.y()) + 1 {
            return Err(Status::OutOfWorld);
        }
        let out = bytemuck::cast_slice_mut(array_mut(blocks, count)?);
        world.chunk(from.chunk()).ok_or(Status::NotResident)?.fill_span(from.local(), out);
        Ok(())
    })
}

/// Changes a block. A chest has to be empty first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_block(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    call(|| {
        Ok(unsafe { world_mut(world) }?
            .set_block(BlockPos::new(x, y, z)?, Block::from_bits(block))?)
    })
}

/// Fills the box between two corners, both included, or refuses and changes nothing. All its chunks
/// have to be resident.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_fill(
    world: *mut TerrellaWorld,
    x0: i32,
    y0: i32,
    z0: i32,
    x1: i32,
    y1: i32,
    z1: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    call(|| {
        let (corner, opposite) = (BlockPos::new(x0, y0, z0)?, BlockPos::new(x1, y1, z1)?);
        Ok(unsafe { world_mut(world) }?.fill(corner, opposite, Block::from_bits(block))?)
    })
}

/// Puts back what was generated there. When memory or the medium is full, this makes room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_reset_block(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.reset_block(BlockPos::new(x, y, z)?)?))
}

/// One tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_tile(
    world: *const TerrellaWorld,
    x: i32,
    z: i32,
    tile: *mut TerrellaTile,
) -> TerrellaStatus {
    unsafe {
        answer(tile, || {
            Ok(self::world(world)?.tile(ColumnPos::new(x, z)?).ok_or(Status::NotResident)?.into())
        })
    }
}

/// Writes `depth` rows of `width` tiles from (x, z). Those that are not there are all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_tiles(
    world: *const TerrellaWorld,
    x: i32,
    z: i32,
    width: u16,
    depth: u16,
    tiles: *mut TerrellaTile,
    capacity: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let world = self::world(world)?;
        let out = buffer(tiles, capacity, usize::from(width) * usize::from(depth))?;
        for (row, dz) in out.chunks_mut(width.max(1).into()).zip(0..) {
            for (tile, dx) in row.iter_mut().zip(0..) {
                let pos = ColumnPos::new(x.saturating_add(dx), z.saturating_add(dz)).ok();
                *tile = pos.and_then(|pos| world.tile(pos)).map(Tile::into).unwrap_or_default();
            }
        }
        Ok(())
    })
}

/// A bit for each neighbour that joins a tile, clockwise from north in bit 0. If `joins` is null,
/// tiles with the same top block join. A neighbour that is not resident always does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_transition_mask(
    world: *const TerrellaWorld,
    x: i32,
    z: i32,
    joins: TerrellaJoins,
    context: *mut c_void,
    mask: *mut u8,
) -> TerrellaStatus {
    let joins = |tile: &Tile, neighbour: &Tile| match joins {
        Some(joins) => unsafe { joins(context, &(*tile).into(), &(*neighbour).into()) },
        None => tile.top == neighbour.top,
    };
    unsafe {
        answer(mask, || {
            self::world(world)?
                .transition_mask(ColumnPos::new(x, z)?, &joins)
                .ok_or(Status::NotResident)
        })
    }
}

/// Replaces a tile's top block. Air digs one block down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_top(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    call(|| {
        Ok(unsafe { world_mut(world) }?.set_top(ColumnPos::new(x, z)?, Block::from_bits(block))?)
    })
}

/// Puts a block on a tile's floor, where it is the tile's object, or over water a bridge. Air takes
/// the object away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_set_object(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
    block: TerrellaBlock,
) -> TerrellaStatus {
    call(|| {
        Ok(unsafe { world_mut(world) }?
            .set_object(ColumnPos::new(x, z)?, Block::from_bits(block))?)
    })
}

/// Takes away the tree, rock or other feature that was generated on a column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_clear_feature(
    world: *mut TerrellaWorld,
    x: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.clear_feature(ColumnPos::new(x, z)?)?))
}

/// Takes the nearest tiles that have changed or arrived, or gives `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_take_changed_tiles(
    world: *mut TerrellaWorld,
    changed: *mut TerrellaRect,
) -> TerrellaStatus {
    unsafe {
        answer(changed, || {
            let rect = world_mut(world)?.take_changed_tiles().ok_or(Status::NotFound)?;
            let (x, z) = (rect.corner.x(), rect.corner.z());
            Ok(TerrellaRect { x, z, width: rect.width, depth: rect.depth })
        })
    }
}

//! Coordinates from and for JavaScript.

use crate::{Error, Result, whole};
use serde::{Deserialize, Serialize};
use terrella::{BlockPos, ChunkPos, ColumnPos};
use tsify::Tsify;

/// A column, or a chunk. Chunk (x, z) begins at column (16 x, 16 z).
#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
pub struct Position {
    /// To the east.
    pub x: i32,
    /// To the south.
    pub z: i32,
}

impl From<ColumnPos> for Position {
    fn from(column: ColumnPos) -> Self {
        Self { x: column.x(), z: column.z() }
    }
}

impl From<ChunkPos> for Position {
    fn from(chunk: ChunkPos) -> Self {
        Self { x: chunk.x(), z: chunk.z() }
    }
}

/// A block's place.
#[derive(Serialize, Tsify)]
pub struct BlockPosition {
    /// To the east.
    x: i32,
    /// Up.
    y: u8,
    /// To the south.
    z: i32,
}

impl From<BlockPos> for BlockPosition {
    fn from(block: BlockPos) -> Self {
        Self { x: block.x(), y: block.y(), z: block.z() }
    }
}

pub fn column_at(x: f64, z: f64) -> Result<ColumnPos> {
    ColumnPos::new(cell("x", x)?, cell("z", z)?).map_err(out_of_world)
}

pub fn block_at(x: f64, y: f64, z: f64) -> Result<BlockPos> {
    BlockPos::new(cell("x", x)?, cell("y", y)?, cell("z", z)?).map_err(out_of_world)
}

pub fn chunk_at(cx: f64, cz: f64) -> Result<ChunkPos> {
    ChunkPos::new(cell("cx", cx)?, cell("cz", cz)?).map_err(out_of_world)
}

/// `None` for a place outside the world, where there is nothing to read.
pub fn readable_block(x: f64, y: f64, z: f64) -> Result<Option<BlockPos>> {
    Ok(BlockPos::new(cell("x", x)?, cell("y", y)?, cell("z", z)?).ok())
}

/// The same for a column.
pub fn readable_column(x: f64, z: f64) -> Result<Option<ColumnPos>> {
    Ok(ColumnPos::new(cell("x", x)?, cell("z", z)?).ok())
}

fn cell(name: &str, coordinate: f64) -> Result<i32> {
    whole(name, coordinate.floor())
}

fn out_of_world(error: terrella::OutOfWorld) -> Error {
    Error::coded(terrella::EditError::OutOfWorld(error))
}

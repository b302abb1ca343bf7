//! A line of text becomes an endless world, streamed in fixed memory, with saves that survive
//! power cuts. This crate has no heap and no `unsafe`, and gives the same bits on every CPU.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod block;
mod budget;
mod column;
mod coord;
mod fixed;
mod seed;
mod stream;
mod world;

pub mod blueprint;
pub mod camera;
pub mod chunk;
pub mod codec;
pub mod hash;
pub mod item;
pub mod medium;
pub mod mesh;
pub mod noise;
pub mod physics;
pub mod store;
pub mod terrain;

pub use block::{Block, BlockId, Face};
pub use budget::{Budget, Progress};
pub use column::{BiomeId, Column, Feature, Terrain};
pub use coord::{
    BlockPos, CHUNK_COLUMNS, CHUNK_SIDE, ChunkPos, ColumnPos, LocalColumn, LocalPos, OutOfWorld,
    WORLD_LIMIT, WorldHeight,
};
pub use seed::{EmptySeed, Seed, SeedHash};
pub use world::*;

//! A line of text becomes an endless world, streamed in fixed memory, with saves that survive
//! power cuts. This crate has no heap and no `unsafe`, and gives the same bits on every CPU.
//!
//! Most games need only [`World`]: begin there.
//!
//! | module | for |
//! |---|---|
//! | [`blueprint`] | the presets, and a designer's own kinds of world |
//! | [`medium`] | what a save lies on |
//! | [`mesh`], [`physics`], [`camera`], [`item`] | a 3D game |
//! | [`terrain`], [`chunk`] | generated chunks without streaming or saves |
//! | [`noise`], [`hash`] | fixed-point randomness without a world |
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod block;
mod budget;
mod column;
mod coord;
mod fixed;
mod memory;
#[allow(dead_code)]
mod ordered;
mod point;
mod seed;
mod stream;
mod world;

pub mod blueprint;
pub mod camera;
pub mod chunk;
pub mod hash;
pub mod item;
pub mod medium;
pub mod mesh;
pub mod noise;
pub mod physics;
pub mod terrain;

// For Terrella's own tools and tests. Any release may change them.
#[doc(hidden)]
pub mod codec;
#[doc(hidden)]
pub mod store;

pub use block::{Block, BlockId, Face};
pub use budget::{Budget, Progress};
pub use column::{BiomeId, Column, Feature, Terrain};
pub use coord::{
    BlockPos, CHUNK_COLUMNS, CHUNK_SIDE, ChunkPos, ColumnPos, LocalColumn, LocalPos, OutOfWorld,
    WORLD_LIMIT, WorldHeight,
};
pub use seed::{EmptySeed, Seed, SeedHash};
pub use world::*;
#[doc(inline)]
pub use {codec::FORMAT as SAVE_FORMAT, store::StoreError};

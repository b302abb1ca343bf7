//! A line of text becomes an endless world, streamed in fixed memory, with saves that survive
//! power cuts. This crate has no heap and no `unsafe`, and gives the same bits on every CPU.
//!
//! Most games need only [`World`]: begin there.
//!
//! | module | for |
//! |---|---|
//! | [`blueprint`] | the presets, and a designer's own kinds of world |
//! | [`medium`] | what a save lies on |
//! | [`mesh`], [`light`], [`horizon`], [`physics`], [`camera`], [`item`] | a 3D game |
//! | `life` | liquids, crops, creatures and survival |
//! | [`terrain`], [`chunk`] | generated chunks without streaming or saves |
//! | [`names`] | names for places, from a designer's word lists |
//! | [`noise`], [`hash`] | fixed-point randomness without a world |
//!
//! # What later releases may add
//! - An error, kind or report that is marked `non_exhaustive` may gain cases or fields. Give a `match`
//!   on it a `_` arm, and a pattern a `..`.
//! - A struct of settings, such as [`Config`], may gain fields. End its literal with `..` and one of
//!   its constructors or constants.
//! - [`medium::Medium`] and the other traits that a game implements gain only methods with a default.
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod area;
mod block;
mod budget;
mod built;
mod catalog;
mod chunk_map;
mod column;
mod column_buffer;
mod coord;
mod dimension;
mod edits;
mod error;
mod event;
mod fixed;
mod memory;
mod ordered;
mod play;
mod point;
mod records;
mod residency;
mod save;
mod seed;
mod shape;
mod transaction;
mod view;
mod world;

pub mod blueprint;
pub mod camera;
pub mod chunk;
pub mod hash;
pub mod horizon;
pub mod item;
#[cfg(feature = "life")]
pub mod life;
pub mod light;
pub mod medium;
pub mod mesh;
pub mod names;
pub mod noise;
pub mod physics;
pub mod terrain;

// For Terrella's own tools and tests. Any release may change them.
#[doc(hidden)]
pub mod codec;
#[doc(hidden)]
pub mod store;

/// What `terrella-net` needs to copy a host's edits into a client's world.
#[doc(hidden)]
pub mod mirror {
    pub use crate::transaction::{MAX_MIRRORED, MirrorError};
    pub use crate::view::{Scope, Shared};
}

pub use area::DimensionId;
pub use block::{Block, BlockId, Face};
pub use budget::{Budget, Progress};
pub use built::EnginePart;
pub use column::{BiomeId, Column, Feature, Terrain};
pub use coord::{
    BlockPos, CHUNK_COLUMNS, CHUNK_SIDE, ChunkPos, ColumnPos, LocalColumn, LocalPos, OutOfWorld,
    WORLD_LIMIT, WorldHeight,
};
pub use dimension::Dimension;
pub use edits::{CHEST_SLOTS, CHUNK_DATA_BYTES, Edit, SIGN_BYTES};
pub use error::{EditError, Loss, OpenError, SaveError, ViewerError};
pub use event::{Change, Event, EventReader, Lagged};
pub use play::Regrowth;
pub use records::Records;
pub use residency::{ChunkState, DimensionView, ViewerId};
pub use save::{SLOTS, SlotInfo, Slots};
pub use seed::{EmptySeed, Seed, SeedHash};
pub use shape::{BlockShape, Cuboid, Form};
pub use terrain::HousePart;
pub use transaction::Transaction;
pub use view::{ChunkView, MapTile, Palette, SignText, Surroundings, Tile, TileRect};
pub use world::{Blueprints, ChunkUse, Config, Counters, MapSurvey, Opening, World};
#[doc(inline)]
pub use {codec::FORMAT as SAVE_FORMAT, store::StoreError};

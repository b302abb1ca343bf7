//! Sky light and lamp light, worked out from the blocks and never saved. A 2D game uses
//! [`TileLight`] instead.
//!
//! ```
//! use terrella::{ChunkPos, ColumnPos, Config, Seed, World, blueprint::presets, light::Lighter};
//!
//! let config = Config::new(1);
//! let mut memory = vec![0; config.words()];
//! let mut world = World::new(&mut memory, &config, Seed(7), presets::CLASSIC.blueprint())?;
//! world.load_around(ColumnPos::ORIGIN)?;
//!
//! let mut workspace = vec![0; Lighter::workspace_words(world.height(), 9)];
//! let mut lighter = world.lighter(&mut workspace)?;
//! let light = lighter.light(&mut world.surroundings(ChunkPos::ORIGIN));
//! assert_eq!(light.at(ColumnPos::ORIGIN.at(63).local()).sky, 15);
//! assert_eq!(light.at(ColumnPos::ORIGIN.at(0).local()).sky, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod chunk_light;
mod flood;
mod grid;
mod lighter;
mod lit_quad;
mod masks;
mod neighbourhood;
mod sketch;
mod tiles;

pub use chunk_light::{ChunkLight, SmoothLight};
pub use lighter::{Lighter, WorkspaceTooSmall};
pub use lit_quad::{LitQuad, LitVertex};
pub use neighbourhood::{Neighbourhood, Stamp};
pub use tiles::TileLight;

/// Blocks of a column that share a word of bits.
const SLAB: usize = 64;
/// The slabs of the highest world.
const MOST_SLABS: usize = 4;
/// A chunk and its neighbours.
const NEAR_CHUNKS: usize = 9;

/// The light in one block. Each channel goes from 0 to [`Light::FULL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Light {
    /// What comes from the sky at noon.
    pub sky: u8,
    /// What comes from blocks that shine.
    pub lamp: u8,
}

impl Light {
    /// The level of the open sky, and of the brightest lamp.
    pub const FULL: u8 = 15;
    /// The light above the world's top.
    pub const OPEN_SKY: Self = Self { sky: Self::FULL, lamp: 0 };

    /// The brighter channel, once the sky has been dimmed to `daylight`: 15 at noon, less at night.
    pub fn level(self, daylight: u8) -> u8 {
        self.sky.saturating_sub(Self::FULL.saturating_sub(daylight)).max(self.lamp)
    }
}

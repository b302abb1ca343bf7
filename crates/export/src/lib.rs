//! Maps, searches and exports of a world. Nothing here opens a file, and only the feature `threads`
//! starts a thread, so the `terrella` command and the studio's page run the same code.
//!
//! ```
//! use terrella::{ColumnPos, Seed, blueprint::presets};
//! use terrella_export::{Area, Quiet, World, map};
//!
//! let world = World::new(Seed(7), presets::CONTINENT.blueprint());
//! let grid = map::Grid::new(Area::new(ColumnPos::ORIGIN, [64, 48])?, 2)?;
//! let mut png = Vec::new();
//! map::write_png(&world, grid, None, &Quiet, &mut png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), terrella_export::Error>(())
//! ```

mod area;
pub mod blocks;
mod error;
mod gltf;
mod job;
pub mod map;
mod parallel;
pub mod places;
mod power;
pub mod rom;
pub mod search;
mod world;

pub use area::Area;
pub use error::{Error, Result};
pub use job::{Job, Quiet, Spool};
pub use world::World;

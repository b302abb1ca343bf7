//! Generated chunks with their edits laid over them: as blocks, as tiles, and for the mesher.

mod chunk_view;
mod palette;
mod places;
mod shared;
mod surroundings;
mod tile;

pub use chunk_view::{ChunkView, SignText};
pub use palette::Palette;
pub use shared::{Scope, Shared};
pub use surroundings::Surroundings;
pub(crate) use tile::foot_y;
pub use tile::{MapTile, Tile, TileRect};
